// One frame of the map.

/** @import { Camera } from "./camera.js" */
/** @import { Ground } from "./ground.js" */
/** @import { GameEvent, Thing, Vec } from "./protocol.js" */
/** @import { World } from "./world.js" */
/** @typedef {{ position: Vec, rotation: Vec | undefined, size: Vec, ok: boolean }} Ghost */
/** @typedef {{ position?: Vec, target?: Thing, ghost?: Ghost }} Own what this player's own input adds */
import { fittedPen } from "./dom.js";
import { PAINTERS, box, disc, leafColour } from "./shapes.js";

/** With more resources than this in view, or below this many pixels to the metre, each is a dot. */
const MAX_DETAILED = 1200;
const MIN_DETAILED_SCALE = 3;
const EFFECT_MS = 1100;

export class Scene {
  /** @type {{ event: GameEvent & { position: Vec }, at: number }[]} */
  #effects = [];
  /** Where other players are drawn, on their way to where they are. @type {Map<number, Vec>} */
  #gliding = new Map();
  #canvas;
  #camera;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   */
  constructor(canvas, camera) {
    this.#canvas = canvas;
    this.#camera = camera;
  }

  /** @param {GameEvent} event */
  show(event) {
    if ("position" in event && !document.hidden) this.#effects.push({ event, at: performance.now() });
  }

  /**
   * @param {World} world
   * @param {Ground} ground
   * @param {Own} own
   * @param {number} seconds since the last frame
   */
  draw(world, ground, own, seconds) {
    const [pen, camera] = [fittedPen(this.#canvas), this.#camera];
    ground.draw(pen, camera, world.regions);
    this.#drawGrid(pen);
    for (const spawn of world.info.map.spawns)
      this.#at(pen, spawn, () => this.#ring(pen, world.info.rules.spawn_radius, "#ffffff40", true));

    /** @type {Record<string, Thing[]>} */
    const byKind = Object.fromEntries(Object.keys(PAINTERS).map((kind) => [kind, []]));
    for (const thing of world.things.values()) {
      const margin = thing.size
        ? Math.hypot(...thing.size)
        : thing.kind === "barricade"
          ? world.info.rules.claim_radius
          : 4;
      if (camera.sees(thing.position[0], thing.position[2], margin)) byKind[thing.kind]?.push(thing);
    }
    byKind.player = this.#glide(byKind.player, world, own, seconds);
    for (const [kind, things] of Object.entries(byKind)) {
      if (kind === "resource" && (things.length > MAX_DETAILED || camera.scale < MIN_DETAILED_SCALE))
        this.#drawDots(pen, things);
      else for (const thing of things) this.#at(pen, thing.position, () => PAINTERS[kind](pen, thing, world));
    }
    this.#drawWeather(pen, world);

    const { target, ghost } = own;
    if (ghost)
      this.#at(pen, ghost.position, () =>
        box(pen, ghost.ok ? "#7dff6a88" : "#ff4a3a88", ghost.size, ghost.rotation, "#ffffff"),
      );
    else if (target && target.kind !== "solid")
      this.#at(pen, target.position, () => this.#ring(pen, world.sizeOf(target)[0] / 2 + 0.45, "#ffffffcc", false));
    for (const { name = "", position } of byKind.player)
      this.#label(pen, name, position, 0.75 * camera.scale + 4, "600 12px", "#ffffff");
    this.#drawEffects(pen);
  }

  /**
   * @param {Thing[]} players
   * @param {World} world
   * @param {Own} own
   * @param {number} seconds
   */
  #glide(players, world, own, seconds) {
    const share = Math.min(1, seconds * 12);
    const moved = players.map((player) => {
      const from = this.#gliding.get(player.id) ?? player.position;
      const eased = /** @type {Vec} */ (from.map((part, axis) => part + (player.position[axis] - part) * share));
      return { ...player, position: (player.id === world.player && own.position) || eased };
    });
    this.#gliding = new Map(moved.map(({ id, position }) => [id, position]));
    return moved;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Vec} position
   * @param {() => void} paint
   */
  #at(pen, position, paint) {
    pen.save();
    pen.translate(...this.#camera.toScreen(position[0], position[2]));
    pen.scale(this.#camera.scale, this.#camera.scale);
    pen.lineWidth = 1.25 / this.#camera.scale;
    paint();
    pen.restore();
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} radius
   * @param {string} colour
   * @param {boolean} isDashed
   */
  #ring(pen, radius, colour, isDashed) {
    if (isDashed) pen.setLineDash([0.6, 0.6]);
    disc(pen, "#0000", radius);
    pen.strokeStyle = colour;
    pen.stroke();
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {string} text
   * @param {Vec} position
   * @param {number} lift in pixels
   * @param {string} font
   * @param {string} colour
   */
  #label(pen, text, position, lift, font, colour) {
    const [left, top] = this.#camera.toScreen(position[0], position[2]);
    Object.assign(pen, {
      font: `${font} system-ui, sans-serif`,
      textAlign: "center",
      lineJoin: "round",
      lineWidth: 3,
      strokeStyle: "#111a15cc",
      fillStyle: colour,
    });
    pen.strokeText(text, left, top - lift);
    pen.fillText(text, left, top - lift);
  }

