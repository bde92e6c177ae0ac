// One person's browser, and the things that they do in it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";
import { Server } from "./server.js";

export const DESKTOP = { viewport: { width: 1280, height: 760 } };
export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
/** Long enough for a machine that is busy with other work. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60000);

let shared;

export function program(name) {
  return execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();
}

async function sharedBrowser() {
  shared ??= await chromium.launch({
    executablePath: program("chromium"),
    args: ["--disable-background-networking", "--disable-gpu"],
  });
  return shared;
}

export async function closeBrowser() {
  await shared?.close();
}

/** Waits until `check` gives something, and returns that. */
export async function until(what, check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const found = await check();
    if (found) return found;
    assert(Date.now() < deadline, `it never happened: ${what}`);
    await new Promise((resolve) => setTimeout(resolve, 40));
  }
}

/** Gives a suite a server, and tabs that are closed with it. An error in any tab fails it. */
export function useServer(files, options) {
  const tabs = [];
  let hasFailed = false;
  const suite = {
    server: undefined,
    async open(address, device = DESKTOP) {
      tabs.push(await Tab.open(suite.server, address, device));
      return tabs.at(-1);
    },
    async join(name, device, address = suite.server.link.origin) {
      const tab = await suite.open(address, device);
      await tab.join(name);
      return tab;
    },
  };
  // A test builds on those before it, so after a failure the rest would only wait in vain.
  suite.test = (name, body) =>
    test(name, async (context) => {
      if (hasFailed) return context.skip("an earlier test has failed");
      hasFailed = true;
      await body(context);
      hasFailed = false;
    });
  before(async () => (suite.server = await Server.start(files, options)));
  after(async () => {
    for (const tab of tabs) await tab.close();
    await suite.server?.remove();
    const problems = tabs.flatMap((tab) => tab.problems);
    assert.deepEqual(problems, []);
  });
  return suite;
}

export class Tab {
  problems = [];
  name;

