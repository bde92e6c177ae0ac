// Connects the page's parts, and runs its frames.

/** @import { Message } from "./protocol.js" */
import { Camera } from "./camera.js";
import { Connection } from "./connection.js";
import { byId } from "./dom.js";
import { Ground } from "./ground.js";
import { Hud } from "./hud.js";
import { Input } from "./input.js";
import { Login } from "./login.js";
import { Panel } from "./panel.js";
import { Scene } from "./scene.js";
import { World, regionIndex } from "./world.js";

/** @type {{ world?: World, ground?: Ground, player: number | null, focus: string }} */
const state = { player: null, focus: "" };
const login = new Login(() => connection.open());
const connection = new Connection({
  hello: () => login.hello(),
  message: receive,
  lost(final) {
    byId("link").textContent = final ? "" : "Reconnecting…";
    if (final) login.refused(final);
  },
});
const camera = new Camera(byId("stage"));
const scene = new Scene(/** @type {HTMLCanvasElement} */ (byId("map")), camera);
const hud = new Hud(connection);
const panel = new Panel(connection);
const input = new Input(camera, connection, hud);

/** @param {Message} message */
function receive(message) {
  if (message.type === "welcome") {
    [state.player, state.focus, camera.follows] = [message.player, "", message.player !== null];
    camera.scale = message.player === null ? Math.min(camera.scale, 6) : Math.max(camera.scale, 22);
    byId("link").textContent = "";
    login.admitted(message);
    panel.reset(message.operator);
  } else if (message.type === "world") {
    if (!state.world) [camera.x, , camera.z] = message.map.spawns[0] ?? [0, 0, 0];
    state.world = new World(message, state.player);
    hud.reset();
    const ground = new Ground(message.map);
    if (ground.key !== state.ground?.key) (state.ground = ground).load().catch(() => (ground.key = ""));
  } else if (message.type === "update" && state.world) {
    state.world.apply(message);
    hud.update(state.world, message);
    for (const event of message.events) scene.show(event);
  } else if (message.type === "status") {
    panel.update(message);
  }
}

/** An operator without a player is told of whatever they look at. */
function followView() {
  const focus = [camera.x, camera.z].map(regionIndex).join();
  if (state.player === null && focus !== state.focus && connection.send({ type: "watch", x: camera.x, z: camera.z }))
    state.focus = focus;
}

let lastFrame = performance.now();

/** @param {number} now */
function frame(now) {
  const seconds = Math.max(0, Math.min(0.1, (now - lastFrame) / 1000));
  lastFrame = now;
  requestAnimationFrame(frame);
  if (!state.world || !state.ground) return;
  scene.draw(state.world, state.ground, input.step(state.world, state.ground, seconds), seconds);
  followView();
}

login.start();
requestAnimationFrame(frame);
