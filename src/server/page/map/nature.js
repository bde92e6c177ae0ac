// How trees, rocks and bushes look. A painter draws in metres, with the thing at the origin.

/** @import { World } from "../game/world.js" */
/** @import { Thing } from "../net/protocol.js" */
/** @import { Pen } from "./pen.js" */
import { SHADOW, disc, gauge } from "./pen.js";

const LEAVES = ["#4a8c38", "#3a7635", "#54913a", "#35703f"];
const STUMP = "#a58658";
const MAX_PIPS = 8;

/**
 * @param {Pen} pen
 * @param {Thing} thing
 * @param {World} world
 */
export function paintResource(pen, thing, world) {
  const { forage, health = 1, tags = [], name = "" } = world.assetOf(thing) ?? {};
  const [width, height] = world.sizeOf(thing);
  if (thing.health === 0) {
    disc(pen, forage ? "#5c6b3c" : "#6d5034", width * 0.45);
    if (!forage) disc(pen, "#d3b27c", width * 0.3);
    return;
  }
  if (forage) return bush(pen, /mushroom/i.test(name), thing.id);
  const radius = width * 0.6 + Math.min(height, 12) * 0.11;
  if (tags.includes("rock") || /metal|clay|ore/i.test(name)) {
    rock(pen, "#868b90", width * 0.62, thing.id);
  } else if (/pine|fir/i.test(name)) {
    conifer(pen, radius, thing.id);
  } else {
    crown(pen, LEAVES[(thing.asset ?? 0) % LEAVES.length], radius, thing.id);
    if (/apple/i.test(name)) fruit(pen, "#e5564a", radius * 0.55, thing.id);
  }
  gauge(pen, width * 0.6, (thing.health ?? 0) / health);
}

/**
 * @param {Pen} pen
 * @param {Thing} thing
 * @param {World} world
 */
export function paintNode(pen, thing, world) {
  const { harvests = 1, hits_per_harvest: needed, tags = [] } = world.assetOf(thing) ?? {};
  const { remaining = 0, hits = 0 } = thing;
  const radius = world.sizeOf(thing)[0] * (0.4 + (0.55 * remaining) / harvests);
  if (tags.some((tag) => /stone|metal/.test(tag))) {
    rock(pen, "#9aa0a6", radius, thing.id);
    if (tags.includes("resource.metal")) fruit(pen, "#e08a3c", radius * 0.5, thing.id);
  } else if (remaining === 0) {
    disc(pen, STUMP, radius);
  } else if (tags.includes("resource.wood")) {
    crown(pen, "#d09a3c", radius * 1.2, thing.id);
  } else {
    star(pen, "#8fa84e", radius, 11, 0.3, thing.id);
    star(pen, "#d3d888", radius * 0.75, 9, 0.25, thing.id + 1);
  }
  const pips = Math.min(harvests, MAX_PIPS);
  for (let pip = 0; pip < pips; pip++) {
    const colour = pip < remaining ? "#fff6d6" : "#00000055";
    disc(pen, colour, 0.1, (pip - (pips - 1) / 2) * 0.3, radius + 0.35);
  }
  if (hits > 0 && needed) gauge(pen, radius + 0.55, hits / needed);
}

/**
 * @param {Pen} pen
 * @param {string} colour
 * @param {number} radius
 * @param {number} seed
 */
function crown(pen, colour, radius, seed) {
  disc(pen, SHADOW, radius, radius * 0.25, radius * 0.3);
  lobes(pen, colour, radius, seed, 0);
  lobes(pen, "#f4ffd024", radius * 0.68, seed + 1, -radius * 0.14);
  lobes(pen, "#f4ffd020", radius * 0.36, seed + 2, -radius * 0.26);
}

/**
 * @param {Pen} pen
 * @param {string} colour
 * @param {number} radius
 * @param {number} seed
 * @param {number} shift towards the light
 */
function lobes(pen, colour, radius, seed, shift) {
  pen.beginPath();
  for (let lobe = 0; lobe < 6; lobe++) {
    const x = shift + Math.cos(seed + lobe * 1.05) * radius * 0.5;
    const y = shift + Math.sin(seed + lobe * 1.05) * radius * 0.5;
    pen.moveTo(x + radius * 0.52, y);
    pen.arc(x, y, radius * 0.52, 0, 2 * Math.PI);
  }
  pen.fillStyle = colour;
  pen.fill();
}

/**
 * @param {Pen} pen
 * @param {number} radius
 * @param {number} seed
 */
function conifer(pen, radius, seed) {
  disc(pen, SHADOW, radius * 0.9, radius * 0.25, radius * 0.3);
  star(pen, "#27603f", radius, 10, 0.74, seed);
  star(pen, "#33764c", radius * 0.7, 8, 0.7, seed + 1);
  star(pen, "#47915c", radius * 0.38, 6, 0.62, seed + 2);
}

/**
 * @param {Pen} pen
 * @param {string} colour
 * @param {number} radius
 * @param {number} seed
 */
function rock(pen, colour, radius, seed) {
  disc(pen, SHADOW, radius * 0.95, radius * 0.18, radius * 0.22);
  star(pen, colour, radius, 4, 0.88, seed);
  pen.save();
  pen.translate(-radius * 0.15, -radius * 0.18);
  star(pen, "#ffffff38", radius * 0.62, 3, 0.85, seed + 1);
  pen.restore();
}

/**
 * @param {Pen} pen
 * @param {boolean} isMushroom
 * @param {number} seed
 */
function bush(pen, isMushroom, seed) {
  if (isMushroom) {
    fruit(pen, "#f4f1e6", 0.32, seed, 0.22);
    fruit(pen, "#c9604a", 0.32, seed, 0.17);
  } else {
    crown(pen, "#3f7f47", 0.7, seed);
    fruit(pen, "#e8607a", 0.36, seed);
  }
}

/**
 * @param {Pen} pen
 * @param {string} colour
 * @param {number} spread
 * @param {number} seed
 */
function fruit(pen, colour, spread, seed, radius = 0.11) {
  for (let one = 0; one < 4; one++) {
    const angle = seed + one * 1.7;
    disc(pen, colour, radius, Math.cos(angle) * spread, Math.sin(angle) * spread);
  }
}

/**
 * @param {Pen} pen
 * @param {string} colour
 * @param {number} radius
 * @param {number} points
 * @param {number} waist the share of the radius between two points
 * @param {number} turn
 */
function star(pen, colour, radius, points, waist, turn) {
  pen.beginPath();
  for (let corner = 0; corner < points * 2; corner++) {
    const angle = turn + (corner * Math.PI) / points;
    const reach = corner % 2 === 0 ? radius : radius * waist;
    pen.lineTo(Math.cos(angle) * reach, Math.sin(angle) * reach);
  }
  pen.fillStyle = colour;
  pen.fill();
}
