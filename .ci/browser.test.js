// Drives Chromium through the page, against a real server. MODGROVE is the binary; SCREENSHOTS, if set, a folder.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

const PIXELS_PER_METRE = 22;
const folder = mkdtempSync(join(tmpdir(), "modgrove-"));
const problems = [];
let server, link, browser, page;

async function start(address) {
  server = spawn(process.env.MODGROVE, ["run", folder, "--listen", address], { stdio: ["ignore", "ignore", "pipe"] });
  let log = "";
  link = await new Promise((resolve, reject) => {
    server.on("exit", () => reject(new Error(log)));
    server.stderr.on("data", (text) => {
      const found = (log += text).match(/operators open (\S+)\n/);
      if (found) resolve(new URL(found[1]));
    });
  });
}

async function stop() {
  server.kill("SIGTERM");
  await once(server, "exit");
}

async function open(address, name) {
  const tab = await browser.newPage({ viewport: { width: 1440, height: 860 } });
  tab.setDefaultTimeout(15000);
  tab.on("pageerror", (error) => problems.push(error.message));
  tab.on("request", (request) => new URL(request.url()).host === link.host || problems.push(request.url()));
  await tab.goto(address);
  await tab.getByLabel("Name").fill(name);
  await tab.getByRole("button", { name: "Join" }).click();
  return tab;
}

const sees = (selector, text, tab = page) => tab.locator(selector).filter({ hasText: text }).first().waitFor();

// The bar may be gone again before it is looked at, but its label stays.
const began = (action) => page.locator("#progress", { hasText: action }).waitFor({ state: "attached" });

async function command(text, reply) {
  await page.getByLabel("Console").fill(text);
  await page.keyboard.press("Enter");
  await sees("#log li:last-child, #log .output", reply);
  await page.keyboard.press("Escape");
}

// Puts the pointer some metres east and north of the player.
async function point(east, north) {
  const { width, height } = await page.locator("#map").boundingBox();
  await page.mouse.move(width / 2 + east * PIXELS_PER_METRE, height / 2 - north * PIXELS_PER_METRE);
}

async function click(button = "left") {
  await page.mouse.down({ button });
  await page.mouse.up({ button });
}

async function hold(name) {
  await page.locator("#hotbar button", { hasText: name }).first().click();
  await sees("#hotbar .held", name);
}

// The player is busy for a while after each action, and the page does not show that.
const recover = () => page.waitForTimeout(700);
const shoot = (name) => process.env.SCREENSHOTS && page.screenshot({ path: join(process.env.SCREENSHOTS, name) });

before(async () => {
  execFileSync(process.env.MODGROVE, ["init", folder]);
  await start("127.0.0.1:0");
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });
  page = await open(link.href, "Ana");
  await sees("#hotbar", "Axe");
});

after(async () => {
  await browser?.close();
  await stop();
  rmSync(folder, { recursive: true });
  assert.deepEqual(problems, []);
});

test("the operator token leaves the address bar, and a mod's line shows", async () => {
  assert.equal(new URL(page.url()).hash, "");
  await sees("#hud", "Quest: Fell two trees (0/2)");
});

test("chop, edit a mod, chop: the result changes and the trace says who did it", async () => {
  await command("tp Ana -2 2", "Ana is at");
  await command("spawn birch 0 2", "Spawned");
  await hold("Axe");
  await point(2, 0);
  await sees("#tip", "Birch · 800/800");
  await click();
  await sees("#tip", "Birch · 700/800");

  writeFileSync(
    join(folder, "mods/triple.lua"),
    'hooks.on("onDamageResourceRequested", function(e) e.damage *= 3 end)',
  );
  await sees("#mods", "triple");
  await recover();
  await click();
  await sees("#tip", "Birch · 400/800");
  await sees("#trace", "damage 100 → 300 by triple");
  await shoot("chop.png");
});

test("a broken edit shows its file and line, and the old version goes on", async () => {
  writeFileSync(join(folder, "mods/triple.lua"), "\nlocal = 1");
  await sees("#mods .error", "triple.lua:2:");
  await recover();
  await click();
  await sees("#tip", "Birch · 100/800");
  await recover();
  await click();
  await sees("#hud", "(1/2)");
  await page.keyboard.down("KeyD");
  await sees("#where", /· \d+, 2$/);
  await page.keyboard.up("KeyD");
  await recover();
  await command("tp Ana 4 2", "Ana is at 4");
  await sees("#where", "· 4, 2");
  await page.keyboard.press("KeyE");
  await sees("#hotbar", /Log|Stick/);
});

test("the ghost gives its reason, and a click builds", async () => {
  await command("tp Ana -12 4", "Ana is at -12");
  await hold("Crate");
  await point(0.5, 0);
  await sees("#tip.bad", "Something is in the way.");
  await point(3, 0);
  await sees("#tip:not(.bad)", "Click: build");
  await shoot("ghost.png");
  await click();
  await began("place");
  await page.locator("#hotbar .held b").waitFor({ state: "detached" });
  await hold("Axe");
  await point(3, 0);
  await sees("#tip", "Crate · 200/200");
});

test("harvest, refill, forage and eat", async () => {
  await command("tp Ana -15.8 12", "Ana is at -15.8");
  await recover();
  await point(1.8, 0);
  await sees("#tip", "Reeds · 4 left");
  await click("right");
  await sees("#tip", "Reeds · 3 left");

  await hold("Canteen");
  await point(-2, 1);
  await click();
  await sees("#hotbar", "Canteen (clean)");

  await command("spawn berry_bush -15.8 9", "berry_bush");
  await point(0, -3);
  await sees("#tip", "Click: pick");
  await page.waitForTimeout(1100);
  await click();
  await page.locator("#self", { hasText: "Berries" }).waitFor();

  await hold("Apple");
  await page.keyboard.press("KeyF");
  await sees("#hotbar .held b", "2");
});

test("a second player has no panel, cannot take a name, and their words stay text", async () => {
  const other = await open(link.origin, "ana");
  await sees("#join-problem", "taken", other);
  await other.getByLabel("Name").fill("Bo");
  await other.keyboard.press("Enter");
  await sees("#hotbar", "Axe", other);
  assert.equal(await other.locator("#panel").isVisible(), false);
  await other.keyboard.press("Enter");
  await other.keyboard.type("<img src=x onerror=alert(1)>");
  await other.keyboard.press("Enter");
  await sees("#chat", "Bo: <img src=x onerror=alert(1)>");
  await sees("#log", "<img src=x");
  assert.equal(await page.locator("#chat img, #log img").count(), 0);

  await command("tp Bo -14 10", "Bo is at");
  await hold("Bandage");
  await point(1.8, -2);
  await sees("#tip", "Click: aid");
  await click();
  await began("aid");
  await other.close();
});

test("the page reconnects by itself after a restart, with everything kept", async () => {
  await stop();
  await sees("#link", "Reconnecting");
  await start(link.host);
  await sees("#log", "Ana joined");
  await page.locator("#link").waitFor({ state: "hidden" });
  await sees("#hotbar", "Canteen (clean)");
  await page.mouse.move(400, 300);
  await page.mouse.wheel(0, 1900);
  await page.waitForTimeout(500);
  await shoot("far.png");
});
