// What a tip says of the thing, or the ground, that is pointed at.

/** @import { Asset, Thing } from "../net/protocol.js" */
/** @import { Spot } from "./actions.js" */
/** @import { World } from "./world.js" */
import { holdsWater } from "./actions.js";
import { capitalised } from "./words.js";

/**
 * @typedef {object} Description
 * @property {string} title
 * @property {Asset} [item] whose picture goes with it
 * @property {[now: number, full: number]} [health]
 * @property {string[]} facts
 */

/** The title and the meaning of each kind of volume and ground. @type {Record<string, string[]>} */
const AREAS = {
  safezone: ["Safezone", "Nothing can be built here"],
  clip: ["Out of bounds", "Nothing can be built here"],
  kill: ["Deadly ground"],
  deadzone: ["Dead zone"],
  area: ["Area"],
  nav: ["Navigation area", "Beacons can stand here"],
  soil: ["Soil", "Crops grow here"],
  oil: ["Oil field", "Oil pumps can stand here"],
};

/** The title of each kind of slot, and what it takes. @type {Record<string, string[]>} */
const SLOTS = {
  door: ["Doorway", "Takes a door"],
  gate: ["Gateway", "Takes a gate"],
  window: ["Window frame", "Takes bars, a shutter or glass"],
  hatch: ["Roof opening", "Takes a hatch"],
  climb: ["Wall", "Takes a ladder"],
};

/**
 * @param {World} world
 * @param {Spot} spot
 * @returns {Description | undefined}
 */
export function describe(world, { thing, point, water }) {
  if (thing) return describeThing(world, thing);
  if (water) {
    const facts = world.holds("refill") || !world.you ? [] : ["Hold a canteen to fill it"];
    return { title: `${capitalised(water)} water`, facts };
  }
  for (const { volume = "", material = "", name } of world.volumesAt(point)) {
    const [title, ...facts] = AREAS[volume === "ground" ? material : volume] ?? [];
    if (name || title) return { title: name || title, facts };
  }
  return undefined;
}

/**
 * @param {World} world
 * @param {Thing} thing
 * @returns {Description}
 */
function describeThing(world, thing) {
  const asset = world.assetOf(thing);
  const title = thing.label ?? thing.name ?? asset?.display_name ?? capitalised(thing.kind);
  const health = thing.health ?? 0;
  switch (thing.kind) {
    case "player":
      return { title, health: [health, 100], facts: health === 0 ? ["Dead"] : [] };
    case "resource":
      return { title, health: asset?.forage ? undefined : [health, asset?.health ?? 0], facts: [] };
    case "node":
      return { title, facts: nodeFacts(thing, asset) };
    case "drop":
      return { title: `${title} ×${thing.count}`, item: asset, facts: [] };
    case "barricade": {
      const full = asset?.barricade?.health ?? 0;
      return { title, item: asset, health: [health, full], facts: pieceFacts(world, thing) };
    }
    case "water_object":
      return { title: thing.fuel ? "Fuel pump" : "Well", facts: [sourceFact(thing)] };
    case "solid": {
      const [name, ...facts] = SLOTS[thing.slot ?? ""] ?? ["Wall"];
      return { title: name, facts };
    }
    default:
      return { title, facts: [] };
  }
}

/**
 * @param {Thing} node
 * @param {Asset | undefined} asset
 */
function nodeFacts({ remaining, hits }, asset) {
  const facts = [`${remaining} of ${asset?.harvests} left`];
  if (hits) facts.push(`${hits} of ${asset?.hits_per_harvest} hits`);
  if (asset?.needs) facts.push(asset.needs);
  return facts;
}

/** @param {Thing} source */
function sourceFact({ broken, amount, capacity, fuel }) {
  return broken ? "Broken" : `${fuel ? "Fuel" : "Dirty water"}: ${amount} of ${capacity}`;
}

/**
 * @param {World} world
 * @param {Thing} piece
 */
function pieceFacts(world, piece) {
  const facts = [];
  if (piece.owner) {
    const isOwn = piece.owner === world.you?.account;
    facts.push(isOwn ? "Yours" : `Owned by ${piece.owner_name ?? "somebody else"}`);
  }
  const { text, open, on, powered, fuel, ripe, locked, claimed_by: sleeper } = piece;
  const { capacity } = world.assetOf(piece)?.barricade ?? {};
  const ofCapacity = capacity ? ` of ${capacity}` : "";
  const states = [];
  if (open !== undefined) states.push(open ? "Open" : "Closed");
  if (locked && world.isMine(piece)) states.push("Locked to others");
  if (on !== undefined) states.push(on ? "On" : "Off");
  if (powered !== undefined) states.push(powered ? "Has power" : "No power");
  if (fuel !== undefined) states.push(`Fuel: ${fuel}${ofCapacity}`);
  if (ripe !== undefined) states.push(ripe ? "Ripe" : "Still growing");
  if (sleeper) states.push(sleeper === world.you?.account ? "You respawn here" : "Claimed");
  if (holdsWater(world, piece)) states.push(`Clean water: ${piece.amount}${ofCapacity}`);
  if (states.length > 0) facts.push(states.join(" · "));
  if (text) facts.push(`“${text}”`);
  return facts;
}
