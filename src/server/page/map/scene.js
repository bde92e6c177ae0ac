// One frame of the map.

/** @import { World } from "../game/world.js" */
/** @import { Asset, MapInfo, Marker, Thing, Vec } from "../net/protocol.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Pen } from "./pen.js" */
import { radians } from "../game/geometry.js";
import * as built from "./built.js";
import { Effects, drawWeather } from "./effects.js";
import { Ground } from "./ground.js";
import { drawBounds, drawMarker, drawNames, drawSigns } from "./landmarks.js";
import { paintNode, paintResource } from "./nature.js";
import { at, box, ring } from "./pen.js";
import { People } from "./people.js";
import { paintVolume } from "./zones.js";

/** @typedef {{ asset: Asset, position: Vec, yaw: number, fits: boolean }} Ghost */

/**
 * What the page adds to the server's world.
 * @typedef {{ players: Thing[], markers: Iterable<Marker>, target?: Thing, ghost?: Ghost }} Extras
 */

/** With more of a kind than this in view, or below this many pixels to the metre, each is a dot. */
const MAX_DETAILED = 1200;
const MIN_DETAILED_SCALE = 3;
const MIN_SIGN_SCALE = 14;
const RETRY_MS = 2000;

/**
 * In the order that they are drawn.
 * @type {Record<string, (pen: Pen, thing: Thing, world: World) => void>}
 */
const PAINTERS = {
  volume: paintVolume,
  vehicle: built.paintVehicle,
  solid: built.paintSolid,
  water_object: built.paintWell,
  barricade: built.paintPiece,
  node: paintNode,
  resource: paintResource,
  drop: built.paintDrop,
};

/** The colour of each kind that can be a dot. @type {Record<string, (thing: Thing) => string>} */
const DOTS = {
  resource: ({ health }) => (health === 0 ? "#a58658" : "#2c5a35cc"),
  barricade: () => "#e6c08a",
  drop: () => "#fff6d6",
};

export class Scene {
  people = new People();
  effects = new Effects();
  /** @type {Ground | undefined} */
  ground;
  #mapText = "";
  #camera;
  #wake;

  /**
   * @param {Camera} camera
   * @param {() => void} wake asks for a frame
   */
  constructor(camera, wake) {
    this.#camera = camera;
    this.#wake = wake;
  }

  /** @param {MapInfo} map */
  useMap(map) {
    if (JSON.stringify(map) === this.#mapText) return;
    this.#mapText = JSON.stringify(map);
    this.ground = new Ground(map);
    this.#load(this.ground);
  }

  /**
   * @param {Pen} pen
   * @param {World} world
   * @param {Extras} extras
   * @returns {boolean} whether something in it is still moving
   */
  draw(pen, world, { players, markers, target, ghost }) {
    const camera = this.#camera;
    this.ground?.draw(pen, camera, world.regions);
    for (const spawn of world.info.map.spawns) this.#drawSpawn(pen, world, spawn);
    const byKind = this.#visibleThings(world);
    for (const [kind, things] of byKind) this.#drawKind(pen, world, kind, things);

    drawBounds(pen, camera, world.info.map);
    // A map is for reading, so from afar there is no night.
    const isRaining = camera.scale >= MIN_DETAILED_SCALE && drawWeather(pen, camera, world);
    for (const piece of byKind.get("barricade") ?? []) {
      if (piece.on) at(pen, camera, piece.position, () => built.paintGlow(pen, piece, world));
    }
    if (ghost) {
      const { asset, position, yaw, fits } = ghost;
      at(pen, camera, position, () => built.paintGhost(pen, asset, yaw, fits));
    } else if (target && (target.kind !== "solid" || target.slot)) {
      at(pen, camera, target.position, () => paintOutline(pen, target, world));
    }
    if (camera.scale >= MIN_SIGN_SCALE) drawSigns(pen, camera, byKind.get("barricade") ?? []);
    const areas = byKind.get("volume")?.filter((one) => extent(one, world) * camera.scale > 30);
    drawNames(pen, camera, areas ?? [], "italic 600 12px");
    drawNames(pen, camera, world.info.map.locations ?? [], "700 13px");
    for (const marker of markers) drawMarker(pen, camera, marker, world.you?.position);
    this.people.draw(pen, camera, world, players);
    this.effects.draw(pen, camera);
    return isRaining || this.effects.isMoving || this.people.isMoving;
  }

  /** @param {Ground} ground */
  #load(ground) {
    ground.load(this.#wake).catch(() => {
      if (ground === this.ground) setTimeout(() => this.#load(ground), RETRY_MS);
    });
  }

  /** @param {World} world */
  #visibleThings(world) {
    /** @type {Map<string, Thing[]>} */
    const byKind = new Map(Object.keys(PAINTERS).map((kind) => [kind, []]));
    for (const thing of world.things.values()) {
      if (this.#camera.sees(thing.position, extent(thing, world))) {
        byKind.get(thing.kind)?.push(thing);
      }
    }
    return byKind;
  }

  /**
   * @param {Pen} pen
   * @param {World} world
   * @param {string} kind
   * @param {Thing[]} things
   */
  #drawKind(pen, world, kind, things) {
    const camera = this.#camera;
    const isCrowded = things.length > MAX_DETAILED || camera.scale < MIN_DETAILED_SCALE;
    const side = Math.max(1, (kind === "resource" ? 2.4 : 1) * camera.scale);
    for (const thing of things) {
      if (isCrowded && DOTS[kind]) {
        const [left, top] = camera.toScreen(thing.position[0], thing.position[2]);
        pen.fillStyle = DOTS[kind](thing);
        pen.fillRect(left - side / 2, top - side / 2, side, side);
      } else {
        at(pen, camera, thing.position, () => PAINTERS[kind](pen, thing, world));
      }
    }
  }

  /**
   * Nothing can be built near a spawn point, which matters only to a player who holds a piece.
   * @param {Pen} pen
   * @param {World} world
   * @param {Vec} spawn
   */
  #drawSpawn(pen, world, spawn) {
    if (!world.holds("place")) return;
    at(pen, this.#camera, spawn, () => {
      pen.setLineDash([0.6, 0.6]);
      ring(pen, "#ffffff90", world.info.rules.spawn_radius);
    });
  }
}

/**
 * How far from its position a thing may draw.
 * @param {Thing} thing
 * @param {World} world
 */
function extent(thing, world) {
  if (thing.size) return Math.max(thing.radius ?? 0, Math.hypot(...thing.size));
  const hasReach = ["claim", "safezone"].includes(world.buildOf(thing));
  if (hasReach) return world.info.rules.claim_radius;
  return Math.max(8, (thing.on && world.assetOf(thing)?.barricade?.wire_range) || 0);
}

/**
 * @param {Pen} pen
 * @param {Thing} thing
 * @param {World} world
 */
function paintOutline(pen, thing, world) {
  const [width, height, depth] = world.sizeOf(thing);
  if (thing.rotation) {
    pen.rotate(radians(thing.rotation[1]));
    box(pen, "#0000", [width + 0.4, height, depth + 0.4], "#ffffffdd", 0.2);
  } else {
    ring(pen, "#ffffffdd", width / 2 + 0.4);
  }
}
