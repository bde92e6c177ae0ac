// Everything that lies over the map.

import { game, session } from "../app.js";
import { ChatBox } from "./chat.js";
import { Death } from "./death.js";
import { Dock } from "./dock.js";
import { classes, html, useStores } from "./html.js";
import { Ended, Join } from "./join.js";
import { ModMenu } from "./menu.js";
import { Dialog } from "./parts.js";
import { Sheet } from "./sheet.js";
import { SignEditor } from "./sign.js";
import { Dragged } from "./slots.js";
import { Target } from "./target.js";
import { BackToMe, FirstSteps, HudLines, LinkBanner, TopBar } from "./top.js";

export function Overlay() {
  useStores(game, session);
  const { world } = game;
  if (session.screen === "form") return html`<${Join} />`;
  if (session.screen === "ended") return html`<${Ended} />`;
  const isPlaying = world?.you !== undefined;
  return html`<div class=${classes("layout", game.sheet && "with-sheet")} onMouseDown=${keepFocus}>
    <${TopBar} />
    <div id="notes">
      <${LinkBanner} />
      <${BackToMe} />
      <${HudLines} />
      ${isPlaying && !game.sheet && html`<${FirstSteps} />`}
    </div>
    ${session.name && html`<${ChatBox} />`}
    ${game.sheet && html`<${Sheet} />`}
    ${isPlaying && html`<${Dock} world=${world} />`}
    <${Target} />
    ${world?.isDead && !game.sheet && html`<${Death} />`}
    ${game.sign && html`<${SignEditor} sign=${game.sign} />`}
    ${game.menu && html`<${ModMenu} key=${game.menu.serial} menu=${game.menu} />`}
    ${game.question && html`<${Confirm} />`}
    <${Dragged} />
  </div>`;
}

/**
 * A clicked button does not take the focus, so that Enter still opens the chat.
 * @param {MouseEvent} event
 */
function keepFocus(event) {
  const isButton = event.target instanceof Element && event.target.closest("button");
  if (isButton) event.preventDefault();
}

function Confirm() {
  const { question } = game;
  if (!question) return null;
  const close = () => game.ask(undefined);
  const agree = () => {
    close();
    question.agreed();
  };
  return html`<${Dialog} title=${`${question.yes}?`} close=${close}>
    <p>${question.text}</p>
    <div class="buttons">
      <button type="button" onClick=${close}>Cancel</button>
      <button type="button" class="danger" onClick=${agree}>${question.yes}</button>
    </div>
  <//>`;
}
