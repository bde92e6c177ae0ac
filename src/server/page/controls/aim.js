// What the player points at with a mouse, or has picked by a tap or a right click.

/** @import { Action, Spot } from "../game/actions.js" */
/** @import { Description } from "../game/describe.js" */
/** @import { World } from "../game/world.js" */
/** @import { Camera } from "../map/camera.js" */
/** @import { Ground } from "../map/ground.js" */
/** @import { Ghost } from "../map/scene.js" */
/** @import { Connection } from "../net/connection.js" */
/** @import { Handle, Result, Vec } from "../net/protocol.js" */
import { actionsAt } from "../game/actions.js";
import { describe } from "../game/describe.js";
import { Store } from "../store.js";

/** @typedef {Spot & { description: Description | undefined, actions: Action[] }} Sight */

/**
 * A spot whose card stays open. A right click's card is `beside` the pointer.
 * @typedef {{ point: Vec, thing: Handle | undefined, beside?: [number, number] }} Pin
 */

const MOUSE_MARGIN_PIXELS = 7;
const FINGER_MARGIN_PIXELS = 20;
const BETWEEN_PREVIEWS_MS = 90;
const BETWEEN_GAZES_MS = 300;
const TURN_DEGREES = 45;

export class Aim extends Store {
  /** Where the mouse is over the map, in pixels. @type {[number, number] | undefined} */
  pointer;
  /** @type {Pin | undefined} */
  pin;
  /** @type {Sight | undefined} */
  sight;
  /** Where the held piece would go. @type {Ghost | undefined} */
  ghost;
  #turn = 0;
  /** @type {{ world: World, ground: Ground } | undefined} */
  #seen;
  /** The server's last word on the held piece. @type {Result | undefined} */
  #preview;
  #previewed = "";
  #isPreviewing = false;
  #shown = "";
  /** The last point that was pointed at. @type {Vec | undefined} */
  #gaze;
  #gazeTimer = 0;
  #camera;
  #connection;

  /**
   * @param {Camera} camera
   * @param {Connection} connection
   */
  constructor(camera, connection) {
    super();
    this.#camera = camera;
    this.#connection = connection;
  }

  /** @param {[number, number] | undefined} pointer */
  point(pointer) {
    this.pointer = pointer;
    this.#look();
    this.#gazeAt(this.#spotAt(pointer));
  }

  /**
   * @param {[number, number]} place in pixels
   * @param {boolean} isTouch
   */
  pinAt(place, isTouch) {
    const spot = this.#spotAt(place, isTouch ? FINGER_MARGIN_PIXELS : MOUSE_MARGIN_PIXELS);
    this.pin = spot && {
      point: spot.point,
      thing: spot.thing,
      beside: isTouch ? undefined : place,
    };
    this.#look();
    this.#gazeAt(spot);
  }

  /** Turns the player towards what they last pointed at, which mods read as `facing`. */
  tellGaze() {
    clearTimeout(this.#gazeTimer);
    const world = this.#seen?.world;
    if (!this.#gaze || !world?.you || world.isDead) return;
    this.#connection.send({ type: "request", action: "look", point: this.#gaze });
  }

  unpin() {
    this.pin = undefined;
    this.#look();
  }

  turnPiece() {
    this.#turn = (this.#turn + TURN_DEGREES) % 360;
    this.#look();
  }

  /** Has the next look ask again where the held piece would go, since the world has changed. */
  forgetPreview() {
    this.#previewed = "";
  }

  /**
   * @param {World} world
   * @param {Ground} ground
   */
  refresh(world, ground) {
    this.#seen = { world, ground };
    this.#look();
  }

  /**
   * The server is told once the pointer rests.
   * @param {Spot | undefined} spot
   */
  #gazeAt(spot) {
    if (!spot) return;
    this.#gaze = spot.thing ? this.#seen?.world.shapeOf(spot.thing).position : spot.point;
    clearTimeout(this.#gazeTimer);
    this.#gazeTimer = setTimeout(() => this.tellGaze(), BETWEEN_GAZES_MS);
  }

  #look() {
    const world = this.#seen?.world;
    const spot = this.pin ? this.#pinnedSpot(this.pin) : this.#spotAt(this.pointer);
    this.sight = undefined;
    this.ghost = undefined;
    if (world && spot) {
      const actions = actionsAt(world, spot, this.#turn);
      const description = describe(world, spot);
      const placing = actions.find(({ action }) => action === "place");
      if (placing) this.#judge(world, placing, spot);
      else this.#preview = undefined;
      if (description || actions.length > 0) this.sight = { ...spot, description, actions };
    }
    if (!this.sight) this.pin = undefined;
    const shown = JSON.stringify([this.sight, this.ghost, this.pin, this.sight && this.pointer]);
    if (shown !== this.#shown) {
      this.#shown = shown;
      this.changed();
    }
  }

  /**
   * @param {[number, number] | undefined} place
   * @returns {Spot | undefined}
   */
  #spotAt(place, marginPixels = MOUSE_MARGIN_PIXELS) {
    if (!place || !this.#seen || this.#camera.showsWholeMap) return undefined;
    const { world, ground } = this.#seen;
    const [x, z] = this.#camera.toWorld(...place);
    // Over a slow link the terrain comes late, and until then the ground is taken to be level.
    const height = ground.hasTerrain ? ground.heightAt(x, z) : (world.you?.position[1] ?? 0);
    /** @type {Vec} */
    const point = [x, height, z];
    const thing = world.thingAt(point, Math.min(1, marginPixels / this.#camera.scale));
    return { point, thing, water: world.waterAt(point) };
  }

  /**
   * @param {Pin} pin
   * @returns {Spot | undefined} nothing once its thing has gone
   */
  #pinnedSpot({ point, thing: handle }) {
    const world = this.#seen?.world;
    const thing = handle && world?.find(handle);
    const isGone = handle && (!thing || (thing.kind === "resource" && thing.health === 0));
    return world && !isGone ? { point, thing, water: world.waterAt(point) } : undefined;
  }

  /**
   * Shows the server's last verdict on building there, and asks for a new one.
   * @param {World} world
   * @param {Action} placing
   * @param {Spot} spot
   */
  #judge(world, placing, spot) {
    const { ok = true, message, position = spot.point, rotation } = this.#preview ?? {};
    const asset = world.heldAsset;
    if (!ok) placing.problem = message;
    this.ghost = asset && { asset, position, yaw: rotation?.[1] ?? this.#turn, fits: ok };
    void this.#askPreview(placing);
  }

  /** @param {Action} placing */
  async #askPreview({ fields }) {
    if (this.#isPreviewing || JSON.stringify(fields) === this.#previewed) return;
    this.#previewed = JSON.stringify(fields);
    this.#isPreviewing = true;
    this.#preview = await this.#connection.ask({ type: "preview", ...fields });
    this.#look();
    await new Promise((resolve) => setTimeout(resolve, BETWEEN_PREVIEWS_MS));
    this.#isPreviewing = false;
    this.#look();
  }
}

/**
 * Which action each button does. Several `others` make a menu.
 * @param {Action[]} actions
 */
export function byButton(actions) {
  const click = actions.find(({ byClick }) => byClick);
  const use = actions.find(({ byUse }) => byUse);
  const rest = actions.filter((action) => action !== click && !action.isLongShot);
  const others = rest.length === 0 && use ? [use] : rest;
  return { click, use, others };
}
