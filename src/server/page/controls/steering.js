// Which way the player wants to walk, by keys or by the stick.

import { Store } from "../store.js";

/** East and north, by the key's place on the keyboard. @type {Record<string, [number, number]>} */
const DIRECTIONS = {
  KeyW: [0, 1],
  KeyA: [-1, 0],
  KeyS: [0, -1],
  KeyD: [1, 0],
  ArrowUp: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, -1],
  ArrowRight: [1, 0],
};

export class Steering extends Store {
  /** @type {Set<string>} */
  #keys = new Set();
  /** @type {[number, number]} */
  #stick = [0, 0];

  /** @returns {[number, number] | undefined} east and north */
  get heading() {
    let [east, north] = this.#stick;
    for (const key of this.#keys) {
      east += DIRECTIONS[key][0];
      north += DIRECTIONS[key][1];
    }
    return east === 0 && north === 0 ? undefined : [east, north];
  }

  /** @param {string} code */
  press(code) {
    if (!(code in DIRECTIONS)) return;
    this.#keys.add(code);
    this.changed();
  }

  /** @param {string} code */
  release(code) {
    this.#keys.delete(code);
  }

  releaseAll() {
    this.#keys.clear();
  }

  /** @param {[number, number]} stick */
  push(stick) {
    this.#stick = stick;
    this.changed();
  }
}
