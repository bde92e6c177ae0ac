// A smoke test in Debian's Firefox, which Playwright drives through WebDriver BiDi.

import assert from "node:assert/strict";
import { describe } from "node:test";
import { firefox } from "playwright-core";
import { DESKTOP, Tab, program, until, useServer } from "./tab.js";

describe("in Firefox", () => {
  const suite = useServer({}, { bundled: true });

  suite.test("an operator joins, walks, chops, crafts and runs a command", async (context) => {
    const executablePath = program("firefox-esr");
    const browser = await firefox.launch({ channel: "moz-firefox", executablePath });
    context.after(() => browser.close());
    const ana = await Tab.open(suite.server, suite.server.link.href, DESKTOP, browser);
    await ana.join("Ana");
    await suite.server.command("spawn birch 0 4", "give Ana log");

    await ana.goTo(-6, 4);
    await ana.keys.down("d");
    await until("she has walked", async () => (await ana.position())[0] > -5.5);
    await ana.keys.up("d");
    await ana.goTo(-1.5, 4);
    await ana.hit(ana.slot("Axe"));
    await ana.point(0, 4, "Click Chop");
    await ana.click();
    await ana.sees("#tip", /Birch [1-7]00\/800/);

    await ana.press("Crafting");
    await ana.hit(ana.find(".recipe .primary"));
    await ana.slot("Log").waitFor({ state: "detached" });
    await ana.openTab("Console");
    await ana.field("Command").fill("players");
    await ana.press("Run");
    await ana.sees("#log .output", "Ana");
    await ana.shoot("firefox");
    assert.deepEqual(ana.problems, []);
  });
});
