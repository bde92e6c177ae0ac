// An open container, above the player's backpack.

/** @import { World } from "../game/world.js" */
/** @import { Opened } from "../net/protocol.js" */
import { game } from "../app.js";
import { moveAcross, range } from "../game/slots.js";
import { BackpackSlots } from "./backpack.js";
import { html, useStores } from "./html.js";
import { SlotButton, handling } from "./slots.js";

/** @param {{ world: World, opened: Opened }} props */
export function Container({ world, opened }) {
  useStores(handling);
  // A container that has shrunk keeps the stacks past its end until they are taken.
  const beyond = opened.slots.map(({ slot }) => slot).filter((slot) => slot >= opened.size);
  const slots = [...range(0, opened.size), ...beyond].map(
    (slot) => html`<${SlotButton} world=${world} side="opened" slot=${slot} />`,
  );
  async function takeAll() {
    for (const { slot } of opened.slots) {
      if (!(await moveAcross(game, { side: "opened", slot }))) break;
    }
  }
  return html`
    <div class="body">
      <div id="container" class="slots" role="group" aria-label=${opened.title}>${slots}</div>
      <h3 class="faint">Your backpack</h3>
      <${BackpackSlots} world=${world} />
    </div>
    <footer>
      <p class="faint">Pick or drag a stack to move it.</p>
      <button type="button" aria-pressed=${handling.movesOne} onClick=${() => handling.toggleMovingOne()}>
        One by one
      </button>
      <button type="button" disabled=${opened.slots.length === 0} onClick=${takeAll}>Take all</button>
    </footer>
  `;
}
