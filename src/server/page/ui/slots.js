// Slots, and dragging a stack from one to another with a mouse or a finger.

/** @import { Place } from "../game/slots.js" */
/** @import { World } from "../game/world.js" */
/** @import { Slot } from "../net/protocol.js" */
import { game } from "../app.js";
import { HOTBAR_SLOTS, drop, move, moveAcross, select, stackAt } from "../game/slots.js";
import { Store } from "../store.js";
import { classes, html, useStores } from "./html.js";
import { Bar, Picture } from "./parts.js";

/** @typedef {PointerEvent & { currentTarget: HTMLElement }} SlotEvent */

const DRAG_PIXELS = 8;
const WORN_QUALITY = 35;

/** What the player is doing with their slots. */
class Handling extends Store {
  /** The player's slot whose details show. @type {number | undefined} */
  chosen;
  /** Whether the next slot that is clicked takes the chosen stack. */
  isMoving = false;
  /** Whether a click moves one item to or from a container, and not the stack. */
  movesOne = false;
  /** @type {{ place: Place, from: [number, number], at?: [number, number] } | undefined} */
  drag;
  /** A drag ends in a click, which must do nothing. */
  hasDragged = false;

  /** @param {number | undefined} slot */
  choose(slot, isMoving = false) {
    this.chosen = slot;
    this.isMoving = isMoving;
    this.changed();
  }

  toggleMovingOne() {
    this.movesOne = !this.movesOne;
    this.changed();
  }
}

export const handling = new Handling();

/**
 * What a slot looks like.
 * @param {{ world: World, stack: Slot | undefined }} props
 */
export function Stack({ world, stack }) {
  if (!stack) return null;
  const asset = world.info.items[stack.asset];
  const { count, quality, water_type: water, fuel } = stack;
  const colour = quality < WORN_QUALITY ? "var(--bad)" : "var(--warn)";
  const amount = count > 1 ? count : fuel;
  return html`
    <${Picture} asset=${asset} />
    ${Boolean(amount) && html`<b>${amount}</b>`}
    ${water !== "empty" && html`<span class="water ${water}" />`}
    ${quality < 100 && html`<${Bar} share=${quality / 100} colour=${colour} />`}
  `;
}

/**
 * A stack in words, for screen readers and tooltips.
 * @param {World} world
 * @param {Slot | undefined} stack
 */
export function stackText(world, stack) {
  if (!stack) return "Empty slot";
  const name = world.nameOf(stack);
  if (world.info.items[stack.asset].uses?.includes("refill"))
    return `${name} (${stack.water_type})`;
  if (stack.fuel) return `${name} (${stack.fuel} fuel)`;
  return stack.count > 1 ? `${name} ×${stack.count}` : name;
}

/** @param {{ world: World, slot: number, side?: Place["side"] }} props */
export function SlotButton({ world, slot, side = "own" }) {
  useStores(handling);
  const place = { side, slot };
  const stack = stackAt(world, place);
  const isOwn = side === "own";
  const { chosen, drag } = handling;
  const state = classes(
    stack && "filled",
    isOwn && slot === world.you?.selected && "held",
    isOwn && slot === chosen && "chosen",
    drag?.at && drag.place.side === side && drag.place.slot === slot && "dragged",
  );
  return html`<button
    type="button"
    class="slot ${state}"
    data-side=${side}
    data-slot=${slot}
    title=${stack && stackText(world, stack)}
    aria-label=${stackText(world, stack)}
    onClick=${(/** @type {MouseEvent} */ event) => click(event, place)}
    onPointerDown=${(/** @type {SlotEvent} */ event) => grab(event, stack && place)}
    onPointerMove=${carry}
    onPointerUp=${putDown}
    onPointerCancel=${endDrag}
    onKeyDown=${moveFocus}
  >
    ${isOwn && slot < HOTBAR_SLOTS && html`<small>${slot + 1}</small>`}
    <${Stack} world=${world} stack=${stack} />
  </button>`;
}

/** The picture that goes with the pointer during a drag. */
export function Dragged() {
  useStores(handling);
  const { drag } = handling;
  if (!drag?.at || !game.world) return null;
  const style = { left: `${drag.at[0]}px`, top: `${drag.at[1]}px` };
  return html`<div id="dragged" class="slot" style=${style}>
    <${Stack} world=${game.world} stack=${stackAt(game.world, drag.place)} />
  </div>`;
}

/**
 * @param {MouseEvent} event
 * @param {Place} place
 */
function click(event, place) {
  const { chosen, isMoving, movesOne, hasDragged } = handling;
  handling.hasDragged = false;
  if (hasDragged) return;
  if (game.sheet !== "backpack") return select(game, place.slot);
  if (game.world?.you?.opened) {
    return void moveAcross(game, place, movesOne || event.shiftKey ? 1 : undefined);
  }
  if (isMoving && chosen !== undefined) move(game, { side: "own", slot: chosen }, place);
  handling.choose(place.slot);
}

/**
 * @param {SlotEvent} event
 * @param {Place | undefined} place none for an empty slot
 */
function grab({ currentTarget, pointerId, clientX, clientY }, place) {
  handling.hasDragged = false;
  if (!place) return;
  currentTarget.setPointerCapture(pointerId);
  handling.drag = { place, from: [clientX, clientY] };
}

/** @param {SlotEvent} event */
function carry({ clientX, clientY }) {
  const { drag } = handling;
  if (!drag) return;
  if (drag.at || Math.hypot(clientX - drag.from[0], clientY - drag.from[1]) > DRAG_PIXELS) {
    drag.at = [clientX, clientY];
    handling.changed();
  }
}

/** @param {SlotEvent} event */
function putDown({ clientX, clientY }) {
  const { drag } = handling;
  endDrag();
  if (!drag?.at) return;
  handling.hasDragged = true;
  const under = document.elementFromPoint(clientX, clientY);
  const { side, slot } = under instanceof HTMLElement ? under.dataset : {};
  if (side === "own" || side === "opened") move(game, drag.place, { side, slot: Number(slot) });
  else if (under?.id === "map" && drag.place.side === "own") void drop(game, drag.place.slot);
}

function endDrag() {
  handling.drag = undefined;
  handling.changed();
}

/**
 * The arrow keys go from slot to slot, in rows of eight.
 * @param {KeyboardEvent & { currentTarget: HTMLElement }} event
 */
function moveFocus(event) {
  handling.hasDragged = false;
  const row = HOTBAR_SLOTS;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row }[event.key];
  if (!step) return;
  event.preventDefault();
  const slots = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("button.slot")]);
  slots[slots.indexOf(event.currentTarget) + step]?.focus();
}
