// This page's copy of the part of the world that it is told about.

/** @import { Asset, Handle, Slot, Thing, Update } from "../net/protocol.js" */
/** @import { MapInfo, Vec, WorldMessage, You } from "../net/protocol.js" */
/** @import { Shape } from "./geometry.js" */
import { covers, flatDistance, gapTo } from "./geometry.js";

export const REGION_METRES = 128;
const REGION_OFFSET = 4096;
/** These kinds have their position at their foot, and the others at their centre. */
const STANDING_KINDS = ["resource", "node", "player", "water_object"];

/** @param {number} coordinate */
export const regionIndex = (coordinate) => Math.floor((coordinate + REGION_OFFSET) / REGION_METRES);
/** @param {number} index */
export const regionStart = (index) => index * REGION_METRES - REGION_OFFSET;
/** @param {Vec} position */
export const regionOf = (position) => `${regionIndex(position[0])},${regionIndex(position[2])}`;
/** @param {Handle} handle */
const keyOf = ({ kind, id }) => `${kind} ${id}`;

/**
 * The height of the sea, or minus infinity where there is none.
 * @param {MapInfo} map
 * @param {number} x
 * @param {number} z
 */
export function seaLevelAt({ sea_level: level, sea_reach: reach }, x, z) {
  const isBeyond = Math.max(Math.abs(x), Math.abs(z)) > (reach ?? Infinity);
  return level === null || isBeyond ? -Infinity : level;
}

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
    for (const region of update.left) this.regions.delete(region.join());
    if (update.left.length > 0) this.#forgetDistantThings();
    for (const region of update.entered) this.regions.add(region.join());
    for (const handle of update.gone) this.things.delete(keyOf(handle));
    for (const thing of update.things) this.things.set(keyOf(thing), thing);
    this.you = update.you ?? this.you;
    this.hour = update.time_of_day;
    this.raining = update.raining;
  }

  /** @param {Handle} handle */
  find(handle) {
    return this.things.get(keyOf(handle));
  }

  /**
   * The things whose outline comes within some metres of a point.
   * @param {Vec} point
   * @param {number} metres
   */
  near(point, metres) {
    const found = [];
    for (const thing of this.things.values()) {
      const [width, , depth] = this.sizeOf(thing);
      const isFar = flatDistance(thing.position, point) > metres + width + depth;
      if (!isFar && gapTo(this.shapeOf(thing), point) <= metres) found.push(thing);
    }
    return found;
  }

  /**
   * @param {Thing} thing
   * @returns {Asset | undefined}
   */
  assetOf({ kind, asset }) {
    if (asset === undefined) return undefined;
    if (kind === "resource") return this.info.resources[asset];
    return kind === "node" ? this.info.nodes[asset] : this.info.items[asset];
  }

  /**
   * A piece's build type; empty for other things.
   * @param {Thing | undefined} thing
   */
  buildOf(thing) {
    return (thing?.kind === "barricade" && this.assetOf(thing)?.barricade?.build) || "";
  }

  /**
   * @param {Thing} thing
   * @returns {Vec}
   */
  sizeOf(thing) {
    if (thing.kind === "drop") return [0.6, 0.3, 0.6];
    const asset = this.assetOf(thing);
    return thing.size ?? asset?.size ?? asset?.barricade?.size ?? [0.8, 2, 0.8];
  }

  /**
   * @param {Thing} thing
   * @returns {Shape}
   */
  shapeOf(thing) {
    const size = this.sizeOf(thing);
    const [x, y, z] = thing.position;
    const lift = STANDING_KINDS.includes(thing.kind) ? size[1] / 2 : 0;
    const isRound = thing.kind === "resource" || thing.kind === "player";
    const radius = thing.radius ?? (isRound ? size[0] / 2 : undefined);
    return { position: [x, y + lift, z], size, yaw: thing.rotation?.[1] ?? 0, radius };
  }

  /** @param {number | null | undefined} number */
  slot(number) {
    return this.you?.slots.find(({ slot }) => slot === number);
  }

  /** The stack in the player's hand. */
  get held() {
    return this.slot(this.you?.selected);
  }

  get heldAsset() {
    return this.held && this.info.items[this.held.asset];
  }

  /**
   * Whether the held item has a use.
   * @param {string} use
   */
  holds(use) {
    return this.heldAsset?.uses?.includes(use) ?? false;
  }

  get isDead() {
    return this.you?.vitals.health === 0;
  }

  /** @param {Slot} stack */
  nameOf(stack) {
    return stack.label ?? this.info.items[stack.asset].display_name;
  }

  /**
   * Whether a piece belongs to this player or their group.
   * @param {Thing} piece
   */
  isMine({ owner, group }) {
    if (!this.you) return false;
    return owner === this.you.account || (Boolean(group) && group === this.you.group);
  }

  /**
   * Whether it is a roof or a lintel, which the map looks through.
   * @param {Thing} thing
   */
  isOverhead({ kind, slot, position, size = [0, 0, 0] }) {
    if (kind !== "solid" || slot || !this.you) return false;
    return position[1] - size[1] / 2 > this.you.position[1] + 2;
  }

  /**
   * The thing at a point. The smallest wins, so that a drop under a tree can be reached.
   * @param {Vec} point
   * @param {number} margin in metres
   * @returns {Thing | undefined}
   */
  thingAt(point, margin) {
    const CROWN_METRES = 0.8;
    let best;
    let bestScore = Infinity;
    for (const thing of this.near(point, margin + CROWN_METRES)) {
      if (!this.#canPointAt(thing)) continue;
      const shape = this.shapeOf(thing);
      const [width, height, depth] = shape.size;
      const crown = thing.kind === "resource" && height > 2 ? CROWN_METRES : 0;
      const gap = gapTo(shape, point);
      const score = gap + Math.min(width * depth, 9) / 100 - this.#preference(thing);
      if (gap <= margin + crown && score < bestScore) {
        best = thing;
        bestScore = score;
      }
    }
    return best;
  }

  /**
   * The volumes over a point, at any height.
   * @param {Vec} point
   */
  volumesAt(point) {
    const volumes = this.near(point, 0.01).filter(({ kind }) => kind === "volume");
    return volumes.filter((volume) => covers(this.shapeOf(volume), point));
  }

  /**
   * The type of the open water over a point of the ground, if there is any.
   * @param {Vec} point
   */
  waterAt(point) {
    for (const volume of this.volumesAt(point)) {
      const isAboveGround = volume.position[1] + this.sizeOf(volume)[1] / 2 > point[1];
      if (volume.volume === "water" && isAboveGround) return volume.water_type;
    }
    return point[1] < seaLevelAt(this.info.map, point[0], point[2]) ? "salty" : undefined;
  }

  /** @param {Thing} thing */
  #canPointAt(thing) {
    const isSelf = thing.kind === "player" && thing.id === this.player;
    const isStump = thing.kind === "resource" && thing.health === 0;
    return !isSelf && !isStump && thing.kind !== "volume" && !this.isOverhead(thing);
  }

  /**
   * A thin piece lies inside its slot, and the slot inside its wall, so each gets a head start.
   * @param {Thing} thing
   * @returns {number} metres
   */
  #preference(thing) {
    if (thing.kind !== "solid") return 0;
    return thing.slot ? -0.5 : -0.7;
  }

  #forgetDistantThings() {
    for (const [key, { kind, position }] of this.things) {
      if (kind !== "volume" && !this.regions.has(regionOf(position))) this.things.delete(key);
    }
  }
}