  static async open(server, address, device) {
    const browser = await sharedBrowser();
    const tab = new Tab();
    const page = await browser.newPage(device);
    Object.assign(tab, { server, page, keys: page.keyboard, isTouch: device.hasTouch });
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => tab.problems.push(error.stack));
    page.on("console", (line) => {
      if (line.text().includes("Content Security Policy")) tab.problems.push(line.text());
    });
    page.on("request", (request) => {
      if (!request.url().startsWith(new URL(address).origin)) tab.problems.push(request.url());
    });
    if (process.env.PAGE) await serveFrom(page, process.env.PAGE);
    await page.goto(address);
    return tab;
  }

  close() {
    return this.page.context().close();
  }

  async join(name) {
    this.name = name;
    await this.field("Name").fill(name);
    await this.press("Join");
    await this.find("#hotbar").waitFor();
  }

  find(selector, text) {
    return this.page.locator(selector, { hasText: text }).filter({ visible: true }).first();
  }

  async sees(selector, text) {
    try {
      await this.find(selector, text).waitFor();
    } catch (error) {
      await this.shoot(`failure-${Date.now()}`);
      const shown = await this.page.locator(selector).allTextContents();
      const errors = this.server.log.match(/ error .*/g) ?? [];
      const found = JSON.stringify([...shown, ...errors]);
      throw new Error(`${selector} never had ${text}: ${found}`, { cause: error });
    }
  }

  seesNo(selector, text) {
    return this.find(selector, text).waitFor({ state: "hidden" });
  }

  field(label) {
    return this.page.getByLabel(label, { exact: true });
  }

  /** Clicks or taps an element. */
  hit(locator) {
    return this.isTouch ? locator.tap() : locator.click();
  }

  press(name, within = "body") {
    const exact = typeof name === "string";
    const buttons = this.page.locator(within).getByRole("button", { name, exact });
    return this.hit(buttons.first());
  }

  openTab(name) {
    return this.hit(this.page.getByRole("tab", { name }));
  }

  /** Runs a function in the page, on what its app.js exports. */
  async inspect(read, argument) {
    const app = await this.page.evaluateHandle(() => import("/app.js"));
    return app.evaluate(read, argument);
  }

  slot(name, within = "body") {
    return this.page.locator(`${within} button.slot[aria-label^="${name}"]`).first();
  }

  /** How many of an item the player has, by its display name. */
  countOf(name) {
    return this.inspect(({ game: { world } }, name) => {
      const stacks = world.you.slots.filter((stack) => world.nameOf(stack) === name);
      return stacks.reduce((sum, { count }) => sum + count, 0);
    }, name);
  }

  give(...items) {
    return this.server.command(...items.map((item) => `give ${this.name} ${item}`));
  }

  /** Holds an item from the hotbar, and waits for the server, since the dock then changes size. */
  async take(shown) {
    await this.hit(this.slot(shown));
    await this.sees("#in-hand", shown);
  }

  /** Holds an item from anywhere in the inventory, through the console. */
  async hold(item, shown) {
    await this.server.command(`as ${this.name} equip ${item}`);
    await this.sees("#in-hand", shown);
  }

  async goTo(x, z) {
    await this.server.command(`tp ${this.name} ${x} ${z}`);
    const isThere = ({ camera }, [x, z]) => Math.hypot(camera.x - x, camera.z - z) < 0.02;
    await until(`the view is at ${x}, ${z}`, () => this.inspect(isThere, [x, z]));
  }

  /** Where the server has the player, as x and z. */
  position() {
    return this.inspect(({ game }) => [game.world.you.position[0], game.world.you.position[2]]);
  }

  pixelOf(x, z) {
    return this.inspect(({ camera }, [x, z]) => camera.toScreen(x, z), [x, z]);
  }

  /** Points at a place of the world, and waits for its tip. */
  async point(x, z, tip) {
    await this.page.mouse.move(...(await this.pixelOf(x, z)));
    if (tip) await this.sees("#tip", tip);
  }

  async click(button = "left") {
    await this.page.mouse.down({ button });
    await this.page.mouse.up({ button });
  }

  /** Picks an action from a thing's right-click menu. A lone action needs no menu. */
  async choose(x, z, action) {
    await this.point(x, z, new RegExp(`Right click.*${action}`));
    await this.click("right");
    if (await this.inspect(({ aim }) => aim.pin)) await this.press(action, "#target");
  }

  /** Taps a place of the world until its card shows, since its thing may be on its way. */
  async tap(x, z, card) {
    await until(`a card with ${card}`, async () => {
      await this.page.touchscreen.tap(...(await this.pixelOf(x, z)));
      return this.find("#target", card).isVisible();
    });
  }

  /** Puts fingers down, moves them or lifts them all: `Start`, `Move` or `End`. */
  async touch(step, ...points) {
    this.devtools ??= await this.page.context().newCDPSession(this.page);
    const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
    await this.devtools.send("Input.dispatchTouchEvent", { type: `touch${step}`, touchPoints });
  }

  async centreOf(locator) {
    const { x, y, width, height } = await locator.boundingBox();
    return [x + width / 2, y + height / 2];
  }

  async drag(from, to) {
    const [start, end] = [await this.centreOf(from), await this.centreOf(to)];
    if (this.isTouch) {
      await this.touch("Start", start);
      await this.touch("Move", end);
      return this.touch("End");
    }
    await this.page.mouse.move(...start);
    await this.page.mouse.down();
    await this.page.mouse.move(...end, { steps: 2 });
    await this.page.mouse.up();
  }

  /** Builds a piece with the mouse, from where the player stands. */
  async build(item, shown, x, z) {
    const count = ({ game }) => game.world.near(game.world.you.position, 9).length;
    await this.hold(item, shown);
    await this.point(x, z, "Build");
    const before = await this.inspect(count);
    await this.click();
    await until(`${item} is built`, async () => (await this.inspect(count)) > before);
  }

  /** The position of the nearest thing that has these fields, once the page knows of one. */
  nearest(fields) {
    const find = ({ game: { world } }, fields) => {
      const fits = (thing) => Object.entries(fields).every(([key, value]) => thing[key] === value);
      const [x, , z] = world.you.position;
      const away = ({ position }) => Math.hypot(position[0] - x, position[2] - z);
      return [...world.things.values()].filter(fits).sort((a, b) => away(a) - away(b))[0]?.position;
    };
    return until(`there is a ${fields.kind}`, () => this.inspect(find, fields));
  }

  /** Goes to each drop near a place, and presses E until none is left. */
  async gatherDrops(x, z, metres) {
    const find = ({ game }, [x, z, metres]) => {
      const near = game.world.near([x, 0, z], metres);
      return near.find(({ kind }) => kind === "drop")?.position;
    };
    await until("something has dropped", () => this.inspect(find, [x, z, metres]));
    await until("all is picked up", async () => {
      const drop = await this.inspect(find, [x, z, metres]);
      if (!drop) return true;
      await this.goTo(drop[0], drop[2]);
      await this.keys.press("KeyE");
    });
  }

  async say(text) {
    await this.hit(this.field("Chat"));
    await this.field("Chat").fill(text);
    await this.keys.press("Enter");
    await this.field("Chat").blur();
  }

  /** Notes how far east the player is drawn in every frame from now on. */
  recordWalk() {
    return this.inspect(({ walker }) => {
      window.walk = [];
      const note = () => window.walk?.push(walker.position[0]) && requestAnimationFrame(note);
      note();
    });
  }

  async assertSmoothWalk(allowedStepsBack = 0) {
    const walk = await this.page.evaluate(() => {
      const { walk } = window;
      delete window.walk;
      return walk;
    });
    const stepsBack = walk.filter((x, frame) => x < walk[frame - 1] - 0.01);
    assert(walk.at(-1) > walk[0] && stepsBack.length <= allowedStepsBack, String(stepsBack));
  }

  /** Fails if any two of the elements overlap, or one is not wholly on the screen. */
  async assertApart(...selectors) {
    const { width, height } = this.page.viewportSize();
    const elements = [];
    for (const selector of selectors) elements.push(await this.find(selector).elementHandle());
    // In one frame, since a message from the server may move one element as another grows.
    const measure = (elements) => elements.map((one) => one.getBoundingClientRect().toJSON());
    const boxes = await this.page.evaluate(measure, elements);
    for (const [place, { left, top, right, bottom }] of boxes.entries()) {
      const selector = selectors[place];
      assert(right > left && bottom > top, `${selector} is gone`);
      assert(left >= 0 && top >= 0 && right <= width && bottom <= height, `${selector} is cut`);
      for (const [earlier, other] of boxes.slice(0, place).entries()) {
        const isApart =
          right <= other.left || other.right <= left || bottom <= other.top || other.bottom <= top;
        assert(isApart, `${selector} covers ${selectors[earlier]}`);
      }
    }
  }

  async shoot(name) {
    if (!process.env.SCREENSHOTS) return;
    await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  }
}

/** Serves the scripts and styles from a folder, so that an edit of one needs no new binary. */
function serveFrom(page, folder) {
  return page.route(/\.(js|css|svg)$/, (route) => {
    const { pathname } = new URL(route.request().url());
    return route.fulfill({ path: join(folder, pathname) });
  });
}
