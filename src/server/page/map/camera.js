// Which part of the map shows. North (+z) is up.

/** @import { MapInfo, Vec } from "../net/protocol.js" */
import { clamp } from "../game/geometry.js";
import { Store } from "../store.js";

/** Scales are pixels to the metre. */
export const USUAL_SCALE = 28;
const MIN_SCALE = 0.03;
const MAX_SCALE = 80;

/** Its followers hear of what the user does to it, but not of each step that it follows. */
export class Camera extends Store {
  x = 0;
  z = 0;
  scale = USUAL_SCALE;
  width = 1;
  height = 1;
  /** The id of the player that it stays on. @type {number | null} */
  follows = null;
  /** The view to go back to while the whole map shows. */
  #before = /** @type {{ x: number, z: number, scale: number } | undefined} */ (undefined);

  get showsWholeMap() {
    return this.#before !== undefined;
  }

  /** @returns {Vec} */
  get centre() {
    return [this.x, 0, this.z];
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    this.width = Math.max(1, width);
    this.height = Math.max(1, height);
    this.changed();
  }

  /**
   * @param {number} x
   * @param {number} z
   * @returns {[number, number]}
   */
  toScreen(x, z) {
    const left = this.width / 2 + (x - this.x) * this.scale;
    const top = this.height / 2 - (z - this.z) * this.scale;
    return [left, top];
  }

  /**
   * @param {number} left
   * @param {number} top
   * @returns {[number, number]}
   */
  toWorld(left, top) {
    const x = this.x + (left - this.width / 2) / this.scale;
    const z = this.z - (top - this.height / 2) / this.scale;
    return [x, z];
  }

  /**
   * Whether something within `margin` metres of a point could show.
   * @param {Vec} position
   * @param {number} margin
   */
  sees([x, , z], margin) {
    return (
      Math.abs(x - this.x) < this.width / 2 / this.scale + margin &&
      Math.abs(z - this.z) < this.height / 2 / this.scale + margin
    );
  }

  /** @param {Vec} position */
  centreOn([x, , z]) {
    this.x = x;
    this.z = z;
  }

  /** @param {number | null} player */
  follow(player) {
    this.#leaveWholeMap();
    this.follows = player;
    this.changed();
  }

  /**
   * Looks at a place from near by.
   * @param {Vec} position
   */
  visit(position) {
    this.#leaveWholeMap();
    this.centreOn(position);
    this.scale = Math.max(this.scale, USUAL_SCALE / 2);
    this.follow(null);
  }

  /** @param {MapInfo} map */
  showWholeMap(map) {
    // A map's terrain may reach far beyond where players can go.
    const { bounds } = map;
    const min = map.min.map((edge, axis) => Math.max(edge, bounds?.min[axis] ?? edge));
    const max = map.max.map((edge, axis) => Math.min(edge, bounds?.max[axis] ?? edge));
    this.#before ??= { x: this.x, z: this.z, scale: this.scale };
    this.centreOn([(min[0] + max[0]) / 2, 0, (min[1] + max[1]) / 2]);
    this.scale = Math.min(this.width / (max[0] - min[0]), this.height / (max[1] - min[1]));
    this.follows = null;
    this.changed();
  }

  /**
   * @param {number} right in pixels
   * @param {number} down
   */
  pan(right, down) {
    this.follows = null;
    this.x -= right / this.scale;
    this.z += down / this.scale;
    this.changed();
  }

  /**
   * Zooms about a point on the screen, or about the player that it follows.
   * @param {number} factor
   * @param {[number, number]} about
   */
  zoom(factor, about) {
    const before = this.toWorld(...about);
    this.scale = clamp(this.scale * factor, MIN_SCALE, MAX_SCALE);
    if (this.follows === null) {
      const after = this.toWorld(...about);
      this.x += before[0] - after[0];
      this.z += before[1] - after[1];
    }
    this.changed();
  }

  #leaveWholeMap() {
    Object.assign(this, this.#before);
    this.#before = undefined;
  }
}
