// The keyboard and the mouse.

/** @import { Camera } from "./camera.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Ground } from "./ground.js" */
/** @import { Hud } from "./hud.js" */
/** @import { Intent } from "./intent.js" */
/** @import { Result, Thing, Vec } from "./protocol.js" */
/** @import { Own } from "./scene.js" */
/** @import { World } from "./world.js" */
import { byId } from "./dom.js";
import { describe, primary, secondary } from "./intent.js";
import { Walker } from "./walker.js";
import { flatDistance } from "./world.js";

const DRAG_PIXELS = 6;
const BETWEEN_PREVIEWS_MS = 90;
const BETWEEN_SWINGS_MS = 250;
const PICK_UP_METRES = 3.5;
const MAX_PICKED_UP = 20;

export class Input {
  /** @type {Set<string>} */
  #keys = new Set();
  /** @type {[number, number] | undefined} */
  #pointer;
  /** @type {{ from: [number, number], button: number, isDrag: boolean, actedAt: number } | undefined} */
  #press;
  /** What each button would do now. @type {(Intent | undefined)[]} */
  #intents = [];
  /** @type {Result | undefined} */
  #preview;
  #previewAt = 0;
  #turn = 0;
  /** @type {{ world: World, ground: Ground } | undefined} */
  #seen;
  #walker;
  #camera;
  #connection;
  #hud;

