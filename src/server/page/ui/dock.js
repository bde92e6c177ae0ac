// The bottom of the screen: notes, progress, the held item, vitals and the hotbar.

/** @import { World } from "../game/world.js" */
/** @import { You } from "../net/protocol.js" */
import { aim, game, hands } from "../app.js";
import { heldAction } from "../game/actions.js";
import { HOTBAR_SLOTS, range } from "../game/slots.js";
import { capitalised } from "../game/words.js";
import { html, useStores } from "./html.js";
import { Bar, Glyph, Picture } from "./parts.js";
import { SlotButton } from "./slots.js";
import { Stick } from "./stick.js";

const LOW_VITAL = 25;
const VITALS = /** @type {const} */ ([
  ["health", "Health", "#ff8577"],
  ["food", "Food", "#f2c263"],
  ["water", "Water", "#6fc0f0"],
  ["virus", "Immunity", "#a5dc7a"],
  ["stamina", "Stamina", "#d9c8ff"],
]);

/** What a timed action is called while it goes on. @type {Record<string, string>} */
const DOINGS = {
  place: "Building",
  harvest: "Harvesting",
  aid: "Giving aid",
  consume: "Using",
  drink: "Drinking",
  refill: "Filling",
  pour: "Pouring",
  fuel: "Moving fuel",
  fertilize: "Fertilising",
  detonate: "Detonating",
};

/** @param {{ world: World & { you: You } }} props */
export function Dock({ world }) {
  return html`
    <${Stick} />
    <div id="feedback"><${Toasts} /><${Progress} /></div>
    <section id="dock">
      <${InHand} world=${world} />
      <div class="glass">
        <${Vitals} you=${world.you} />
        <div id="hotbar" class="slots" role="group" aria-label="Hotbar">
          ${range(0, HOTBAR_SLOTS).map((slot) => html`<${SlotButton} world=${world} slot=${slot} />`)}
        </div>
      </div>
    </section>
  `;
}

function Toasts() {
  useStores(game.toasts);
  const toasts = game.toasts.all.map(
    ({ kind, text, amount, asset }) => html`<li key=${kind + text} class="glass ${kind}">
      ${asset && html`<${Picture} asset=${asset} />`}
      ${kind === "gain" ? `+${amount} ${text}` : text}
    </li>`,
  );
  return html`<ul id="toasts" aria-live="polite">${toasts}</ul>`;
}

function Progress() {
  useStores(game);
  if (!game.progress) return null;
  const { name, seconds, began } = game.progress;
  return html`<div id="progress" class="glass" key=${began} style=${{ "--time": `${seconds}s` }}>
    <i /><span>${DOINGS[name] ?? capitalised(name)}</span>
  </div>`;
}

/** @param {{ world: World & { you: You } }} props */
function InHand({ world }) {
  const { held, you } = world;
  const action = heldAction(world);
  const stand = () => hands.use(undefined);
  return html`<div id="in-hand">
    ${you.vitals.bleeding && html`<b class="glass bad">Bleeding</b>`}
    ${you.vitals.broken && html`<b class="glass bad">Broken leg</b>`}
    ${held && html`<span class="glass">${world.nameOf(held)}</span>`}
    ${
      action &&
      html`<button type="button" onClick=${() => hands.useHeld()}>${action.label} <kbd>F</kbd></button>`
    }
    ${
      world.holds("place") &&
      html`<button type="button" onClick=${() => aim.turnPiece()}>Turn <kbd>R</kbd></button>`
    }
    ${
      you.vehicle !== null &&
      html`<button type="button" class="primary" onClick=${stand}>Stand up <kbd>E</kbd></button>`
    }
  </div>`;
}

/** @param {{ you: You }} props */
export function Vitals({ you }) {
  const gauges = VITALS.map(([key, label, colour]) => {
    const value = you.vitals[key];
    return html`<div
      class=${value <= LOW_VITAL ? "low" : undefined}
      style=${{ color: colour }}
      title=${label}
      role="meter"
      aria-label=${label}
      aria-valuenow=${value}
    >
      <${Glyph} name=${key} /><b>${value}</b><${Bar} share=${value / 100} />
    </div>`;
  });
  return html`<div class="vitals">${gauges}<span class="faint">${you.xp} XP</span></div>`;
}
