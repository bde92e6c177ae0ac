// What each blueprint needs, and what of that the player lacks.

/** @import { Asset, Blueprint, Slot, You } from "../net/protocol.js" */
/** @import { World } from "./world.js" */
import { FIRST_BACKPACK_SLOT, HOTBAR_SLOTS } from "./slots.js";
import { capitalised } from "./words.js";

/** @typedef {{ text: string, isMet: boolean, item?: Asset }} Need */

/**
 * @typedef {object} Recipe
 * @property {Blueprint} blueprint
 * @property {Need[]} needs
 * @property {number} times how often it can be crafted now
 * @property {number} readiness the share of its needs that are met, or begun
 */

/** The server crafts no more than this for one request. */
const MAX_TIMES = 64;

/**
 * Every blueprint, with those that are nearest to being possible first.
 * @param {World} world
 * @param {You} you
 * @returns {Recipe[]}
 */
export function recipes(world, you) {
  /** @type {Map<number, number>} */
  const supplies = new Map();
  for (const { slot, asset, count } of you.slots) {
    const isEquipment = slot >= HOTBAR_SLOTS && slot < FIRST_BACKPACK_SLOT;
    if (!isEquipment) supplies.set(asset, (supplies.get(asset) ?? 0) + count);
  }
  const atHand = [...you.slots, ...(you.opened?.slots ?? [])];
  const all = (world.info.blueprints ?? []).map((blueprint) => {
    const have = (/** @type {number} */ asset) => supplies.get(asset) ?? 0;
    const others = otherNeeds(world, you, blueprint, atHand);
    const inputs = blueprint.inputs.map(({ asset, count }) => {
      const item = world.info.items[asset];
      const text = `${item.display_name} ${have(asset)}/${count}`;
      return { text, item, isMet: have(asset) >= count };
    });
    const shares = blueprint.inputs.map(({ asset, count }) => have(asset) / count);
    const most = blueprint.repairs === null ? MAX_TIMES : 1;
    const times = others.every(({ isMet }) => isMet) ? Math.floor(Math.min(most, ...shares)) : 0;
    const parts = [...shares, ...others.map(({ isMet }) => Number(isMet))];
    const met = parts.reduce((sum, part) => sum + Math.min(1, part), 0);
    const readiness = parts.length > 0 ? met / parts.length : 1;
    return { blueprint, needs: [...inputs, ...others], times, readiness };
  });
  return all.sort((a, b) => b.readiness - a.readiness);
}

/**
 * What a blueprint needs and does not use up.
 * @param {World} world
 * @param {You} you
 * @param {Blueprint} blueprint
 * @param {Slot[]} atHand
 * @returns {Need[]}
 */
function otherNeeds(world, you, { tools, repairs, skill, level, stations }, atHand) {
  /** @type {Need[]} */
  const needs = [];
  for (const tool of tools) {
    const item = world.info.items[tool];
    const isMet = atHand.some(({ asset }) => asset === tool);
    needs.push({ text: `${item.display_name} (kept)`, item, isMet });
  }
  if (repairs !== null) {
    const item = world.info.items[repairs];
    const isMet = atHand.some(({ asset, quality }) => asset === repairs && quality < 100);
    needs.push({ text: `A worn ${item.display_name}`, item, isMet });
  }
  if (skill && level > 0) {
    const isMet = (you.skills?.[skill] ?? 0) >= level;
    needs.push({ text: `${capitalised(skill)} level ${level}`, isMet });
  }
  for (const station of stations) {
    const isMet = you.stations?.includes(station) ?? false;
    needs.push({ text: `${capitalised(station)} nearby`, isMet });
  }
  return needs;
}
