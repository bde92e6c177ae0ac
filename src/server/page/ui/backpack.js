// The backpack, and what is known of the slot that is chosen.

/** @import { World } from "../game/world.js" */
/** @import { Slot } from "../net/protocol.js" */
import { game } from "../app.js";
import { ALL_SLOTS, FIRST_BACKPACK_SLOT, HOTBAR_SLOTS, drop, hold, range } from "../game/slots.js";
import { html, useEffect, useStores } from "./html.js";
import { Picture } from "./parts.js";
import { SlotButton, handling, stackText } from "./slots.js";

/** What each use of an item means. @type {Record<string, string>} */
const USES = {
  consume: "Hold it to use it on yourself.",
  aid: "It can aid another player.",
  hit: "Hold it to hit with it.",
  refill: "Hold it to fill it, or to drink.",
  place: "Hold it to build it.",
  repair: "Hold it to repair pieces.",
  fuel: "Hold it to move fuel to or from a generator, pump or tank.",
  fertilize: "Hold it to ripen a crop.",
  detonate: "Hold it to set off your charges.",
};

/** @param {{ world: World }} props */
export function Backpack({ world }) {
  useStores(handling);
  useEffect(() => () => handling.choose(undefined), []);
  const stack = world.slot(handling.chosen);
  return html`
    <div class="body"><${BackpackSlots} world=${world} /></div>
    <footer>
      ${
        stack
          ? html`<${Details} world=${world} stack=${stack} />`
          : html`<p class="faint">
            Drag a stack to another slot, or onto the map to drop it. Pick one to see what it does.
          </p>`
      }
    </footer>
  `;
}

/** @param {{ world: World }} props */
export function BackpackSlots({ world }) {
  /** @param {number} slot */
  const button = (slot) => html`<${SlotButton} world=${world} slot=${slot} />`;
  return html`
    <div id="backpack" class="slots" role="group" aria-label="Backpack slots">
      ${range(FIRST_BACKPACK_SLOT, ALL_SLOTS).map(button)}
    </div>
    <div id="equipment" class="slots" role="group" aria-label="Equipment">
      ${range(HOTBAR_SLOTS, FIRST_BACKPACK_SLOT).map(button)}
      <p class="faint"><b>Equipment.</b> A tool here harvests without being held.</p>
    </div>
  `;
}

/** @param {{ world: World, stack: Slot }} props */
function Details({ world, stack }) {
  const { slot, count, quality } = stack;
  const asset = world.info.items[stack.asset];
  const facts = (asset.uses ?? []).map((use) => USES[use]).filter(Boolean);
  if (facts.length === 0) facts.push("A material for crafting.");
  if (quality < 100) facts.unshift(`Quality ${quality}%.`);
  const { isMoving } = handling;
  return html`<div id="details">
    <${Picture} asset=${asset} />
    <div>
      <h3>${stackText(world, stack)}</h3>
      <p class="faint">${isMoving ? "Pick the slot that it should go to." : facts.join(" ")}</p>
    </div>
    <div class="buttons">
      <button type="button" onClick=${() => hold(game, slot)}>Hold</button>
      <button type="button" aria-pressed=${isMoving} onClick=${() => handling.choose(slot, !isMoving)}>
        Move
      </button>
      ${count > 1 && html`<button type="button" onClick=${() => drop(game, slot, 1)}>Drop one</button>`}
      <button type="button" onClick=${() => drop(game, slot)}>
        ${count > 1 ? "Drop all" : "Drop"}
      </button>
    </div>
  </div>`;
}
