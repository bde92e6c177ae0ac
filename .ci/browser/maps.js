// Finding one's way: on the island, and with GAME_FILES on the game's own Washington.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe } from "node:test";
import { until, useServer } from "./tab.js";

/** A folder with `maps/washington`, `Bundles` and `Bundles-extra`. */
const GAME = process.env.GAME_FILES && resolve(process.env.GAME_FILES);

const AIRDROPS = { "config/airdrops.toml": "countdown = 2\ncrush_radius = 0\n" };
for (const name of ["init.lua", "mod.toml", "lang/en.toml", "content/crate.toml"]) {
  const path = `mods/airdrops/${name}`;
  AIRDROPS[path] = readFileSync(new URL(`../../${path}`, import.meta.url));
}

/** Goes to a place by the operator's command, and waits for the view. */
async function travel(tab, place) {
  await tab.server.command(`tp ${tab.name} ${place}`);
  const isThere = ({ camera, game }, name) => {
    const { position } = game.world.info.map.locations.find((one) => one.name === name);
    return Math.hypot(camera.x - position[0], camera.z - position[2]) < 5;
  };
  await until(`the view is at ${place}`, () => tab.inspect(isThere, place));
  return tab.position();
}

/** A spot of shallow sea, found by going east from a point. */
function findSea(tab, from) {
  const search = ({ game, scene }, [x, z]) => {
    for (; x < game.world.info.map.max[0]; x++) {
      const point = [x, scene.ground.heightAt(x, z) + 0.5, z];
      if (game.world.waterAt(point) === "salty" && scene.ground.isLoaded) return [x, z];
    }
  };
  return until("the sea is found", () => tab.inspect(search, from));
}

async function fillFromSea(tab, from) {
  const [x, z] = await findSea(tab, from);
  await tab.goTo(x - 3, z);
  await tab.hold("canteen", "Canteen");
  await tab.point(x, z, /Salty water.*Fill/);
  await tab.click();
  await tab.slot("Canteen (salty)").waitFor();
}

/** Goes from place to place until a well is in sight. */
async function findWell(tab) {
  const places = await tab.inspect(({ game }) => game.world.info.map.locations);
  const well = ({ game }) => {
    const things = [...game.world.things.values()];
    return things.find(({ kind, fuel, amount }) => kind === "water_object" && !fuel && amount);
  };
  for (const { name } of places) {
    await travel(tab, name);
    const found = await tab.inspect(well);
    if (found) return found.position;
  }
  assert.fail("no place has a well");
}

async function openAirdrop(tab) {
  await tab.server.command("airdrop");
  const marked = ({ game }) => [...game.markers.values()][0]?.position;
  const [x, , z] = await until("a marker shows", () => tab.inspect(marked));
  await tab.goTo(x - 3, z);
  await tab.point(x, z, /Airdrop.*Open/);
  await tab.keys.press("KeyE");
  await tab.sees("#container .filled");
  await tab.shoot("airdrop");
  await tab.press("Take all");
  await tab.seesNo("#container .filled");
  await tab.keys.press("Escape");
}

/** Builds a piece 3 m east of the player, and puts an item in it. */
async function store(tab, piece, shown, item) {
  const [x, z] = await tab.position();
  await tab.build(piece, shown, x + 3, z);
  await tab.point(x + 3, z, "Open");
  await tab.keys.press("KeyE");
  await tab.sees("#container");
  await tab.hit(tab.slot(item));
  await tab.slot(item, "#container").waitFor();
  await tab.keys.press("Escape");
}

describe("the island's map", () => {
  const suite = useServer(AIRDROPS);
  let ana;

  suite.test("M shows the whole map with its names, and comes back", async () => {
    ana = await suite.join("Ana");
    await travel(ana, "Pond");
    await ana.page.evaluate(() => {
      const { fillText } = CanvasRenderingContext2D.prototype;
      window.written = new Set();
      CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
        window.written.add(text);
        fillText.call(this, text, ...place);
      };
    });
    await ana.keys.press("KeyM");
    await until("names are drawn", () => ana.page.evaluate(() => window.written.has("Cabin")));
    const seesAll = ({ camera, game }) => {
      const { min, max } = game.world.info.map;
      return camera.sees([min[0], 0, min[1]], 1) && camera.sees([max[0], 0, max[1]], 1);
    };
    assert(await ana.inspect(seesAll));
    await ana.shoot("whole-map");
    await ana.keys.press("KeyM");
    await ana.seesNo("#back");
  });

  suite.test("a canteen is filled from the sea", async () => {
    await ana.give("canteen");
    await fillFromSea(ana, [100, 0]);
    await ana.shoot("sea");
  });

  suite.test("a page where nothing happens draws nothing", async () => {
    const isStill = () =>
      ana.page.evaluate(async () => {
        window.written.clear();
        await new Promise((done) => setTimeout(done, 600));
        return window.written.size === 0;
      });
    await until("no frame is drawn", isStill);
  });

  suite.test("an airdrop is marked, and can be emptied", () => openAirdrop(ana));
});

/** Level soil on Washington, with nothing on it. */
const FIELD = [246, -792];

