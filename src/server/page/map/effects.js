// What shows for a moment where something has happened, and the weather.

/** @import { World } from "../game/world.js" */
/** @import { GameEvent, Vec } from "../net/protocol.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Pen } from "./pen.js" */
import { hueOf } from "../art/palette.js";
import { clamp } from "../game/geometry.js";
import { at, disc, label, ring } from "./pen.js";

const EFFECT_MS = 1000;
const MAX_EFFECTS = 200;
const SHOWN_EVENTS = ["hit", "explosion", "effect", "felled", "revived"];
const RAINDROPS = 120;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Effects {
  /** @type {{ event: GameEvent & { position: Vec }, at: number }[]} */
  #all = [];

  get isMoving() {
    return this.#all.length > 0;
  }

  /** @param {GameEvent} event */
  add(event) {
    if (!SHOWN_EVENTS.includes(event.event) || !("position" in event)) return;
    this.#all = [...this.#all.slice(-MAX_EFFECTS), { event, at: performance.now() }];
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   */
  draw(pen, camera) {
    const now = performance.now();
    this.#all = this.#all.filter(({ event, at }) => {
      return now - at < EFFECT_MS && camera.sees(event.position, 30);
    });
    for (const { event, at: began } of this.#all) {
      const age = (now - began) / EFFECT_MS;
      pen.globalAlpha = Math.min(1, 2 - 2 * age);
      at(pen, camera, event.position, () => paintEffect(pen, event, age));
      if (event.event === "hit") {
        const [left, top] = camera.toScreen(event.position[0], event.position[2]);
        label(pen, `−${event.damage}`, [left, top - 22 - age * 30], "800 18px", "#ffe08a");
      }
    }
    pen.globalAlpha = 1;
  }
}

/**
 * @param {Pen} pen
 * @param {GameEvent} event
 * @param {number} age from 0 to 1
 */
function paintEffect(pen, event, age) {
  if (event.event === "explosion") {
    disc(pen, "#ff9d3a77", event.radius * Math.min(1, age * 5));
    sparks(pen, "#ffd866", event.radius * age);
  } else if (event.event === "hit") {
    if (age < 0.4) sparks(pen, "#f4e2b8", 0.4 + age * 2);
  } else {
    const colour = event.event === "effect" ? `hsl(${hueOf(event.name)} 90% 75%)` : "#f4ffd0";
    ring(pen, colour, 0.8 + age * 1.5);
    sparks(pen, colour, 1 + age * 2);
  }
}

/**
 * @param {Pen} pen
 * @param {string} colour
 * @param {number} spread
 */
function sparks(pen, colour, spread) {
  for (let spark = 0; spark < 7; spark++) {
    disc(pen, colour, 0.08, Math.cos(spark * 0.9) * spread, Math.sin(spark * 0.9) * spread);
  }
}

/**
 * How much of the night's colour lies over the map, in steps, so that dusk needs few frames.
 * @param {World} world
 */
export function darkness({ hour, raining }) {
  const night = clamp((Math.abs(hour - 13) - 6) / 2.5, 0, 1);
  return Math.round(night * 55 + (raining ? 12 : 0)) / 100;
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {World} world
 * @returns {boolean} whether it needs another frame
 */
export function drawWeather(pen, { width, height }, world) {
  pen.fillStyle = `rgb(10 18 48 / ${darkness(world)})`;
  if (darkness(world) > 0) pen.fillRect(0, 0, width, height);
  if (!world.raining) return false;
  const fall = calm.matches ? 0 : performance.now() * 0.7;
  pen.fillStyle = "#cfe6ff55";
  for (let drop = 0; drop < RAINDROPS; drop++) {
    pen.fillRect((drop * 613.7) % width, (drop * 397.3 + fall) % height, 1, 12);
  }
  return !calm.matches;
}
