// How players look and move on the map.

/** @import { World } from "../game/world.js" */
/** @import { Thing, Vec } from "../net/protocol.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Pen } from "./pen.js" */
import { playerColour } from "../art/palette.js";
import { drawPicture, pictureOf } from "../art/pictures.js";
import { flatDistance } from "../game/geometry.js";
import { SHADOW, at, disc, gauge, label } from "./pen.js";

/** @typedef {{ position: Vec, facing: number, swungAt: number }} Pose */

const SWING_MS = 280;
const GLIDES_PER_SECOND = 12;
/** A longer way than this was a teleport. */
const LONGEST_GLIDE_METRES = 20;
/** From afar, a player is a dot, as large as if the map had this many pixels to the metre. */
const SMALLEST_SCALE = 11;
const SKIN = "#f0c9a0";

export class People {
  /** Whether anybody is still gliding or swinging. */
  isMoving = false;
  /** How each player is drawn, on their way to where they are. @type {Map<number, Pose>} */
  #poses = new Map();

  /** @param {number} player */
  positionOf(player) {
    return this.#poses.get(player)?.position;
  }

  /** @param {number} player */
  swing(player) {
    const pose = this.#poses.get(player);
    if (pose) pose.swungAt = performance.now();
  }

  /**
   * @param {number} player
   * @param {Vec} point
   */
  face(player, point) {
    const pose = this.#poses.get(player);
    if (pose && flatDistance(pose.position, point) > 0.01) {
      pose.facing = Math.atan2(point[0] - pose.position[0], point[2] - pose.position[2]);
    }
  }

  /**
   * @param {Thing[]} players
   * @param {number | null} self who is put where they are at once, since the page walks them
   * @param {number} seconds since the last frame
   */
  move(players, self, seconds) {
    const now = performance.now();
    const poses = new Map();
    this.isMoving = false;
    for (const { id, position } of players) {
      this.face(id, position);
      const pose = this.#poses.get(id) ?? { position, facing: Math.PI, swungAt: -SWING_MS };
      const distance = flatDistance(pose.position, position);
      const glides = id !== self && distance > 0.02 && distance < LONGEST_GLIDE_METRES;
      const share = glides ? Math.min(1, seconds * GLIDES_PER_SECOND) : 1;
      const [x, , z] = pose.position;
      pose.position = [x + (position[0] - x) * share, position[1], z + (position[2] - z) * share];
      this.isMoving ||= glides || now - pose.swungAt < SWING_MS;
      poses.set(id, pose);
    }
    this.#poses = poses;
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   * @param {World} world
   * @param {Thing[]} players
   */
  draw(pen, camera, world, players) {
    const growth = Math.max(1, SMALLEST_SCALE / camera.scale);
    for (const player of players) {
      const pose = this.#poses.get(player.id);
      if (!pose || !camera.sees(pose.position, 2 * growth)) continue;
      at(pen, camera, pose.position, () => {
        pen.scale(growth, growth);
        if (growth > 1) paintDot(pen, player);
        else paintPlayer(pen, player, pose, world);
      });
      const [left, top] = camera.toScreen(pose.position[0], pose.position[2]);
      const above = top - 0.75 * camera.scale * growth - 5;
      label(pen, player.name ?? "", [left, above]);
      for (const [row, { text, color }] of (player.tags ?? []).entries()) {
        label(pen, `[${text}]`, [left, above - 14 - row * 12], "700 10px", color ?? undefined);
      }
    }
  }
}

/**
 * @param {Pen} pen
 * @param {Thing} player
 */
function paintDot(pen, { name = "" }) {
  disc(pen, "#ffffff", 0.65);
  disc(pen, playerColour(name), 0.48);
}

/**
 * @param {Pen} pen
 * @param {Thing} player
 * @param {Pose} pose
 * @param {World} world
 */
function paintPlayer(pen, { id, name = "", health = 100, held }, { facing, swungAt }, world) {
  const isDead = health === 0;
  const swing = Math.sin(Math.PI * Math.min(1, (performance.now() - swungAt) / SWING_MS));
  disc(pen, SHADOW, 0.55, 0.1, 0.14);
  pen.save();
  pen.rotate(facing - swing * 0.9);
  if (!isDead) {
    disc(pen, SKIN, 0.14, -0.38, -0.42);
    if (typeof held === "number") {
      pen.save();
      pen.translate(0.58, -0.72);
      drawPicture(pen, pictureOf(world.info.items[held]), 0.9);
      pen.restore();
    }
    disc(pen, SKIN, 0.14, 0.38, -0.42);
  }
  disc(pen, id === world.player ? "#ffffff" : "#20291f", 0.52);
  disc(pen, isDead ? "#777777" : playerColour(name), 0.45);
  disc(pen, isDead ? "#b5b5b5" : SKIN, 0.27, 0, -0.08);
  disc(pen, isDead ? "#555555" : "#5a3c26", 0.26, 0, 0.03);
  pen.restore();
  if (!isDead) gauge(pen, 0.7, health / 100);
}
