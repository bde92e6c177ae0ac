// How volumes look: water, special ground and zones.

/** @import { World } from "../game/world.js" */
/** @import { Thing, Vec } from "../net/protocol.js" */
/** @import { Pen } from "./pen.js" */
import { radians } from "../game/geometry.js";
import { box, disc, ring } from "./pen.js";

const SHORE = "#d2c692";
const MAX_FURROWS = 100;

/** By water type, material or kind. @type {Record<string, string>} */
const COLOURS = {
  clean: "#4aa6cf",
  salty: "#2c6c86",
  dirty: "#7d8a5a",
  soil: "#6b4a2b",
  oil: "#25232b",
  plain: "#8a9a70",
  safezone: "#7fe0c3",
  clip: "#b78cf0",
  kill: "#f0564a",
  deadzone: "#b5c94a",
  nav: "#e9e2b0",
  area: "#ffd866",
};

/**
 * @param {Pen} pen
 * @param {Thing} thing
 * @param {World} world
 */
export function paintVolume(pen, thing, world) {
  const { volume = "", water_type: water = "", material = "", radius } = thing;
  if (volume === "spawn") return disc(pen, "#ffffff55", 0.6);
  const surface = { water, ground: material }[volume];
  const colour = COLOURS[surface ?? volume] ?? COLOURS.area;
  const fill = colour + (surface ? "c8" : "22");
  if (!surface) pen.setLineDash([pen.lineWidth * 6, pen.lineWidth * 4]);
  if (radius) {
    disc(pen, fill, radius);
    ring(pen, colour, radius);
  } else {
    pen.rotate(radians(thing.rotation?.[1] ?? 0));
    const size = world.sizeOf(thing);
    if (volume === "water") pen.lineWidth = 0.35;
    box(pen, fill, size, volume === "water" ? SHORE : colour, surface ? 1.2 : 0.1);
    if (surface === "soil") paintFurrows(pen, size);
  }
}

/**
 * @param {Pen} pen
 * @param {Vec} size
 */
function paintFurrows(pen, [width, , depth]) {
  const gap = Math.max(1, depth / MAX_FURROWS);
  pen.fillStyle = "#00000018";
  for (let along = 0.9; along < depth - 0.8; along += gap) {
    pen.fillRect(0.5 - width / 2, along - depth / 2, width - 1, 0.25);
  }
}