describe("Washington", { skip: !GAME && "GAME_FILES is not set" }, () => {
  const folders = { "--map": ["maps/washington"], "--content": ["Bundles", "Bundles-extra"] };
  const flags = Object.entries(folders).flatMap(([flag, names]) =>
    names.flatMap((name) => [flag, join(GAME ?? "", name)]),
  );
  const suite = useServer(AIRDROPS, { flags });
  let ana, seattle;

  suite.test("it has roads, objects and a chart, and Seattle has loot", async () => {
    ana = await suite.join("Ana");
    seattle = await travel(ana, "Seattle");
    const { roads, objects, chart } = await ana.inspect(({ game }) => game.world.info.map);
    assert(roads.length > 0 && objects > 0 && chart);
    await ana.keys.press("KeyM");
    await until("all is loaded", () => ana.inspect(({ scene }) => scene.ground.isLoaded));
    await ana.shoot("washington");
    await ana.keys.press("KeyM");
    const [x, y, z] = await ana.nearest({ kind: "drop" });
    await suite.server.command(`tp Ana ${x} ${y} ${z}`);
    await until("she is there", async () => Math.abs((await ana.position())[0] - x) < 0.1);
    await ana.keys.press("KeyE");
    await ana.sees("#toasts .gain");
    await ana.shoot("seattle");
  });

  suite.test("a canteen is filled from the sea", async () => {
    await ana.give("canteen");
    await fillFromSea(ana, seattle);
  });

  suite.test("a canteen is filled from a well", async () => {
    await ana.keys.press("KeyF");
    await ana.slot("Canteen (empty)").waitFor();
    const [x, y, z] = await findWell(ana);
    await suite.server.command(`tp Ana ${x - 4} ${y} ${z}`);
    await until("she is there", () =>
      ana.inspect(({ camera }, x) => Math.abs(camera.x - x) < 0.1, x - 4),
    );
    await ana.point(x, z, /Well.*Fill/);
    await ana.click();
    await ana.slot("Canteen (dirty)").waitFor();
  });

  suite.test("an airdrop is marked, and can be emptied", () => openAirdrop(ana));

  suite.test("one of its maples is felled, and a crate is crafted, placed and filled", async () => {
    await ana.give("Axe_Fire", "Saw");
    await travel(ana, "Everett");
    const isMaple = ({ display_name }) => display_name === "Maple #1";
    const resources = await ana.inspect(({ game }) => game.world.info.resources);
    const [x, , z] = await ana.nearest({ kind: "resource", asset: resources.findIndex(isMaple) });
    await ana.goTo(x - 2, z);
    await ana.hold("Axe_Fire", "Fire Axe");
    await ana.point(x, z, "Chop");
    await ana.page.mouse.down();
    await ana.sees("#toasts", "XP");
    await ana.page.mouse.up();
    await ana.page.mouse.move(5, 300);
    await ana.gatherDrops(x, z, 20);

    // What a tree drops is random, and one is not enough.
    await ana.give("Log_Maple 3", "Stick_Maple 3");
    await ana.keys.press("KeyB");
    await ana.field("Search blueprints").fill("maple plank");
    for (const planks of [3, 6, 9]) {
      await ana.press("Craft Maple Plank");
      await until("they are sawn", async () => (await ana.countOf("Maple Plank")) === planks);
    }
    await ana.field("Search blueprints").fill("maple crate");
    await ana.press("Craft Maple Crate");
    await ana.sees("#toasts", "+1 Maple Crate");
    await ana.keys.press("Escape");
    await ana.goTo(...FIELD);
    await store(ana, "Crate_Maple", "Maple Crate", "Saw");
  });

  suite.test("a stranger is refused at a locker, and blows it up", async () => {
    const [x, z] = [FIELD[0], FIELD[1] + 30];
    await ana.give("Locker");
    await ana.goTo(x, z);
    await store(ana, "Locker", "Locker", "Fire Axe");
    await ana.goTo(...FIELD);

    const bo = await suite.join("Bo");
    await bo.goTo(x + 5, z + 2);
    await bo.point(x + 3, z, /Owned by Ana.*Locked/);
    await bo.keys.press("KeyE");
    await bo.sees("#toasts .problem", /locked/i);
    await bo.give("Charge_Precision", "Detonator");
    await bo.build("Charge_Precision", "Precision Charge", x + 4, z + 1);
    await bo.goTo(x + 25, z);
    await bo.hold("Detonator", "Detonator");
    await bo.press(/Detonate/);
    await bo.gatherDrops(x + 3, z, 4);
    assert.equal(await bo.countOf("Fire Axe"), 1);
    await bo.close();
  });

  suite.test("a carrot is grown, and a spotlight is lit", async () => {
    const [x, z] = [FIELD[0], FIELD[1] - 20];
    await ana.give("Seed_Carrot", "Fertilizer", "Generator_Small", "Spotlight", "biofuel");
    await ana.goTo(x, z);
    await ana.build("Seed_Carrot", "Carrot Seed", x - 2, z);
    await ana.hold("Fertilizer", "Fertilizer");
    await ana.point(x - 2, z, "Fertilise");
    await ana.click();
    await ana.sees("#tip", /Ripe.*Harvest/);
    await ana.click();
    await ana.sees("#toasts", "+1 Carrot");

    await ana.build("Generator_Small", "Portable Generator", x + 3, z);
    await ana.build("Spotlight", "Spotlight", x, z + 3);
    await ana.hold("biofuel", "Biofuel");
    await ana.point(x + 3, z, "Refuel");
    await ana.click();
    await ana.sees("#tip", /Fuel: [1-9]/);
    await ana.sees("#tip", "Turn on");
    await ana.click();
    await ana.point(x, z + 3, "Turn on");
    await ana.click();
    await ana.sees("#tip", "On · Has power");
  });

  suite.test("a thousand blueprints can be searched", async () => {
    await ana.keys.press("KeyB");
    await ana.sees("#recipes", /Show more of 1\d{3}/);
    await ana.shoot("washington-crafting");
    await ana.field("Search blueprints").fill("maple crate");
    await ana.sees(".recipe", "Maple Crate");
  });
});
