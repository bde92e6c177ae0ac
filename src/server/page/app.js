// The page's state, in parts, and how the server's messages reach them.

/** @import { Message, Update } from "./net/protocol.js" */
import { Aim } from "./controls/aim.js";
import { Hands } from "./controls/hands.js";
import { Steering } from "./controls/steering.js";
import { Game } from "./game/game.js";
import { Walker } from "./game/walker.js";
import { Camera, USUAL_SCALE } from "./map/camera.js";
import { darkness } from "./map/effects.js";
import { Scene } from "./map/scene.js";
import { Session } from "./net/session.js";
import { Operator } from "./operator/operator.js";
import { Store } from "./store.js";

const WATCHING_SCALE = 6;

/** Changes whenever the map needs drawing again. */
export const picture = new Store();
export const session = new Session(receive);
export const { connection } = session;
export const game = new Game(connection);
export const operator = new Operator(connection);
export const camera = new Camera();
export const scene = new Scene(camera, () => picture.changed());
export const walker = new Walker(connection, () => picture.changed());
export const steering = new Steering();
export const aim = new Aim(camera, connection);
export const hands = new Hands(game, walker);

export function toggleWholeMap() {
  if (camera.showsWholeMap) camera.follow(game.player);
  else if (game.world) camera.showWholeMap(game.world.info.map);
}

/** @param {Message} message */
function receive(message) {
  const before = game.world;
  const weather = before && darkness(before);
  const isNewPlayer = message.type === "welcome" && (message.player !== game.player || !before);
  game.receive(message);
  operator.receive(message);
  if (message.type === "welcome") {
    walker.reset();
    hands.stop();
    if (isNewPlayer) {
      camera.follow(message.player);
      camera.scale = message.player === null ? WATCHING_SCALE : USUAL_SCALE;
    }
  } else if (message.type === "world") {
    if (!before) camera.centreOn(message.map.spawns[0] ?? [0, 0, 0]);
    scene.useMap(message.map);
    picture.changed();
  } else if (message.type === "update" && game.world) {
    show(message);
    if (weather !== darkness(game.world)) picture.changed();
  }
}

/** @param {Update} update */
function show({ left, entered, gone, things, events, you }) {
  if (you) walker.correct(you.position);
  for (const event of events) {
    if (event.event === "animation") scene.people.swing(event.player);
    scene.effects.add(event);
  }
  const hasNews = [left, entered, gone, things, events].some((list) => list.length > 0);
  if (hasNews || you) {
    aim.forgetPreview();
    picture.changed();
  }
}
