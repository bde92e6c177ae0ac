// Playing and operating by touch, at 390 × 720.

import assert from "node:assert/strict";
import { describe } from "node:test";
import { FILES } from "./folder.js";
import { PHONE, until, useServer } from "./tab.js";

const GREETER = `hooks.on("onPlayerJoined", function(e) e.player:hud("Quest: Fell two trees") end)`;

describe("on a phone", () => {
  const suite = useServer({ ...FILES, "mods/consume-cooldown.lua": GREETER });
  let ana;

  suite.test("nothing covers the map or anything else", async () => {
    ana = await suite.open(suite.server.link.href, PHONE);
    await ana.sees("#join", "Only watch");
    await ana.shoot("phone-join");
    await ana.join("Ana");
    await ana.give("axe", "pickaxe", "apple 3", "bandage 2", "crate 2");
    await ana.goTo(-3, 4);
    await ana.sees("#hud li");
    await ana.assertApart("#top", "#hud", "#say", "#stick", "#dock");
    const covering = await ana.page.evaluate(() => document.elementFromPoint(195, 360).id);
    assert.equal(covering, "map");
  });

  suite.test("the stick walks", async () => {
    const [left, top] = await ana.centreOf(ana.find("#stick"));
    await ana.touch("Start", [left, top]);
    await ana.touch("Move", [left + 40, top]);
    await until("she has walked east", async () => (await ana.position())[0] > -2);
    await ana.touch("End");
    await ana.page.waitForTimeout(300);
  });

  suite.test("a pinch zooms", async () => {
    const scale = () => ana.inspect(({ camera }) => camera.scale);
    const before = await scale();
    await ana.touch("Start", [120, 300], [280, 300]);
    await ana.touch("Move", [140, 300], [260, 300]);
    await ana.touch("End");
    await until("it has zoomed out", async () => (await scale()) < before * 0.8);
  });

  suite.test("a tap shows a card, and holding its button fells a tree", async () => {
    await suite.server.command("spawn birch 0 7");
    await ana.goTo(-3, 4);
    await ana.take("Axe");
    await ana.tap(0, 7, "Birch 800/800");
    await ana.assertApart("#target", "#stick", "#dock");
    await ana.shoot("phone-play");
    await ana.touch("Start", await ana.centreOf(ana.find("#target button", "Chop")));
    await ana.sees("#toasts", "XP");
    await ana.touch("End");
  });

  suite.test("a piece is built and opened, and takes a stack", async () => {
    await ana.goTo(-12, 4);
    await ana.take("Crate");
    await ana.tap(-12, 7, "Build");
    await ana.press("Build");
    await ana.slot("Crate ×2").waitFor({ state: "detached" });
    await ana.take("Axe");
    await ana.tap(-12, 7, /Crate.*Open/);
    await ana.press("Open");
    await ana.sees("#container");
    await ana.hit(ana.slot("Bandage"));
    await ana.slot("Bandage", "#container").waitFor();
    await ana.assertApart("#sheet", "#dock", "#top");
    await ana.shoot("phone-container");
    await ana.openTab("Crafting");
    await ana.sees(".recipe");
    await ana.shoot("phone-crafting");
    await ana.press("Close", "#sheet");
  });

  suite.test("food is eaten, a stack is dragged, and chat is sent", async () => {
    await ana.take("Apple");
    await ana.press("Eat");
    await ana.slot("Apple ×2").waitFor();
    await ana.press("Backpack");
    await ana.drag(ana.slot("Apple"), ana.find('[data-slot="11"]'));
    // So quick a drag is a fling to the browser, which takes the next tap as stopping it.
    await until("the stack is chosen", async () => {
      await ana.hit(ana.slot("Apple", "#backpack"));
      return ana.find("#details", "Apple ×2").isVisible();
    });
    await ana.shoot("phone-backpack");
    await ana.press("Menu");
    await ana.sees("#sheet", "Pinch");
    await ana.shoot("phone-menu");
    await ana.press("Close", "#sheet");
    await ana.say("hello");
    await ana.sees("#chat", "Ana: hello");
  });

  suite.test("the panel fills the screen, and each mod's name has one line", async () => {
    suite.server.write("mods/zebra.lua", "local stripes = 3\nlocal = 1\nreturn stripes");
    await ana.press("Operator panel");
    await ana.sees(".at-fault");
    await ana.shoot("phone-mods");
    for (const name of await ana.page.locator("#mods .row b").all()) {
      const fits = await name.evaluate(
        (b) => b.offsetHeight < 25 && b.scrollWidth <= b.clientWidth,
      );
      assert(fits, await name.innerText());
    }
  });

  suite.test("settings are saved, and a command is run", async () => {
    await ana.press(/^axes/, "#mods");
    await ana.hit(ana.field("loud"));
    await ana.assertApart("#settings .scroll", "#settings .foot");
    await ana.shoot("phone-settings");
    await ana.press("Save");
    await ana.sees("#settings .good", "Saved");
    await ana.openTab("Console");
    await ana.field("Command").fill("joi");
    await ana.press("join", "#suggestions");
    await ana.keys.type("Bo");
    await ana.press("Run");
    await ana.sees("#log .output", "Bo");
    await ana.shoot("phone-console");
  });

  suite.test("going to a player puts the panel away", async () => {
    await ana.openTab("Players");
    await ana.sees("#players", "Bo");
    await ana.shoot("phone-players");
    await ana.press(/^Ana/, "#players");
    await ana.sees("#player", "Axe");
    await ana.shoot("phone-player");
    await ana.press("Go to");
    await ana.seesNo("#panel");
    await ana.press("Back to me");
    await ana.seesNo("#back");
  });

  suite.test("on its side, it still has room for everything", async () => {
    await ana.page.setViewportSize({ width: 720, height: 390 });
    await until("it has turned", () => ana.inspect(({ camera }) => camera.width === 720));
    await ana.tap(-12, 7, "Crate");
    await ana.assertApart("#top", "#target", "#stick", "#dock");
    await ana.shoot("phone-sideways");
  });
});
