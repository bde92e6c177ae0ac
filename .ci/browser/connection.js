// A password, and a link that is slow and gets cut.

import assert from "node:assert/strict";
import { after, describe } from "node:test";
import { Link } from "./server.js";
import { DESKTOP, until, useServer } from "./tab.js";

const DELAY_MS = 100;

describe("over a slow link", () => {
  let link, ana;
  after(() => link?.close());
  const suite = useServer({ "modgrove.toml": '[network]\npassword = "sesame"\n' });

  suite.test("a join survives two clicks and a lost welcome", async () => {
    link = await Link.open(suite.server, DELAY_MS);
    ana = await suite.open(link.origin, DESKTOP);
    ana.name = "Ana";
    await ana.field("Name").fill("Ana");
    await ana.press("Join");
    await ana.sees("#join", "This server has a password.");
    await ana.shoot("password");
    await ana.keys.type("sesame");
    link.cutsAt = '"welcome"';
    await ana.find("#join [type=submit]").dblclick();
    await ana.sees("#hotbar");
    assert.equal(link.cutsAt, undefined);
  });

  suite.test("a reload comes back into the game", async () => {
    await ana.page.reload();
    await ana.sees("#hotbar");
  });

  suite.test("walking shows at once, and is never pulled back", async () => {
    await ana.goTo(-12, 5);
    await ana.recordWalk();
    await ana.keys.down("KeyD");
    await until("the server agrees", async () => (await ana.position())[0] > -8);
    await ana.keys.up("KeyD");
    await ana.assertSmoothWalk();
  });

  suite.test("chat that is said during a cut is sent afterwards", async () => {
    link.cut();
    await ana.sees("#link", "Reconnecting");
    await ana.say("still here");
    await ana.sees("#chat .waiting", "still here");
    await ana.keys.press("Digit1");
    await ana.sees("#toasts", "You are not connected.");
    await ana.shoot("cut");
    link.mend();
    await ana.sees("#chat", "Ana: still here");
    await ana.seesNo("#link");
  });

  suite.test("a stop is told, and a restart brings everything back", async () => {
    await ana.give("axe");
    await suite.server.stop();
    await ana.sees("#link", "The server has stopped.");
    await suite.server.run();
    await ana.seesNo("#link");
    await ana.hold("axe", "Axe");
  });
});
