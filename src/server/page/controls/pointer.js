// The mouse and fingers on the map.

import { aim, camera, game, hands, session } from "../app.js";
import { byButton } from "./aim.js";

/**
 * A button or finger that is down. One that `acts` never pans, however it moves.
 * @typedef {{ from: Place, at: Place, button: number, acts: boolean, hasMoved: boolean }} Press
 */
/** @typedef {[number, number]} Place */

const DRAG_PIXELS = 10;
const RIGHT_BUTTON = 2;
const ZOOM_PER_WHEEL_PIXEL = 1.0015;
const WHEEL_LINE_PIXELS = 30;

/** By pointer id. @type {Map<number, Press>} */
const presses = new Map();

/** @param {HTMLCanvasElement} map */
export function listenToPointers(map) {
  map.addEventListener("contextmenu", (event) => event.preventDefault());
  map.addEventListener("pointerleave", () => aim.point(undefined));
  map.addEventListener("pointerdown", (event) => {
    map.setPointerCapture(event.pointerId);
    press(event);
  });
  map.addEventListener("pointermove", move);
  map.addEventListener("pointerup", release);
  map.addEventListener("pointercancel", ({ pointerId }) => {
    presses.delete(pointerId);
    hands.release();
  });
  map.addEventListener("wheel", zoom, { passive: true });
}

/**
 * @param {MouseEvent} event
 * @returns {Place}
 */
function placeOf({ offsetX, offsetY }) {
  return [offsetX, offsetY];
}

/** @param {PointerEvent} event */
function press(event) {
  // The keys are the game's again.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  const at = placeOf(event);
  let acts = false;
  if (event.pointerType === "mouse") {
    const closesCard = aim.pin !== undefined;
    aim.unpin();
    aim.point(at);
    const { click } = byButton(aim.sight?.actions ?? []);
    acts = event.button === 0 && !closesCard && click !== undefined;
    if (acts && click) hands.begin(click, aim.sight, true);
  }
  presses.set(event.pointerId, { from: at, at, button: event.button, acts, hasMoved: false });
}

/** @param {PointerEvent} event */
function move(event) {
  const to = placeOf(event);
  const own = presses.get(event.pointerId);
  if (event.pointerType === "mouse") aim.point(to);
  if (!own || own.acts) return;
  const other = [...presses.values()].find((one) => one !== own);
  if (other) {
    pinch(own.at, to, other.at);
    own.hasMoved = other.hasMoved = true;
  } else {
    own.hasMoved ||= between(own.from, to) > DRAG_PIXELS;
    if (own.hasMoved) camera.pan(to[0] - own.at[0], to[1] - own.at[1]);
  }
  own.at = to;
}

/** @param {PointerEvent} event */
function release(event) {
  const own = presses.get(event.pointerId);
  presses.delete(event.pointerId);
  if (own?.acts) return hands.release();
  if (!own || own.hasMoved) return;
  if (camera.showsWholeMap) leaveWholeMap(own.at);
  else if (event.pointerType !== "mouse") aim.pinAt(own.at, true);
  else if (own.button === RIGHT_BUTTON) rightClick(own.at);
}

/** @param {Place} at */
function rightClick(at) {
  const { others } = byButton(aim.sight?.actions ?? []);
  if (others.length === 1) hands.begin(others[0], aim.sight);
  else if (others.length > 1) aim.pinAt(at, false);
}

/**
 * An operator is shown the place that they pick, and a player their own.
 * @param {Place} at
 */
function leaveWholeMap(at) {
  const [x, z] = camera.toWorld(...at);
  if (session.isOperator) camera.visit([x, 0, z]);
  else camera.follow(game.player);
}

/**
 * @param {Place} from
 * @param {Place} to
 * @param {Place} anchor the finger that has not moved
 */
function pinch(from, to, anchor) {
  const before = between(from, anchor);
  if (before > 0) camera.zoom(between(to, anchor) / before, anchor);
}

/** @param {WheelEvent} event */
function zoom(event) {
  const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE_PIXELS);
  camera.zoom(ZOOM_PER_WHEEL_PIXEL ** -pixels, placeOf(event));
}

/**
 * @param {Place} a
 * @param {Place} b
 */
function between(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}