  /**
   * Faint lines every 8 m, so that walking shows on open ground.
   * @param {CanvasRenderingContext2D} pen
   */
  #drawGrid(pen) {
    const { scale, width, height } = this.#camera;
    if (scale < 6) return;
    const [[left, top], step] = [this.#camera.toScreen(0, 0), 8 * scale];
    pen.fillStyle = "#ffffff12";
    for (let x = left % step; x < width; x += step) pen.fillRect(x, 0, 1, height);
    for (let y = top % step; y < height; y += step) pen.fillRect(0, y, width, 1);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Thing[]} resources
   */
  #drawDots(pen, resources) {
    const side = Math.max(1, 2.4 * this.#camera.scale);
    let colour = "";
    for (const thing of resources) {
      const [left, top] = this.#camera.toScreen(thing.position[0], thing.position[2]);
      const own = this.#camera.scale < MIN_DETAILED_SCALE && thing.health !== 0 ? "#2c5a35" : leafColour(thing);
      if (own !== colour) pen.fillStyle = colour = own;
      pen.fillRect(left - side / 2, top - side / 2, side, side);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {World} world
   */
  #drawWeather(pen, world) {
    const { width, height } = this.#camera;
    const darkness = Math.max(0, Math.min(1, (Math.abs(world.hour - 13) - 6) / 2.5)) * 0.5 + (world.raining ? 0.12 : 0);
    pen.fillStyle = `rgb(10 18 48 / ${darkness})`;
    if (darkness > 0) pen.fillRect(0, 0, width, height);
    pen.fillStyle = "#cfe6ff55";
    for (let drop = 0; world.raining && drop < 120; drop++)
      pen.fillRect((drop * 613.7) % width, (drop * 397.3 + performance.now() * 0.7) % height, 1, 12);
  }

  /** @param {CanvasRenderingContext2D} pen */
  #drawEffects(pen) {
    const now = performance.now();
    this.#effects = this.#effects.filter(({ at }) => now - at < EFFECT_MS);
    for (const { event, at } of this.#effects) {
      const age = (now - at) / EFFECT_MS;
      pen.globalAlpha = Math.min(1, 2 - 2 * age);
      if (event.event === "hit")
        this.#label(pen, `−${event.damage}`, event.position, 22 + age * 30, "800 18px", "#ffe08a");
      else if (event.event === "explosion")
        this.#at(pen, event.position, () => disc(pen, "#ff9d3a77", event.radius * Math.min(1, age * 5)));
      else if (event.event !== "animation")
        this.#at(pen, event.position, () => this.#ring(pen, 1 + age * 2, "#f4ffd0", false));
      else if (age < 0.35) this.#at(pen, event.position, () => this.#ring(pen, 0.6 + age * 1.5, "#ffffffaa", false));
    }
    pen.globalAlpha = 1;
  }
}
