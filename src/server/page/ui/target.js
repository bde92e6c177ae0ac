// What is pointed at: a tip that follows the mouse, or a card with a button for each action.

/** @import { Sight } from "../controls/aim.js" */
/** @import { Action } from "../game/actions.js" */
/** @import { Description } from "../game/describe.js" */
import { aim, camera, hands } from "../app.js";
import { byButton } from "../controls/aim.js";
import { classes, html, useStores } from "./html.js";
import { Bar, GlyphButton, Picture, useFocus } from "./parts.js";

const GAP_PIXELS = 18;
/** Nearer than this to the right or the bottom, a tip goes on the pointer's other side. */
const ROOM_PIXELS = 280;

export function Target() {
  useStores(aim);
  const { sight, pin, pointer } = aim;
  if (sight && pin) return html`<${Card} sight=${sight} beside=${pin.beside} />`;
  if (sight && pointer) return html`<${Tip} sight=${sight} pointer=${pointer} />`;
  return null;
}

/** @param {{ sight: Sight, pointer: [number, number] }} props */
function Tip({ sight, pointer }) {
  const { click, use, others } = byButton(sight.actions);
  const isMenu = others.length > 1;
  const showsRight = others.length > 0 && (isMenu || others[0] !== use);
  const otherLabels = others.map(({ label }) => label).join(", ");
  return html`<div id="tip" class="glass" role="tooltip" style=${besidePointer(pointer)}>
    <${Summary} description=${sight.description} />
    ${click && html`<${Hint} button=${use === click ? "Click or E" : "Click"} action=${click} />`}
    ${use && use !== click && html`<${Hint} button="E" action=${use} />`}
    ${showsRight && html`<p class="hint"><kbd>Right click</kbd> ${otherLabels}</p>`}
  </div>`;
}

/** @param {{ button: string, action: Action }} props */
function Hint({ button, action }) {
  if (action.problem) return html`<p class="bad">${action.problem}</p>`;
  return html`<p class="hint"><kbd>${button}</kbd> ${action.label}</p>`;
}

/** @param {{ sight: Sight, beside: [number, number] | undefined }} props */
function Card({ sight, beside }) {
  const focus = useFocus();
  const problems = new Set(sight.actions.map(({ problem }) => problem).filter(Boolean));
  const buttons = sight.actions.map(
    (action) => html`<${ActionButton} key=${action.label} action=${action} sight=${sight} />`,
  );
  return html`<section
    id="target"
    class=${classes("glass", beside && "floating")}
    style=${beside && besidePointer(beside)}
    aria-label="Actions"
    tabindex="-1"
    ref=${focus}
  >
    <${Summary} description=${sight.description ?? { title: "Ground", facts: [] }} />
    ${[...problems].map((problem) => html`<p class="bad">${problem}</p>`)}
    <div class="buttons">${buttons}</div>
    <div class="corner"><${GlyphButton} glyph="close" label="Close" onClick=${() => aim.unpin()} /></div>
  </section>`;
}

/**
 * An action that repeats goes on for as long as a finger stays on its button.
 * @param {{ action: Action, sight: Sight }} props
 */
function ActionButton({ action, sight }) {
  const holds = action.repeats && !aim.pin?.beside;
  /** @param {MouseEvent} event */
  function click({ detail }) {
    const isByKeyboard = detail === 0;
    if (!holds || isByKeyboard) hands.begin(action, sight);
    if (aim.pin?.beside || action.action === "place") aim.unpin();
  }
  return html`<button
    type="button"
    class=${classes(action.byClick && !action.problem && "primary", (action.problem || action.isLongShot) && "doubtful")}
    onClick=${click}
    onPointerDown=${() => holds && hands.begin(action, sight, true)}
    onPointerUp=${() => hands.release()}
    onPointerLeave=${() => hands.release()}
    onContextMenu=${(/** @type {Event} */ event) => event.preventDefault()}
  >
    ${action.label}
  </button>`;
}

/** @param {{ description: Description | undefined }} props */
function Summary({ description }) {
  if (!description) return null;
  const { title, item, health, facts } = description;
  return html`
    <h3>
      ${item && html`<${Picture} asset=${item} />`}
      ${title}
      ${health && html`<small> ${health[0]}/${health[1]}</small>`}
    </h3>
    ${health && html`<${Bar} share=${health[0] / (health[1] || 1)} />`}
    ${facts.map((fact) => html`<p class="faint">${fact}</p>`)}
  `;
}

/** @param {[number, number]} pointer */
function besidePointer([left, top]) {
  const goesLeft = left > camera.width - ROOM_PIXELS && left > ROOM_PIXELS;
  const goesUp = top > camera.height - ROOM_PIXELS && top > ROOM_PIXELS;
  return {
    left: `${left + (goesLeft ? -GAP_PIXELS : GAP_PIXELS)}px`,
    top: `${top + (goesUp ? -GAP_PIXELS : GAP_PIXELS)}px`,
    translate: `${goesLeft ? "-100%" : "0"} ${goesUp ? "-100%" : "0"}`,
  };
}
