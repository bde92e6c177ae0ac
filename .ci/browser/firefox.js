// A smoke test in Debian's Firefox. Playwright drives only its own builds, so Puppeteer does this.

import assert from "node:assert/strict";
import { describe } from "node:test";
import puppeteer from "puppeteer-core";
import { DESKTOP, program, until, useServer } from "./tab.js";

describe("in Firefox", () => {
  const suite = useServer({});

  suite.test("an operator joins, walks, chops, crafts and runs a command", async (context) => {
    const { server } = suite;
    const browser = await puppeteer.launch({
      browser: "firefox",
      executablePath: program("firefox-esr"),
      defaultViewport: DESKTOP.viewport,
      timeout: 120000,
    });
    context.after(() => browser.close());
    const page = await browser.newPage();
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    const textOf = (selector) => document.querySelector(selector)?.textContent ?? "";
    const sees = (selector, pattern) =>
      until(`${selector} has ${pattern}`, async () =>
        pattern.test(await page.evaluate(textOf, selector)),
      );

    await page.goto(server.link.href, { timeout: 120000 });
    await sees("#join", /Only watch/);
    await page.keyboard.type("Ana");
    await page.keyboard.press("Enter");
    await sees("#dock", /XP/);
    await server.command("tp Ana -8 4", "spawn birch 0 4", "give Ana axe", "give Ana log");
    await sees("#position", /^-8, 4$/);
    await page.keyboard.down("d");
    await sees("#position", /^(?!-8)/);
    await page.keyboard.up("d");

    await page.keyboard.press("1");
    await sees("#in-hand", /Axe/);
    const birch = () => import("/app.js").then(({ camera }) => camera.toScreen(0, 4));
    await page.mouse.move(...(await page.evaluate(birch)));
    await sees("#tip", /Birch 800.*Chop/);
    await page.mouse.down();
    await sees("#toasts", /XP/);
    await page.mouse.up();

    await page.keyboard.press("b");
    await sees("#recipes", /Plank/);
    await page.click('[aria-label="Craft Plank"]');
    await sees("#toasts", /\+2 Plank/);
    await page.click("#panel [role=tab]:nth-child(3)");
    await page.locator("#console input").fill("players");
    await page.keyboard.press("Enter");
    await sees("#log .output", /Ana/);
    if (process.env.SCREENSHOTS) {
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/firefox.png` });
    }
    assert.deepEqual(problems, []);
  });
});
