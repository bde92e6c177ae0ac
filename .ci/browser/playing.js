// Playing with a mouse and a keyboard.

import assert from "node:assert/strict";
import { describe } from "node:test";
import { until, useServer } from "./tab.js";

const FILES = {
  "mods/props.lua": `
    local takesPlayer = { args = { { name = "who", type = "player" } } }
    commands.add("wound", takesPlayer, function(ctx) ctx.args.who:damage(90) end)
    commands.add("lines", takesPlayer, function(ctx) ctx.args.who:hud("one\\ntwo") end)
    hooks.on("onPreviewRequested", function(e)
      if e.position.x < -30 then e:cancel("The park is protected.") end
    end)`,
};

describe("playing", () => {
  const suite = useServer(FILES);
  let ana, bo;

  suite.test("a new player joins by keyboard alone", async () => {
    ana = await suite.open(suite.server.link.origin);
    await ana.sees("#join");
    await ana.shoot("join");
    await ana.keys.type("Ana\n");
    await ana.sees("#hotbar");
    ana.name = "Ana";
    await ana.give("axe", "sledgehammer", "crate 3", "door", "bed", "canteen", "bandage 2");
    await ana.sees("#toasts", "+2 Bandage");
    assert.equal(await ana.page.locator("#hotbar svg.picture").count(), 7);
    assert.equal(await ana.page.locator("#panel").count(), 0);
  });

  suite.test("a tip names the tool, and chopping goes on while the mouse slips", async () => {
    await suite.server.command("spawn apple_tree 0 4");
    await ana.goTo(-4, 4);
    await ana.point(0, 4, "Hold your Axe");
    await ana.keys.press("Digit1");
    await ana.sees("#tip", "Click Chop");
    await ana.page.mouse.down();
    const [left, top] = await ana.pixelOf(0, 4);
    await ana.page.mouse.move(left + 14, top + 7);
    await ana.sees("#toasts", "+3 XP");
    await ana.page.mouse.up();
    assert(await ana.inspect(({ camera, game }) => camera.follows === game.player));
  });

  suite.test("E says what it has picked up, or why it did nothing", async () => {
    await ana.page.mouse.move(5, 300);
    await ana.goTo(3, 4);
    await ana.keys.press("KeyE");
    await ana.sees("#toasts", /\+\d (Log|Stick|Apple)/);
    await ana.goTo(-12, 5);
    await ana.keys.press("KeyE");
    await ana.sees("#toasts", "There is nothing near");
  });

  suite.test("a node shows its progress and what it gave", async () => {
    await ana.goTo(-6, 10);
    await ana.point(-6, 12, "3 of 3 left");
    await ana.click();
    await ana.sees("#tip", "1 of 3 hits");
    await ana.shoot("node");
    await ana.click("right");
    await ana.sees("#tip", "2 of 3 left");
    await ana.sees("#toasts", /\+\d Wood/);
  });

  suite.test("the pond and the well have true tips, and fill a canteen", async () => {
    await ana.goTo(-12, 5);
    await ana.point(-9, -2, /Well.*Dirty water: 20 of 20/);
    await ana.point(-18, 12, /Clean water.*Hold a canteen/);
    await ana.keys.press("Digit6");
    await ana.sees("#tip", "Click Fill");
    await ana.click();
    await ana.slot("Canteen (clean)").waitFor();
    await ana.keys.press("KeyF");
    await ana.slot("Canteen (empty)").waitFor();
  });

  suite.test("water is drawn from the well, and poured back", async () => {
    await ana.goTo(-11, -2);
    await ana.point(-9, -2, "Click Fill");
    await ana.click();
    await ana.slot("Canteen (dirty)").waitFor();
    await ana.sees("#tip", "19 of 20");
    await ana.choose(-9, -2, "Pour");
    await ana.slot("Canteen (empty)").waitFor();
    await ana.point(-9, -2, "20 of 20");
  });

  suite.test("the ghost gives the rules' and the mods' reasons", async () => {
    await ana.goTo(-29, 2);
    await ana.hold("crate", "Crate");
    await ana.point(-28.5, 2, "Something is in the way.");
    await ana.point(-32, 2, "The park is protected.");
    await ana.shoot("ghost");
    await ana.build("crate", "Crate", -26, 2);
  });

  suite.test("a door in its slot can be pointed at, hit and salvaged", async () => {
    await ana.goTo(0, -4.2);
    await ana.build("door", "Door", 0, -6);
    await ana.hold("axe", "Axe");
    await ana.point(0, -6, /Door 400\/400.*Yours/);
    await ana.hold("sledgehammer", "Sledgehammer");
    await ana.choose(0, -6, "Hit");
    await ana.point(0, -6, "Door 320/400");
    await ana.choose(0, -6, "Salvage");
    await ana.sees("dialog", "This Door is damaged");
    await ana.shoot("warning");
    await ana.keys.press("Escape");
    await ana.point(0, -6, "Door 320/400");
    await ana.choose(0, -6, "Salvage");
    await ana.press("Salvage", "dialog");
    await ana.point(0, -6, "Doorway");
  });

  suite.test("a right click on a bed while holding a piece takes nothing unasked", async () => {
    await ana.goTo(-2, 0);
    await ana.build("bed", "Bed", 1, 0);
    await ana.hold("crate", "Crate");
    await ana.choose(1, 0, "Salvage");
    await ana.sees("dialog", "You will no longer respawn here.");
    await ana.keys.press("Enter");
    await ana.seesNo("dialog");
    await ana.point(1, 0, "Bed 120/120");
  });

  suite.test("walking into a wall at an angle slides along it", async () => {
    await ana.goTo(0.9, -5.3);
    await ana.keys.down("KeyS");
    await ana.keys.down("KeyD");
    await until("she is past the cabin", async () => (await ana.position())[0] > 4.2);
    await ana.keys.up("KeyS");
    await ana.keys.up("KeyD");
  });

  suite.test("a seat says how to stand up", async () => {
    await ana.hold("axe", "Axe");
    await ana.goTo(7.5, 2);
    await ana.point(10, 2, "E Sit");
    await ana.keys.press("KeyE");
    await ana.press(/Stand up/);
    await ana.seesNo("#in-hand", "Stand up");
  });

  suite.test(
    "the backpack explains itself, takes drags and keys, and Escape closes it",
    async () => {
      await ana.keys.press("KeyI");
      await ana.sees("#sheet", "Drag a stack");
      await ana.drag(ana.slot("Canteen"), ana.find('[data-slot="12"]'));
      await ana.slot("Canteen", "#backpack").focus();
      await ana.keys.press("Enter");
      await ana.sees("#details", "Hold it to fill it");
      await ana.shoot("backpack");
      await ana.page.getByRole("button", { name: "Move" }).press("Enter");
      await ana.slot("Canteen", "#backpack").press("ArrowDown");
      await ana.keys.press("Enter");
      await ana.sees('[data-slot="20"].filled');
      await ana.keys.press("Escape");
      await ana.seesNo("#sheet");
    },
  );

  suite.test("at 1024 × 600 the backpack leaves the chat free", async () => {
    const { width, height } = ana.page.viewportSize();
    await ana.page.setViewportSize({ width: 1024, height: 600 });
    await ana.say("A line that is long enough to fill the chat's whole width, and then some more.");
    await ana.sees("#chat", "Ana: A line");
    await ana.keys.press("KeyI");
    await ana.assertApart("#sheet", "#chat", "#say", "#dock", "#top");
    await ana.shoot("small");
    await ana.keys.press("Escape");
    await ana.page.setViewportSize({ width, height });
  });

  suite.test(
    "chat lets clicks through, help is not padded, and a HUD line keeps its breaks",
    async () => {
      await ana.say("/help");
      await ana.sees("#chat p", "Lists the commands");
      assert.doesNotMatch(await ana.find("#chat").innerText(), / {2}/);
      const middle = await ana.centreOf(ana.find("#chat"));
      assert.equal(
        await ana.page.evaluate((at) => document.elementFromPoint(...at).id, middle),
        "map",
      );
      await suite.server.command("lines Ana");
      await ana.sees("#hud", "two");
      assert.equal(await ana.find("#hud li").innerText(), "one\ntwo");
    },
  );

  suite.test("a taken name is refused, and a stranger's words stay text", async () => {
    bo = await suite.open(suite.server.link.origin);
    await bo.field("Name").fill("ana");
    await bo.press("Join");
    await bo.sees("#join [role=alert]", "taken");
    await bo.join("Bo");
    await bo.say("<img src=x onerror=alert(1)>");
    await ana.sees("#chat", "Bo: <img src=x onerror=alert(1)>");
    assert.equal(await ana.page.locator("#chat img").count(), 0);
  });

  suite.test("a stranger's crate names its owner and offers no salvage", async () => {
    await bo.goTo(-24, 2);
    await bo.point(-26, 2, "Owned by Ana");
    assert.doesNotMatch(await bo.find("#tip").innerText(), /Salvage/);
  });

  suite.test("aiding a player at full health asks first", async () => {
    await ana.goTo(-22.5, 2);
    await ana.hold("bandage", "Bandage");
    await ana.point(-24, 2, "Click Aid");
    await ana.click();
    await ana.sees("dialog", "Bo is at full health");
    await ana.press("Cancel");
    assert.equal(await ana.slot("Bandage").getAttribute("aria-label"), "Bandage ×2");
  });

  suite.test("dying shows the cause, the killer and a countdown", async () => {
    await suite.server.command("wound Bo");
    await ana.hold("axe", "Axe");
    await ana.point(-24, 2, "Click Hit");
    await ana.click();
    await bo.sees("#death", /Struck down by Ana\..*You come back in \d+ s/);
    await bo.shoot("death");
    await bo.keys.press("KeyR");
    await bo.seesNo("#death");
  });

  suite.test("a kicked player is told so, and can leave after joining again", async () => {
    await suite.server.command("kick Bo Calm down");
    await bo.sees("#ended", /You were kicked.*Calm down/);
    await bo.shoot("kicked");
    await bo.keys.press("Enter");
    await bo.sees("#hotbar");
    await bo.keys.press("Escape");
    await bo.sees("#sheet", "How to play");
    await bo.shoot("menu");
    await bo.press("Leave");
    await bo.sees("#join");
    await until("Bo is gone", async () => !(await suite.server.command("players")).includes("Bo"));
  });

  suite.test("old chat lines fade, and come back with the focus", async () => {
    await ana.seesNo("#chat li", "Ana: A line");
    await ana.keys.press("Enter");
    await ana.sees("#chat li", "Ana: A line");
    await ana.shoot("chat");
    await ana.keys.press("Escape");
  });

  suite.test("a name moves to another browser with its token", async () => {
    await ana.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await ana.press("Menu");
    await ana.press("Copy my token");
    await ana.sees("#sheet", "Copied");
    await bo.field("Name").fill("Ana");
    await bo.press("Join");
    const token = await ana.page.evaluate(() => navigator.clipboard.readText());
    await bo.field("If it is yours, its token").fill(token);
    await bo.press("Join");
    await bo.sees("#hotbar");
    await ana.sees("#ended", "You are playing somewhere else");
  });
});