  /**
   * @param {Camera} camera
   * @param {Connection} connection
   * @param {Hud} hud
   */
  constructor(camera, connection, hud) {
    this.#camera = camera;
    this.#connection = connection;
    this.#hud = hud;
    this.#walker = new Walker(connection);
    const map = byId("map");
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", ({ code }) => this.#keys.delete(code));
    addEventListener("blur", () => this.#keys.clear());
    map.addEventListener("contextmenu", (event) => event.preventDefault());
    map.addEventListener("pointerleave", () => (this.#pointer = undefined));
    map.addEventListener("pointermove", (event) => this.#pointerMove(event));
    map.addEventListener("pointerdown", ({ offsetX, offsetY, button, pointerId }) => {
      map.setPointerCapture(pointerId);
      this.#pointer = [offsetX, offsetY];
      this.#press = { from: this.#pointer, button, isDrag: false, actedAt: performance.now() };
    });
    map.addEventListener("pointerup", () => {
      if (this.#press && !this.#press.isDrag) this.#act(this.#press.button);
      this.#press = undefined;
    });
    map.addEventListener("wheel", ({ deltaY, offsetX, offsetY }) => camera.zoom(1.0015 ** -deltaY, offsetX, offsetY), {
      passive: true,
    });
  }

  /**
   * Walks, and works out what the pointer is on.
   * @param {World} world
   * @param {Ground} ground
   * @param {number} seconds since the last frame
   * @returns {Own}
   */
  step(world, ground, seconds) {
    this.#seen = { world, ground };
    /** @param {string[]} codes */
    const down = (...codes) => Number(codes.some((code) => this.#keys.has(code)));
    const [east, north] = [
      down("KeyD", "ArrowRight") - down("KeyA", "ArrowLeft"),
      down("KeyW", "ArrowUp") - down("KeyS", "ArrowDown"),
    ];
    this.#walker.step(world, east, north, seconds);
    const position = world.you && this.#walker.position;
    if (position && (east || north)) this.#camera.follows = true;
    if (position && this.#camera.follows) [this.#camera.x, , this.#camera.z] = position;

    const target = this.#look();
    const [intent, press, now] = [this.#intents[0], this.#press, performance.now()];
    if (press?.button === 0 && !press.isDrag && intent?.action === "hit" && now - press.actedAt > BETWEEN_SWINGS_MS) {
      press.actedAt = now;
      this.#act(0);
    }
    if (intent?.action === "place" && this.#pointer)
      return { position, ghost: this.#ghost(world, intent, this.#pointer) };
    const hints = this.#intents.flatMap((one, button) =>
      one ? `${button ? "Right click" : "Click"}: ${one.label}` : [],
    );
    this.#hud.tip(target && [describe(world, target), ...hints].join("\n"), this.#pointer, false);
    return { position, target };
  }

  /** @returns {Thing | undefined} */
  #look() {
    this.#intents = [];
    if (!this.#pointer || !this.#seen) return undefined;
    const [{ world, ground }, [x, z]] = [this.#seen, this.#camera.toWorld(...this.#pointer)];
    /** @type {Vec} */
    const point = [x, ground.heightAt(x, z), z];
    const target = world.thingAt(point, Math.min(1, 6 / this.#camera.scale));
    if (world.you) this.#intents = [primary(world, target, point, this.#turn), undefined, secondary(world, target)];
    return target;
  }

  /**
   * @param {World} world
   * @param {Intent} intent
   * @param {[number, number]} pointer
   */
  #ghost(world, intent, pointer) {
    if (performance.now() - this.#previewAt > BETWEEN_PREVIEWS_MS) {
      this.#previewAt = performance.now();
      void this.#connection.ask({ type: "preview", ...intent.fields }).then((result) => (this.#preview = result));
    }
    const [x, z] = this.#camera.toWorld(...pointer);
    const {
      ok = false,
      message = "Click: build",
      position = /** @type {Vec} */ ([x, 0, z]),
      rotation,
    } = this.#preview ?? {};
    this.#hud.tip(message, pointer, !ok);
    return { ok, position, rotation, size: world.held()?.barricade?.size ?? /** @type {Vec} */ ([1, 1, 1]) };
  }

  /** @param {number} button */
  #act(button) {
    this.#look();
    const intent = this.#intents[button];
    void this.#walker.flush();
    if (intent) void this.#connection.request(intent.action, intent.fields);
  }

  /** @param {PointerEvent} event */
  #pointerMove({ offsetX, offsetY }) {
    const [press, before] = [this.#press, this.#pointer];
    this.#pointer = [offsetX, offsetY];
    if (!press || !before) return;
    press.isDrag ||= Math.hypot(offsetX - press.from[0], offsetY - press.from[1]) > DRAG_PIXELS;
    if (press.isDrag) this.#camera.pan(offsetX - before[0], offsetY - before[1]);
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const { code, target, ctrlKey, metaKey, altKey, repeat } = event;
    const world = this.#seen?.world;
    if (target instanceof HTMLInputElement || ctrlKey || metaKey || altKey || repeat) return;
    this.#keys.add(code);
    if (!world?.you) return;
    const [you, held] = [world.you, world.held()];
    /** @type {Connection["request"]} */
    const request = (action, fields) => this.#connection.request(action, fields);
    if (/^Digit[1-8]$/.test(code)) this.#hud.select(Number(code.slice(-1)) - 1);
    else if (code === "KeyF") void request(held?.uses?.includes("refill") ? "drink" : "consume");
    else if (code === "KeyQ" && held) void request("drop", { slot: held.slot, count: 1 });
    else if (code === "KeyR" && you.vitals.health === 0) void request("respawn");
    else if (code === "KeyR") this.#turn = (this.#turn + 45) % 360;
    else if (code === "KeyC") this.#camera.follows = true;
    else if (code === "KeyI") byId("backpack").toggleAttribute("hidden");
    else if (code === "KeyE") {
      const near = [...world.things.values()].filter(
        ({ kind, position }) => kind === "drop" && flatDistance(position, you.position) < PICK_UP_METRES,
      );
      for (const { id } of near.slice(0, MAX_PICKED_UP)) void request("pick_up", { drop: id });
    } else if (event.key === "/" || (event.key === "Enter" && target === document.body)) {
      if (event.key === "Enter") event.preventDefault();
      this.#keys.clear();
      this.#hud.chatInput.focus();
    }
  }
}
