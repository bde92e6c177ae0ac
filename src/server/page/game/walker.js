// Walking. The page moves the player at once and tells the server, whose word is the last.

/** @import { Connection } from "../net/connection.js" */
/** @import { Thing, Vec } from "../net/protocol.js" */
/** @import { Shape } from "./geometry.js" */
/** @import { World } from "./world.js" */
import { clamp, covers, flatDistance, heightGap, nearestPoint } from "./geometry.js";

const BETWEEN_MOVES_MS = 66;
/** A little under the limit, so that uneven timing is not refused. */
const SPEED_SHARE = 0.92;
const BODY_METRES = 0.3;
/** The server steps onto anything lower, and stops at anything that reaches this height. */
const KNEE_METRES = 0.75;
const LONGEST_STEP_METRES = 0.1;
const BARRIER_KINDS = ["solid", "barricade", "vehicle"];
const DOORS = ["door", "gate", "hatch"];
/** How long an area that a mod has kept the player out of counts as a wall. */
const BARRED_MS = 4000;
/** More than the moves that can be on their way over a slow link. */
const TRAIL_LENGTH = 60;
const SAME_PLACE_METRES = 0.02;

export class Walker {
  /** Where the player is drawn. @type {Vec | undefined} */
  position;
  /** The last position that the server has taken or given. @type {Vec} */
  #agreed = [0, 0, 0];
  /** The positions lately sent. One from the server that is not among them is a teleport. */
  #trail = /** @type {Vec[]} */ ([]);
  /** Counts corrections, so that answers to older moves do not correct again. */
  #corrections = 0;
  /** After a refusal the player moves only once the server agrees, which cannot jitter. */
  #isWary = false;
  /** Where a wary player wants to go. @type {Vec | undefined} */
  #wish;
  /** Until when each volume is barred, by id. @type {Map<number, number>} */
  #barred = new Map();
  #sentAt = 0;
  #isUnsent = false;
  #connection;
  #moved;

  /**
   * @param {Connection} connection
   * @param {() => void} moved is called when an answer has changed the position
   */
  constructor(connection, moved) {
    this.#connection = connection;
    this.#moved = moved;
  }

  /** Whether there is walking that the server has yet to hear of. */
  get isBusy() {
    return this.#isUnsent;
  }

  reset() {
    this.position = undefined;
    this.#trail = [];
    this.#isUnsent = false;
  }

  /**
   * Takes the server's position, unless it only repeats one that the page has walked through.
   * @param {Vec} position
   */
  correct(position) {
    const step = this.#trail.findIndex((sent) => flatDistance(sent, position) < SAME_PLACE_METRES);
    if (this.position && step >= 0) {
      this.#trail.splice(0, step);
      this.position = [this.position[0], position[1], this.position[2]];
    } else {
      this.#agreed = position;
      this.#trail = [position];
      this.#goBack();
    }
  }

  /**
   * @param {World} world
   * @param {[number, number]} heading east and north; a length of 1 is full speed
   * @param {number} seconds since the last frame
   */
  step(world, heading, seconds) {
    const { you } = world;
    if (!you || !this.position || !this.#connection.isUp) return;
    const effort = Math.hypot(...heading);
    if (effort > 0 && !world.isDead && you.vehicle === null) {
      const speed = you.speed ?? world.info.rules.max_speed;
      const metres = speed * SPEED_SHARE * seconds * Math.min(1, effort);
      const from = this.#wish ?? this.position;
      const to = this.#slide(world, from, [heading[0] / effort, heading[1] / effort], metres);
      if (this.#isWary) this.#wish = to;
      else this.position = to;
      this.#isUnsent ||= flatDistance(from, to) > 0.001;
    }
    if (performance.now() - this.#sentAt >= BETWEEN_MOVES_MS) void this.flush(world);
  }

  /**
   * Tells the server of any walking that it has not heard of.
   * @param {World} world
   */
  async flush(world) {
    const position = this.#wish ?? this.position;
    if (!this.#isUnsent || !position) return;
    const corrections = this.#corrections;
    this.#sentAt = performance.now();
    this.#isUnsent = false;
    this.#wish = undefined;
    this.#trail = [...this.#trail.slice(-TRAIL_LENGTH), position];
    const { ok, code } = await this.#connection.request("move", { x: position[0], z: position[2] });
    if (ok) {
      this.#agreed = position;
      if (this.#isWary) this.#resume();
    } else if (corrections === this.#corrections) {
      if (code === "cancelled") this.#barVolumesAt(world, position);
      this.#isWary = true;
      this.#goBack();
      this.#moved();
    }
  }

  #resume() {
    this.#isWary = false;
    this.#goBack();
    this.#moved();
  }

  #goBack() {
    this.#corrections++;
    this.position = this.#agreed;
    this.#wish = undefined;
    this.#isUnsent = false;
  }

  /**
   * @param {World} world
   * @param {Vec} refused
   */
  #barVolumesAt(world, refused) {
    for (const volume of world.volumesAt(refused)) {
      const isInside = covers(world.shapeOf(volume), this.#agreed);
      if (!isInside) this.#barred.set(volume.id, performance.now() + BARRED_MS);
    }
  }

  /**
   * Walks in small steps, each turned aside by what it runs into, which slides along walls.
   * @param {World} world
   * @param {Vec} from
   * @param {[number, number]} direction of length 1
   * @param {number} metres
   * @returns {Vec}
   */
  #slide(world, from, [east, north], metres) {
    const near = world.near(from, metres + BODY_METRES);
    const barriers = near.filter((thing) => this.#blocks(world, thing, from));
    const shapes = barriers.map((thing) => world.shapeOf(thing));
    const { min, max } = world.info.map.bounds ?? world.info.map;
    const steps = Math.ceil(metres / LONGEST_STEP_METRES);
    let position = from;
    for (let step = 0; step < steps; step++) {
      /** @type {[number, number]} */
      let stride = [(east * metres) / steps, (north * metres) / steps];
      for (const shape of shapes) stride = deflect(stride, position, shape);
      const x = clamp(position[0] + stride[0], min[0], max[0]);
      const z = clamp(position[2] + stride[1], min[1], max[1]);
      position = [x, from[1], z];
    }
    return position;
  }

  /**
   * @param {World} world
   * @param {Thing} thing
   * @param {Vec} feet
   */
  #blocks(world, thing, feet) {
    const isBarred = thing.kind === "volume" && this.#barred.get(thing.id);
    if (isBarred && isBarred > performance.now()) return true;
    const isBarrier = BARRIER_KINDS.includes(thing.kind) || thing.block_players;
    if (!isBarrier || thing.slot || thing.open || thing.trap) return false;
    if (DOORS.includes(world.buildOf(thing)) && world.isMine(thing)) return false;
    return heightGap(world.shapeOf(thing), feet[1] + KNEE_METRES) === 0;
  }
}

/**
 * Takes from a stride the part that would run into a shape.
 * @param {[number, number]} stride east and north
 * @param {Vec} position
 * @param {Shape} shape
 * @returns {[number, number]}
 */
function deflect([east, north], position, shape) {
  const nearest = nearestPoint(shape, position);
  const gap = flatDistance(nearest, position);
  // Whoever is inside already, after a teleport say, is left for the server to judge.
  if (gap < 0.001) return [east, north];
  const towardsEast = (nearest[0] - position[0]) / gap;
  const towardsNorth = (nearest[2] - position[2]) / gap;
  const room = Math.max(0, gap - BODY_METRES);
  const excess = Math.max(0, east * towardsEast + north * towardsNorth - room);
  return [east - towardsEast * excess, north - towardsNorth * excess];
}
