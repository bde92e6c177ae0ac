// Doing what the player has chosen: warning them, walking there, and going on while they hold.

/** @import { Action, Spot } from "../game/actions.js" */
/** @import { Game } from "../game/game.js" */
/** @import { Walker } from "../game/walker.js" */
/** @import { World } from "../game/world.js" */
/** @import { Vec } from "../net/protocol.js" */
/** @import { Sight } from "./aim.js" */
import { PICK_UP_METRES, heldAction, thingActions } from "../game/actions.js";
import { flatDistance, gapTo, heightGap } from "../game/geometry.js";
import { Store } from "../store.js";

/**
 * An action that is not over yet.
 * @typedef {object} Errand
 * @property {Action} action
 * @property {Spot | undefined} spot
 * @property {boolean} isHeld whether its button is still down
 * @property {boolean} isDone whether the server has taken it once
 * @property {number} sendAt
 * @property {number} nearest how near the walk has come
 * @property {number} nearedAt when it last came nearer
 */

const EYE_METRES = 1.75;
/** A walk ends this far inside an action's reach. */
const SPARE_METRES = 0.2;
const STUCK_MS = 700;
const RETRY_MS = 120;
const MAX_PICKED_UP = 20;

export class Hands extends Store {
  /** @type {Errand | undefined} */
  errand;
  #game;
  #walker;

  /**
   * @param {Game} game
   * @param {Walker} walker
   */
  constructor(game, walker) {
    super();
    this.#game = game;
    this.#walker = walker;
  }

  /**
   * @param {Action} action
   * @param {Spot} [spot]
   */
  begin(action, spot, isHeld = false) {
    if (action.warning) {
      const agreed = () => this.begin({ ...action, warning: undefined }, spot);
      return this.#game.ask({ text: action.warning, yes: action.label, agreed });
    }
    if (action.action === "write") return this.#game.writeOn(spot?.thing);
    const walk = { nearest: Infinity, nearedAt: performance.now() };
    this.errand = { action, spot, isHeld, isDone: false, sendAt: 0, ...walk };
    this.changed();
  }

  /** The button has come up. What it began still happens once. */
  release() {
    if (this.errand?.isDone) this.stop();
    else if (this.errand) this.errand.isHeld = false;
  }

  stop() {
    this.errand = undefined;
  }

  /** Eats, drinks or applies the held item. */
  useHeld() {
    const { world, toasts } = this.#game;
    const action = world && heldAction(world);
    if (action) this.begin(action);
    else toasts.note("Hold something to eat, drink or use first.");
  }

  /**
   * Uses what is pointed at, or else picks up what lies near, or else uses the nearest thing.
   * @param {Sight | undefined} sight
   */
  use(sight) {
    const { world, toasts } = this.#game;
    const position = this.#walker.position;
    if (!world?.you || !position) return;
    if (world.you.vehicle !== null) return this.begin({ label: "Stand up", action: "stand" });
    const pointed = sight?.actions.find(({ byUse }) => byUse);
    if (pointed && pointed.action !== "pick_up") return this.begin(pointed, sight);

    const near = world.near(position, PICK_UP_METRES - 1);
    const drops = near.filter(({ kind }) => kind === "drop").slice(0, MAX_PICKED_UP);
    void this.#walker.flush(world);
    for (const { id } of drops) void this.#game.request("pick_up", { drop: id });
    if (drops.length > 0) return;
    const aimed = pointed ?? sight?.actions.find(({ isLongShot }) => isLongShot);
    if (aimed) return this.begin(aimed, sight);

    near.sort((a, b) => flatDistance(a.position, position) - flatDistance(b.position, position));
    for (const thing of near) {
      const action = thingActions(world, thing).find(({ byUse }) => byUse);
      if (action) return this.begin(action, { thing, point: thing.position, water: undefined });
    }
    toasts.note("There is nothing near to pick up or use.");
  }

  /**
   * Takes the errand a step further.
   * @param {World} world
   * @returns {[number, number] | undefined} which way to walk, while the target is out of reach
   */
  step(world) {
    const { errand } = this;
    if (!errand) return undefined;
    const heading = this.#heading(world, errand);
    if (!heading && performance.now() >= errand.sendAt) void this.#send(world, errand);
    return heading;
  }

  /**
   * @param {World} world
   * @param {Errand} errand
   * @returns {[number, number] | undefined}
   */
  #heading(world, errand) {
    const { action, spot } = errand;
    const from = this.#walker.position;
    if (!action.reach || action.problem || !spot || !from) return undefined;
    const gap = distanceTo(world, spot, from);
    if (gap <= action.reach - SPARE_METRES) return undefined;
    if (gap < errand.nearest - 0.05) {
      errand.nearest = gap;
      errand.nearedAt = performance.now();
    }
    // A player who is stuck tries from where they are, and the server says why it fails.
    if (performance.now() - errand.nearedAt > STUCK_MS) return undefined;
    const to = placeOf(world, spot);
    const length = flatDistance(from, to) || 1;
    return [(to[0] - from[0]) / length, (to[2] - from[2]) / length];
  }

  /**
   * @param {World} world
   * @param {Errand} errand
   */
  async #send(world, errand) {
    const { action, fields, repeats } = errand.action;
    const thing = errand.spot?.thing && world.find(errand.spot.thing);
    const isSpent = !thing || thing.health === 0 || thing.remaining === 0;
    if (errand.isDone && isSpent) return this.stop();
    errand.sendAt = Infinity;
    void this.#walker.flush(world);
    const { ok, code } = await this.#game.request(action, fields);
    if (ok && errand.action.done) this.#game.toasts.note(errand.action.done);
    errand.isDone ||= ok;
    errand.sendAt = performance.now() + RETRY_MS;
    const goesOn = ok ? repeats && errand.isHeld : code === "busy";
    if (!goesOn && this.errand === errand) this.stop();
  }
}

/**
 * @param {World} world
 * @param {Spot} spot
 * @returns {Vec}
 */
function placeOf(world, { thing, point }) {
  return thing ? (world.find(thing) ?? thing).position : point;
}

/**
 * From the eye to the nearest part of a thing, as the server measures reach.
 * @param {World} world
 * @param {Spot} spot
 * @param {Vec} feet
 */
function distanceTo(world, { thing, point }, feet) {
  if (!thing) return flatDistance(point, feet);
  const shape = world.shapeOf(world.find(thing) ?? thing);
  return Math.hypot(gapTo(shape, feet), heightGap(shape, feet[1] + EYE_METRES));
}
