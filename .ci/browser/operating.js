// The operator's panel on a wide screen.

import assert from "node:assert/strict";
import { describe } from "node:test";
import { FILES } from "./folder.js";
import { until, useServer } from "./tab.js";

describe("operating", () => {
  const suite = useServer(FILES);
  let operator;

  const row = (name) => operator.find("#players li", name);
  const isLookingAt = (x, z) =>
    operator.inspect(({ camera }, [x, z]) => Math.hypot(camera.x - x, camera.z - z) < 1, [x, z]);

  suite.test("the token leaves the address bar, and the operator can only watch", async () => {
    await suite.server.command("join Ana", "join Bo", "tp Ana 150 -120", "tp Bo -2 2");
    await suite.server.command("give Ana apple 3", "give Ana medkit", "give Bo axe");
    operator = await suite.open(suite.server.link.href);
    await operator.press("Only watch");
    assert.equal(new URL(operator.page.url()).hash, "");
    await operator.sees("#mods li", /axes.*running/);
  });

  suite.test("every player is listed, and can be gone to and followed", async () => {
    await operator.openTab("Players");
    await operator.press("All on the map");
    await operator.sees("#players li", /Ana.*150, -120/);
    await operator.shoot("players");
    await row("Ana").getByRole("button", { name: "Go to" }).click();
    await until("the view is at Ana", () => isLookingAt(150, -120));
    await row("Ana").getByRole("button", { name: "Follow" }).click();
    await suite.server.command("tp Ana -140 90");
    await until("the view has followed", () => isLookingAt(-140, 90));
  });

  suite.test("a player's inventory and groups show, and they can be banned", async () => {
    await operator.press(/^Ana/, "#players");
    await operator.sees("#player", "Apple ×3");
    await operator.press("vip");
    await operator.sees("#player [aria-pressed=true]", "vip");
    assert.match(suite.server.read("permissions.toml"), /groups = \["vip"\]/);
    await operator.shoot("player");
    await operator.press("Ban…");
    await operator.field("Reason").fill("3d printing");
    await operator.field("For").selectOption("A day");
    await operator.shoot("ban");
    await operator.field("Reason").press("Enter");
    await operator.sees("#panel .outcome", "Banned Ana");
    assert.match(await suite.server.command("bans"), /Ana.*3d printing/);
  });

  suite.test("a broken mod comes first, with its line, which stays selected", async () => {
    await operator.openTab("Mods");
    suite.server.write("mods/zebra.lua", "local stripes = 3\nlocal = 1\nreturn stripes");
    await operator.sees("#mods li:first-child", /zebra.*old version.*zebra\.lua:2:/);
    await operator.sees(".at-fault", "local = 1");
    await operator.shoot("mods");
    await operator.find(".at-fault").selectText();
    const lists = await operator.inspect(({ operator }) => {
      let count = 0;
      return new Promise((done) => operator.mods.subscribe(() => ++count === 2 && done(count)));
    });
    assert.equal(lists, 2);
    assert.equal(await operator.page.evaluate(() => String(getSelection()).trim()), "local = 1");
    await operator.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await operator.press("Copy");
    await operator.sees("#mods button", "Copied");
    const copied = await operator.page.evaluate(() => navigator.clipboard.readText());
    assert.match(copied, /zebra\.lua:2:[^]*2 \| local = 1/);
  });

  suite.test("a mod is disabled, enabled and reloaded", async () => {
    await operator.press(/^axes/, "#mods");
    await operator.press("Disable");
    await operator.sees(".toolbar .state", "disabled");
    await operator.press("Enable");
    await operator.sees(".toolbar .state", "running");
    await operator.press("Reload");
    await until("it has reloaded", () => suite.server.log.includes("axes: reloaded"));
  });

  suite.test(
    "the settings form writes the file, keeps its comments, and explains a mistake",
    async () => {
      await operator.sees("#settings", "How many times the damage.");
      await operator.field("New key in bonus").fill("oak");
      await operator.keys.press("Enter");
      await operator.field("bonus.oak").fill('"many"');
      await operator.press("Save");
      await operator.sees("#settings .bad", "`bonus.oak` must be a number");
      await operator.field("bonus.oak").fill("2");
      await operator.field("loud").press("Space");
      await operator.field("rest").fill("2h");
      await operator.field("mood").selectOption("wild");
      await operator.field("times").fill("4");
      await operator.shoot("settings");
      await operator.keys.press("Enter");
      await operator.sees("#settings .good", "Saved to config/axes.toml");
      const added = ["bonus.oak = 2", "loud = true", 'rest = "2h"', 'mood = "wild"'];
      const expected = ["# Tuned by hand.", "times = 4 # was 3", ...added, ""];
      assert.deepEqual(suite.server.read("config/axes.toml").split("\n"), expected);
    },
  );

  suite.test("storage can be browsed", async () => {
    await operator.page.getByRole("tab", { name: "Settings" }).press("ArrowRight");
    await operator.sees("#storage", "version");
    await operator.shoot("storage");
    await operator.field("Keys that start with").fill("best");
    await operator.seesNo("#storage", "version");
    await operator.sees("#storage", "{ trees = 12 }");
  });

  suite.test(
    "the console has times, completion, history and a filter, at full height",
    async () => {
      await operator.openTab("Console");
      await operator.sees("#log li", /^\d\d:\d\d:\d\dzebra <b>stripes<\/b>$/);
      const command = operator.field("Command");
      await command.fill("hel");
      await command.press("Tab");
      await until("it is completed", async () => (await command.inputValue()) === "help ");
      await command.press("Enter");
      await operator.sees("#log .output", "teleport");
      await command.press("ArrowUp");
      assert.equal(await command.inputValue(), "help ");
      await operator.sees("#suggestions", "ban");
      assert((await operator.find("#log").boundingBox()).height > 480);
      await operator.shoot("console");
      await operator.field("Levels").selectOption("Errors");
      await operator.field("Filter the log").fill("zebra");
      await operator.seesNo("#log li", "loaded");
      await operator.sees("#log li", "zebra.lua:2:");
    },
  );

  suite.test("the trace says who changed what, and when", async () => {
    await operator.openTab("Trace");
    await suite.server.command("spawn birch 0 2", "as Bo equip axe", "as Bo hit");
    await operator.sees("#trace li", /^\d\d:\d\d:\d\daxes damage 100 → 400/);
    await operator.shoot("trace");
    await operator.field("Kinds").selectOption("Cancels");
    await operator.seesNo("#trace li", "damage");
  });

  suite.test("a player is kicked, and the operator joins after watching", async () => {
    await operator.openTab("Players");
    await operator.press(/^Bo/, "#players");
    await operator.press("Kick…");
    await operator.keys.press("Enter");
    await operator.sees("#players", "Nobody is online");
    await operator.press("Play");
    await operator.join("Cy");
    await operator.sees("#players", "Cy");
  });

  suite.test("the panel says when the server is gone, and no mod stays green", async () => {
    await operator.openTab("Mods");
    await operator.press("Back to the list");
    await suite.server.stop();
    await operator.sees("#gone", "The server has stopped.");
    await operator.sees("#link", "The server has stopped.");
    assert.equal(await operator.page.locator("#mods .running").count(), 0);
    await operator.shoot("gone");
    await suite.server.run();
    await operator.seesNo("#gone");
    await operator.sees("#mods .running");
  });
});
