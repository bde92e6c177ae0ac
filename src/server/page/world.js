// This page's copy of the part of the world that it is told about.

/** @import { Asset, Handle, Thing, Update, Vec, WorldMessage, You } from "./protocol.js" */

export const REGION_METRES = 128;
const REGION_OFFSET = 4096;

/** @param {number} coordinate */
export const regionIndex = (coordinate) => Math.floor((coordinate + REGION_OFFSET) / REGION_METRES);
/** @param {number} index */
export const regionStart = (index) => index * REGION_METRES - REGION_OFFSET;
/** @param {Handle} handle */
const keyOf = ({ kind, id }) => `${kind} ${id}`;
/**
 * @param {Vec} a
 * @param {Vec} b
 */
export const flatDistance = (a, b) => Math.hypot(a[0] - b[0], a[2] - b[2]);

export class World {
  /** @type {Map<string, Thing>} */
  things = new Map();
  /** The regions that are kept up to date, as "x,z". @type {Set<string>} */
  regions = new Set();
  /** @type {You | undefined} */
  you;
  hour = 12;
  raining = false;

  /**
   * @param {WorldMessage} info
   * @param {number | null} player
   */
  constructor(info, player) {
    this.info = info;
    this.player = player;
  }

  /** @param {Update} update */
  apply(update) {
    if (update.left.length > 0) {
      for (const region of update.left) this.regions.delete(region.join());
      for (const [key, { kind, position }] of this.things) {
        if (kind !== "volume" && !this.regions.has(`${regionIndex(position[0])},${regionIndex(position[2])}`))
          this.things.delete(key);
      }
    }
    for (const region of update.entered) this.regions.add(region.join());
    for (const handle of update.gone) this.things.delete(keyOf(handle));
    for (const thing of update.things) this.things.set(keyOf(thing), thing);
    this.you = update.you ?? this.you;
    this.hour = update.time_of_day;
    this.raining = update.raining;
  }

  /**
   * @param {Thing} thing
   * @returns {Asset | undefined}
   */
  assetOf({ kind, asset }) {
    const list = kind === "resource" ? this.info.resources : kind === "node" ? this.info.nodes : this.info.items;
    return asset === undefined ? undefined : list[asset];
  }

  /**
   * @param {Thing} thing
   * @returns {Vec}
   */
  sizeOf(thing) {
    const asset = thing.kind === "drop" ? undefined : this.assetOf(thing);
    return thing.size ?? asset?.size ?? asset?.barricade?.size ?? [0.8, 2, 0.8];
  }

  /** The slot in the player's hand, and its asset. */
  held() {
    const slot = this.you?.slots.find(({ slot }) => slot === this.you?.selected);
    return slot && { ...slot, ...this.info.items[slot.asset] };
  }

  /**
   * The thing at a point. The smallest wins, so that a drop under a tree can be reached.
   * @param {Vec} point
   * @param {number} margin in metres
   * @returns {Thing | undefined}
   */
  thingAt(point, margin) {
    let best;
    let bestScore = Infinity;
    for (const thing of this.things.values()) {
      const isSelf = thing.kind === "player" && thing.id === this.player;
      if (isSelf || thing.kind === "volume" || (thing.kind === "resource" && thing.health === 0)) continue;
      const [width, height, depth] = this.sizeOf(thing);
      const [x, z] = [point[0] - thing.position[0], point[2] - thing.position[2]];
      if (Math.hypot(x, z) > width + depth + margin + 2 || this.isOverhead(thing)) continue;
      const turn = ((thing.rotation?.[1] ?? 0) * Math.PI) / 180;
      const across = Math.abs(x * Math.cos(turn) - z * Math.sin(turn)) - width / 2;
      const along = Math.abs(x * Math.sin(turn) + z * Math.cos(turn)) - depth / 2;
      const crown = thing.kind === "resource" && height > 2 ? 0.8 : 0;
      const gap = Math.max(across, along, 0);
      const score = gap + Math.min(width * depth, 9) / 100 - (thing.slot ? 0.2 : 0);
      if (gap <= margin + crown && score < bestScore) [best, bestScore] = [thing, score];
    }
    return best;
  }

  /**
   * Whether it is a roof or a lintel, which the map looks through.
   * @param {Thing} thing
   */
  isOverhead({ kind, slot, position, size = [0, 0, 0] }) {
    return kind === "solid" && !slot && this.you !== undefined && position[1] - size[1] / 2 > this.you.position[1] + 2;
  }
}
