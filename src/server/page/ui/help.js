// The menu: how to play, and the way out.

import { game, session } from "../app.js";
import { CopyButton } from "./copy.js";
import { html } from "./html.js";

const KEYS = [
  ["W A S D", "Walk"],
  ["Click", "Chop, hit, pick, fill or build; hold to go on"],
  ["Right-click", "Everything else that can be done with a thing"],
  ["E", "Use, open, or pick up what is near"],
  ["1–8", "Hold an item"],
  ["F", "Eat, drink or use the held item"],
  ["Q", "Drop one of it"],
  ["R", "Turn the held piece"],
  ["I B", "Backpack; crafting"],
  ["M", "Whole map"],
  ["Drag Wheel", "Look around and zoom; C comes back"],
  ["Enter", "Chat; /help lists the commands"],
];

const GESTURES = [
  ["Stick", "Walk"],
  ["Tap", "See what a thing is, and what can be done with it"],
  ["Hold", "Keep a finger on Chop or Hit to go on"],
  ["Hotbar", "Tap an item to hold it; with a piece, tap where it should go"],
  ["Drag Pinch", "Look around and zoom"],
];

export function Help() {
  function leave() {
    game.show(undefined);
    session.leave();
  }
  return html`
    <div class="body">
      <${Controls} kind="for-mouse" rows=${KEYS} />
      <${Controls} kind="for-touch" rows=${GESTURES} />
    </div>
    ${
      session.name &&
      html`<footer>
      <span class="faint">Playing as <b>${session.name}</b></span>
      <div class="buttons">
        ${session.token && html`<${CopyButton} text=${session.token} label="Copy my token" />`}
        <button type="button" class="danger" onClick=${leave}>Leave</button>
      </div>
    </footer>`
    }
  `;
}

/** @param {{ kind: string, rows: string[][] }} props */
function Controls({ kind, rows }) {
  const entries = rows.map(
    ([keys, meaning]) => html`
      <dt>${keys.split(" ").map((key) => html`<kbd>${key}</kbd>`)}</dt>
      <dd>${meaning}</dd>
    `,
  );
  return html`<dl class="controls ${kind}">${entries}</dl>`;
}
