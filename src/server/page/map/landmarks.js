// What helps to find one's way: roads, the map's edge, place names and the mods' markers.

/** @import { MapInfo, Marker, Thing, Vec } from "../net/protocol.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Pen } from "./pen.js" */
import { clamp, flatDistance } from "../game/geometry.js";
import { distance } from "../game/words.js";
import { at, disc, label, ring } from "./pen.js";

/** @type {Record<string, string>} */
const ROAD_COLOURS = { concrete: "#6b6f70", dirt: "#a68b5e" };
const MARKER_COLOUR = "#ffd866";
const MAX_MARKER_CHARS = 40;
const MAX_SIGN_CHARS = 24;
/** A marker that is out of view stays this far inside the edges, clear of the top and the dock. */
const EDGE_PIXELS = { side: 50, top: 100, bottom: 170 };

/** @type {WeakMap<object, Path2D>} */
const roadPaths = new WeakMap();

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {MapInfo} map
 */
export function drawRoads(pen, camera, { roads = [] }) {
  at(pen, camera, [0, 0, 0], () => {
    pen.lineJoin = "round";
    for (const road of roads) {
      pen.strokeStyle = ROAD_COLOURS[road.surface] ?? ROAD_COLOURS.dirt;
      pen.lineWidth = Math.max(road.width, 1.5 / camera.scale);
      pen.stroke(pathOf(road.points));
    }
  });
}

/**
 * Shades what lies beyond where players may walk.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {MapInfo} map
 */
export function drawBounds(pen, camera, { bounds }) {
  if (!bounds) return;
  const [left, top] = camera.toScreen(bounds.min[0], bounds.max[1]);
  const [right, bottom] = camera.toScreen(bounds.max[0], bounds.min[1]);
  if (left < 0 && top < 0 && right > camera.width && bottom > camera.height) return;
  pen.beginPath();
  pen.rect(0, 0, camera.width, camera.height);
  pen.rect(left, top, right - left, bottom - top);
  pen.fillStyle = "#060a0750";
  pen.fill("evenodd");
}

/**
 * Names that would overlap one that is drawn already are left out.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {{ name?: string, position: Vec }[]} places
 * @param {string} style
 */
export function drawNames(pen, camera, places, style) {
  const LETTER_PIXELS = 7;
  const LINE_PIXELS = 15;
  /** @type {{ left: number, top: number, half: number }[]} */
  const drawn = [];
  for (const { name, position } of places) {
    if (!name || !camera.sees(position, 0)) continue;
    const [left, top] = camera.toScreen(position[0], position[2]);
    const half = (name.length * LETTER_PIXELS) / 2;
    const overlaps = drawn.some((other) => {
      const isLevel = Math.abs(other.top - top) < LINE_PIXELS;
      return isLevel && Math.abs(other.left - left) < other.half + half;
    });
    if (overlaps) continue;
    drawn.push({ left, top, half });
    label(pen, name, [left, top + 4], style, "#fff6d6");
  }
}

/**
 * The start of each sign's text, over it. Its tip has the rest.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Thing[]} pieces
 */
export function drawSigns(pen, camera, pieces) {
  const places = [];
  for (const { text, position } of pieces) {
    if (!text) continue;
    const start = [...text.split("\n")[0]].slice(0, MAX_SIGN_CHARS).join("");
    const above = /** @type {Vec} */ ([position[0], 0, position[2] + 0.85]);
    places.push({ name: start === text ? text : `${start}…`, position: above });
  }
  drawNames(pen, camera, places, "500 11px");
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Marker} marker
 * @param {Vec | undefined} player from where its distance is told
 */
export function drawMarker(pen, camera, { position, text, color, radius }, player) {
  const colour = color ?? MARKER_COLOUR;
  if (radius) {
    at(pen, camera, position, () => {
      disc(pen, `${colour}22`, radius);
      ring(pen, colour, radius);
    });
  }
  const [x, y] = camera.toScreen(position[0], position[2]);
  const isInView = camera.sees(position, 0);
  const { side, top: above, bottom: below } = EDGE_PIXELS;
  const left = isInView ? x : clamp(x, side, camera.width - side);
  const top = isInView ? y : clamp(y, above, camera.height - below);

  pen.save();
  pen.translate(left, top);
  // The pin's point is at the place, or turned towards it.
  if (!isInView) pen.rotate(Math.atan2(left - x, y - top));
  pen.beginPath();
  pen.arc(0, -15, 8, Math.PI * 0.8, Math.PI * 0.2);
  pen.lineTo(0, 0);
  pen.closePath();
  pen.fillStyle = colour;
  pen.strokeStyle = "#111a15";
  pen.lineWidth = 1.5;
  pen.fill();
  pen.stroke();
  disc(pen, "#111a15", 3, 0, -15);
  pen.restore();

  const away = !isInView && player && distance(flatDistance(position, player));
  const words = [text?.slice(0, MAX_MARKER_CHARS), away].filter(Boolean).join(" · ");
  const half = words.length * 3.6 + 8;
  label(pen, words, [clamp(left, half, camera.width - half), top - 30], "600 12px", colour);
}

/**
 * In metres, with north up.
 * @param {[number, number][]} points
 */
function pathOf(points) {
  let path = roadPaths.get(points);
  if (!path) {
    path = new Path2D();
    for (const [x, z] of points) path.lineTo(x, -z);
    roadPaths.set(points, path);
  }
  return path;
}
