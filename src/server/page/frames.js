// Walks the player and draws the map. Frames run only while something changes or moves.

/** @import { World } from "./game/world.js" */
/** @import { Thing } from "./net/protocol.js" */
import { aim, camera, game, hands, operator, picture, scene, steering, walker } from "./app.js";
import { fittedPen } from "./map/pen.js";

/** A longer gap between two frames is a stall, which is not walked through. */
const LONGEST_FRAME_SECONDS = 0.2;
const PAN_PIXELS_PER_SECOND = 700;

/** @param {HTMLCanvasElement} canvas */
export function startFrames(canvas) {
  let isAwake = false;
  let lastFrame = 0;

  function wake() {
    if (isAwake) return;
    isAwake = true;
    lastFrame = performance.now();
    requestAnimationFrame(run);
  }

  function run() {
    const now = performance.now();
    const seconds = Math.min(LONGEST_FRAME_SECONDS, (now - lastFrame) / 1000);
    lastFrame = now;
    isAwake = false;
    if (game.world && frame(canvas, game.world, seconds)) wake();
    lastFrame = now;
  }

  for (const store of [picture, camera, aim, hands, steering, operator.roster])
    store.subscribe(wake);
  new ResizeObserver(() => camera.resize(canvas.clientWidth, canvas.clientHeight)).observe(canvas);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {World} world
 * @param {number} seconds since the last frame
 * @returns {boolean} whether another frame is needed
 */
function frame(canvas, world, seconds) {
  move(world, seconds);
  const players = playersToDraw(world);
  scene.people.move(players, world.player, seconds);
  const followed = camera.follows !== null && scene.people.positionOf(camera.follows);
  if (followed) camera.centreOn(followed);
  operator.look(camera.follows === world.player && world.you ? undefined : camera.centre);

  const spot = hands.errand?.spot;
  if (spot && world.player !== null) scene.people.face(world.player, spot.point);
  if (scene.ground) aim.refresh(world, scene.ground);
  const extras = {
    players,
    markers: game.markers.values(),
    target: aim.sight?.thing,
    ghost: aim.ghost,
  };
  const isMoving = scene.draw(fittedPen(canvas), world, extras);
  return isMoving || walker.isBusy || Boolean(steering.heading || hands.errand);
}

/**
 * @param {World} world
 * @param {number} seconds
 */
function move(world, seconds) {
  const { heading } = steering;
  if (heading && !world.you) {
    const pixels = PAN_PIXELS_PER_SECOND * seconds;
    camera.pan(-heading[0] * pixels, heading[1] * pixels);
  }
  if (!world.you) return;
  if (heading && camera.follows !== world.player && !camera.showsWholeMap) {
    camera.follow(world.player);
  }
  const approach = hands.step(world);
  // The player's own walking ends a walk that the page has begun.
  if (heading && approach) hands.stop();
  walker.step(world, heading ?? approach ?? [0, 0], seconds);
}

/**
 * Those nearby, and for an operator all the others too.
 * @param {World} world
 * @returns {Thing[]}
 */
function playersToDraw(world) {
  /** @type {Map<number, Thing>} */
  const players = new Map();
  for (const player of operator.roster.players)
    players.set(player.id, { kind: "player", ...player });
  for (const thing of world.things.values()) {
    if (thing.kind === "player") players.set(thing.id, thing);
  }
  const self = world.player === null ? undefined : players.get(world.player);
  if (self && walker.position) players.set(self.id, { ...self, position: walker.position });
  return [...players.values()];
}
