// Short notes over the hotbar: what was gained, and why something did not work.

/** @import { Asset, You } from "../net/protocol.js" */
/** @import { World } from "./world.js" */
import { Store } from "../store.js";

/**
 * @typedef {object} Toast
 * @property {"problem" | "note" | "gain"} kind
 * @property {string} text
 * @property {number} amount how many were gained
 * @property {Asset} [asset]
 * @property {number} timer
 */

const MAX_TOASTS = 4;
const SHOWN_MS = 4000;

export class Toasts extends Store {
  /** @type {Toast[]} */
  all = [];

  /** @param {string} text */
  problem(text) {
    this.#add({ kind: "problem", text, amount: 0 });
  }

  /** @param {string} text */
  note(text) {
    this.#add({ kind: "note", text, amount: 0 });
  }

  /**
   * Shows what the player has more of than before.
   * @param {World} world
   * @param {You} before
   * @param {You} after
   */
  showGains(world, before, after) {
    const had = countByAsset(before);
    for (const [number, count] of countByAsset(after)) {
      const amount = count - (had.get(number) ?? 0);
      const asset = world.info.items[number];
      if (amount > 0) this.#add({ kind: "gain", text: asset.display_name, amount, asset });
    }
    if (after.xp > before.xp) this.#add({ kind: "gain", text: "XP", amount: after.xp - before.xp });
  }

  /**
   * One that repeats another takes its place, with both their amounts.
   * @param {Omit<Toast, "timer">} fields
   */
  #add(fields) {
    const same = this.all.find(({ kind, text }) => kind === fields.kind && text === fields.text);
    const toast = same ?? { ...fields, amount: 0, timer: 0 };
    toast.amount += fields.amount;
    clearTimeout(toast.timer);
    toast.timer = setTimeout(() => {
      this.all = this.all.filter((other) => other !== toast);
      this.changed();
    }, SHOWN_MS);
    if (!same) this.all = [...this.all.slice(1 - MAX_TOASTS), toast];
    this.changed();
  }
}

/** @param {You} you */
function countByAsset(you) {
  /** @type {Map<number, number>} */
  const counts = new Map();
  for (const { asset, count } of you.slots) counts.set(asset, (counts.get(asset) ?? 0) + count);
  return counts;
}
