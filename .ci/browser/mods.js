// What mods show a player, and how they steer one.

import assert from "node:assert/strict";
import { describe } from "node:test";
import { PHONE, until, useServer } from "./tab.js";

const FILES = {
  "mods/show.lua": `
    commands.add("decorate", {}, function(ctx)
      local player = ctx.player
      player:hud("Mana", { key = "mana", bar = 0.25, color = "#66ccff" })
      player:hud("<i>Level 3</i>", { key = "level" })
      player:marker("camp", { position = vector.create(6, 4, 8), text = "Camp", radius = 3 })
      player:marker("far", { position = vector.create(200, 4, 8), text = "Lighthouse", color = "#ff88cc" })
      player:setTag("OAK", { color = "#88ff88" })
      player:tell("In colour", { color = "#ff00ff" })
    end)
    commands.add("order", {}, function(ctx)
      ctx.player:menu({
        title = "<b>Stall</b>",
        text = "Fresh today.",
        fields = {
          { id = "count", label = "How many", type = "integer", default = 1, min = 1, max = 9 },
          { id = "wrap", label = "Wrapped", type = "toggle" },
          { id = "size", label = "Size", type = "choice", choices = { "small", "large" } },
          { id = "note", label = "Note", type = "text", max = 5 },
        },
        options = {
          { id = "apple", label = "Apple", detail = "3 coins", item = "apple" },
          { id = "medkit", label = "Medkit", detail = "Sold out", item = "medkit", disabled = true },
          { id = "bread", label = "Bread", detail = "5 coins", item = "bread" },
        },
      }, function(choice)
        local v = choice.id and choice.values
        choice.player:tell(v and \`{v.count} {v.size} {choice.id} {v.wrap} {v.note}\` or "No sale")
      end)
    end)
    commands.add("slow", {}, function(ctx)
      ctx.player:addModifier("speed", { key = "mud", multiply = 0.4 })
      ctx:reply("Slowed")
    end)
    commands.add("fence", {}, function()
      world.addVolume({
        kind = "area", name = "Vault", center = vector.create(-10, 5, 5), size = vector.create(4, 8, 30),
      })
    end)
    hooks.on("onVolumeEnterRequested", function(e)
      if e.volume.name == "Vault" then e:cancel("Keep out.") end
    end)
    commands.add("facing", {}, function(ctx)
      ctx:reply(ctx.player.facing.x < -0.5 and "West" or "Elsewhere")
    end)`,
};

describe("what mods show", () => {
  const suite = useServer(FILES);
  let ana;

  suite.test("lines, bars, markers, tags and colours show as text", async () => {
    ana = await suite.join("Ana");
    await ana.goTo(0, 5);
    await ana.say("/decorate");
    await ana.sees("#hud li", "<i>Level 3</i>");
    await ana.say("hello");
    await ana.sees("#chat li", /^\[OAK\] Ana: hello$/);
    const style = (selector, text) => ana.find(selector, text).getAttribute("style");
    assert.match(await style("#chat li", "In colour"), /rgb\(255, 0, 255\)/);
    assert.match(await style("#chat b", "OAK"), /rgb\(136, 255, 136\)/);
    assert.match(await style("#hud .bar i"), /width: 25%/);
    assert.equal(await ana.inspect(({ game }) => game.markers.size), 2);
    await ana.shoot("decorated");
  });

  suite.test("all of it is still there after a reload, with an open menu", async () => {
    await ana.say("/order");
    await ana.sees("dialog");
    await ana.page.reload();
    await ana.sees("dialog h2", "<b>Stall</b>");
    await ana.sees("#hud li", "<i>Level 3</i>");
    assert.equal(await ana.inspect(({ game }) => game.markers.size), 2);
    await ana.press(/^Bread/);
    await ana.sees("#chat", "1 small bread false");
  });

  suite.test("a menu is answered by keyboard alone, and explains a bad value", async () => {
    await ana.say("/order");
    await ana.sees("dialog h2", "<b>Stall</b>");
    await ana.shoot("mod-menu");
    assert(await ana.find("dialog button", "Medkit").isDisabled());
    for (const key of ["ArrowUp", "Tab", "Space", "Tab", "ArrowDown", "Tab"])
      await ana.keys.press(key);
    await ana.keys.type("thanks\n");
    await ana.sees("dialog [role=alert]", "Note");
    for (const key of ["Backspace", "Tab", "ArrowDown", "Enter"]) await ana.keys.press(key);
    await ana.sees("#chat", "2 large bread true thank");
    await ana.seesNo("dialog");
    await ana.seesNo("#chat", "Fresh today");
  });

  suite.test("Escape closes a menu, and the mod hears of it", async () => {
    await ana.say("/order");
    await ana.sees("dialog");
    await ana.keys.press("Escape");
    await ana.sees("#chat", "No sale");
  });

  suite.test("the player faces what the pointer is on", async () => {
    await ana.point(-8, 5);
    await ana.keys.press("Enter");
    await ana.keys.type("/facing\n");
    await ana.sees("#chat", "West");
    await ana.keys.press("Escape");
  });

  suite.test(
    "a slowed player walks smoothly, and stops at a forbidden area without jitter",
    async () => {
      await ana.goTo(-14, 5);
      await ana.say("/fence");
      await ana.say("/slow");
      await ana.sees("#chat", "Slowed");
      await ana.recordWalk();
      await ana.keys.down("KeyD");
      await ana.sees("#toasts", "Keep out.");
      await ana.page.waitForTimeout(1500);
      await ana.keys.up("KeyD");
      // Only the first refusal may take the player back.
      await ana.assertSmoothWalk(1);
      const [x] = await ana.position();
      assert(x > -13 && x <= -12, `stopped at ${x}`);
      await ana.keys.down("KeyA");
      await until("she walks away", async () => (await ana.position())[0] < x - 0.5);
      await ana.keys.up("KeyA");
    },
  );

  suite.test("a menu is answered by touch", async () => {
    const bo = await suite.join("Bo", PHONE);
    await bo.say("/decorate");
    await bo.say("/order");
    await bo.assertApart("dialog");
    await bo.shoot("phone-mod-menu");
    await bo.press(/^Apple/);
    await bo.sees("#chat", "1 small apple false");
    await bo.shoot("phone-decorated");
  });
});
