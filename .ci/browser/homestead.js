// Gathering, crafting, storing, raiding, farming and lighting on the island.

import assert from "node:assert/strict";
import { describe } from "node:test";
import { until, useServer } from "./tab.js";

describe("a homestead", () => {
  const suite = useServer({});
  let ana, bo;

  suite.test("crafting shows what is missing, and a felled tree becomes a crate", async () => {
    ana = await suite.join("Ana");
    await ana.keys.press("KeyB");
    await ana.field("Search blueprints").fill("crate");
    await ana.sees(".recipe .missing", "Log 0/3");
    await ana.keys.press("Escape");

    await suite.server.command("spawn oak -4 3", "give Ana steel_axe");
    await ana.goTo(-6, 3);
    await ana.hold("steel_axe", "Steel Axe");
    await ana.point(-4, 3, "Chop");
    await ana.page.mouse.down();
    await ana.sees("#toasts", "XP");
    await ana.page.mouse.up();
    await ana.page.mouse.move(5, 300);
    await ana.gatherDrops(-4, 3, 16);

    await ana.keys.press("KeyB");
    await ana.sees(".recipe .primary");
    await ana.shoot("crafting");
    await ana.field("Search blueprints").fill("crate");
    await ana.press("Craft Crate");
    await ana.sees("#toasts", "+1 Crate");
    await ana.keys.press("Escape");
  });

  suite.test("a crate takes stacks by click and by drag, and gives them back", async () => {
    await ana.give("apple 5", "stone 7");
    await ana.goTo(-12, 4);
    await ana.build("crate", "Crate", -10, 4);
    await ana.point(-10, 4, "E Open");
    await ana.keys.press("KeyE");
    await ana.sees("#container");
    await ana.hit(ana.slot("Apple"));
    await ana.slot("Apple ×5", "#container").waitFor();
    await ana.drag(ana.slot("Stone"), ana.find('#container [data-slot="5"]'));
    await ana.sees('#container [data-slot="5"]', "7");
    await ana.shoot("container");
    await ana.slot("Apple", "#container").click({ modifiers: ["Shift"] });
    await ana.slot("Apple ×4", "#container").waitFor();
    await ana.press("Take all");
    await ana.seesNo("#container .filled");
    await ana.keys.press("Escape");
    await until("it is closed", () => ana.inspect(({ game }) => !game.world.you.opened));
  });

  suite.test(
    "a stranger is refused at a locker, blows it up, and picks up what it held",
    async () => {
      await ana.give("metal_locker");
      await ana.goTo(-6, 26);
      await ana.build("metal_locker", "Metal Locker", -3, 26);
      await ana.point(-3, 26, "Open");
      await ana.keys.press("KeyE");
      await ana.sees("#container");
      await ana.hit(ana.slot("Stone"));
      await ana.slot("Stone", "#container").waitFor();
      await ana.goTo(-12, 0);
      await ana.seesNo("#sheet");

      bo = await suite.join("Bo");
      await bo.goTo(-1, 28);
      await bo.point(-3, 26, /Owned by Ana.*Locked/);
      await bo.keys.press("KeyE");
      await bo.sees("#toasts .problem", /locked/i);
      await bo.give("charge", "detonator");
      await bo.build("charge", "Charge", -2.2, 26.8);
      await bo.goTo(16, 28);
      await bo.hold("detonator", "Detonator");
      await bo.press(/Detonate/);
      await bo.gatherDrops(-3, 26, 4);
      await bo.slot("Stone ×7").waitFor();
      await bo.close();
    },
  );

  suite.test("a crop is grown and harvested", async () => {
    await ana.give("seedling", "fertilizer");
    await ana.goTo(14, -9);
    await ana.build("seedling", "Seedling", 16, -9);
    await ana.hold("fertilizer", /Fertili/);
    await ana.point(16, -9, /Still growing.*Fertilise/);
    await ana.click();
    await ana.sees("#tip", /Ripe.*Harvest/);
    await ana.click();
    await ana.sees("#toasts", "+1 Wheat");
  });

  suite.test("a generator lights a lamp", async () => {
    await ana.give("generator", "lamp", "biofuel");
    await suite.server.command("time 23");
    await ana.goTo(14, -3);
    await ana.build("generator", "Generator", 16.5, -3);
    await ana.build("lamp", "Lamp", 14, -0.5);
    await ana.point(14, -0.5, /Off · No power.*Turn on/);
    await ana.click();
    await ana.sees("#tip", "On · No power");
    await ana.hold("biofuel", "Biofuel");
    await ana.point(16.5, -3, "Refuel");
    await ana.click();
    await ana.sees("#tip", /Fuel: [1-9]/);
    await ana.hold("steel_axe", "Steel Axe");
    await ana.point(16.5, -3, "Turn on");
    await ana.click();
    await ana.point(14, -0.5, "On · Has power");
    await ana.shoot("night");
  });

  suite.test("fuel is siphoned back out of the generator", async () => {
    await ana.give("fuel_can");
    await ana.hold("fuel_can", "Fuel Can");
    await ana.point(16.5, -3, "Click or E Siphon");
    await ana.click();
    await ana.sees("#tip", "Fuel: 0");
  });

  suite.test("a damaged piece is repaired", async () => {
    await ana.give("repair_hammer", "sledgehammer");
    await ana.goTo(15, -3);
    await ana.hold("sledgehammer", "Sledgehammer");
    await ana.choose(16.5, -3, "Hit");
    await ana.point(16.5, -3, "Generator 320/400");
    await ana.hold("repair_hammer", "Repair Hammer");
    await ana.point(16.5, -3, "Repair");
    await ana.page.mouse.down();
    await ana.sees("#tip", "Generator 400/400");
    await ana.page.mouse.up();
  });

  suite.test("a bed is given up and claimed again", async () => {
    await ana.give("bed");
    await ana.goTo(14, -3);
    await ana.build("bed", "Bed", 14, -5.5);
    await ana.point(14, -5.5, "Unclaim");
    await ana.keys.press("KeyE");
    await ana.sees("#tip", /E Claim/);
    await ana.keys.press("KeyE");
    await ana.sees("#tip", "Unclaim");
  });

  suite.test("a sign is written, and its words stay text", async () => {
    await ana.give("sign");
    await ana.build("sign", "Sign", 11.5, -3);
    await ana.point(11.5, -3, "Write");
    await ana.click();
    await ana.field("Text").fill("<b>Keep</b>\noff");
    await ana.shoot("sign");
    await ana.press("Write", "dialog");
    await ana.seesNo("dialog");
    await ana.point(11.5, -3, "<b>Keep</b>");
    assert.equal(await ana.page.locator("#tip b").count(), 0);
  });

  suite.test("a door swings open", async () => {
    await ana.give("door");
    await ana.goTo(0, -4.2);
    await ana.build("door", "Door", 0, -6);
    await ana.point(0, -6, /Closed.*Open/);
    await ana.click();
    await ana.sees("#tip", /YoursOpen.*E Close/);
  });
});
