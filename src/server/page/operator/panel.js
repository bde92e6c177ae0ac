// The operator's panel: how the server is doing, and a tab for each job.

/** @import { Tab } from "./operator.js" */
import { operator, session } from "../app.js";
import { fittedPen } from "../map/pen.js";
import { classes, html, useLayoutEffect, useRef, useStores } from "../ui/html.js";
import { Glyph, GlyphButton, Tabs } from "../ui/parts.js";
import { Console } from "./console.js";
import { Mods, isTroubled } from "./mods.js";
import { PLOTTED_TICKS } from "./operator.js";
import { Players } from "./players.js";
import { Traces } from "./traces.js";

const TICK_MS = 20;
const TABS = { players: Players, mods: Mods, console: Console, trace: Traces };

export function Panel() {
  useStores(operator, session);
  if (!session.isOperator || !operator.isOpen) return null;
  const isGone = session.link === "lost" || session.link === "stopped";
  const cause =
    session.link === "stopped" ? "The server has stopped." : "The server is out of reach.";
  // Tabs that do not show stay as they are, with their filters and unsaved settings.
  const tabs = Object.entries(TABS).map(
    ([id, Body]) => html`<div class="tab" role="tabpanel" hidden=${id !== operator.tab}>
      <${Body} isShown=${id === operator.tab} isGone=${isGone} />
    </div>`,
  );
  return html`<aside id="panel" class=${classes(isGone && "gone")} aria-label="Operator">
    <header>
      <img src="icon.svg" alt="" />
      <h1>Operator</h1>
      <${Ticks} isGone=${isGone} />
      <${GlyphButton} glyph="close" label="Close the panel" onClick=${() => operator.show(false)} />
    </header>
    ${
      isGone &&
      html`<p id="gone" class="notice bad" role="alert">
      <${Glyph} name="warning" />${cause} This is the last that it said. Reconnecting…
    </p>`
    }
    <${PanelTabs} />
    ${tabs}
  </aside>`;
}

function PanelTabs() {
  useStores(operator.roster, operator.mods);
  const troubled = operator.mods.all.filter(isTroubled).length;
  const tabs = [
    ["players", html`Players <span class="count">${operator.roster.players.length}</span>`],
    ["mods", html`Mods ${troubled > 0 && html`<span class="count alarm">${troubled}</span>`}`],
    ["console", "Console"],
    ["trace", "Trace"],
  ];
  const choose = (/** @type {Tab} */ tab) => operator.choose(tab);
  return html`<${Tabs} label="Panel" tabs=${tabs} current=${operator.tab} choose=${choose} />`;
}

/** @param {{ isGone: boolean }} props */
function Ticks({ isGone }) {
  useStores(operator.ticks);
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const { work } = operator.ticks;
  const sorted = [...work].sort((a, b) => a - b);
  const median = sorted[sorted.length >> 1] ?? 0;
  const most = sorted.at(-1) ?? 0;
  useLayoutEffect(() => void (canvas.current && plot(canvas.current, work, most)), [work]);
  return html`<div id="ticks" title=${`The work of each tick, of its ${TICK_MS} ms`}>
    <canvas ref=${canvas} aria-hidden="true" />
    ${
      isGone
        ? html`<p class="bad">No ticks</p>`
        : html`<p><b>${median.toFixed(2)} ms</b> a tick<br />at most ${most.toFixed(1)} ms</p>`
    }
  </div>`;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {number[]} work
 * @param {number} most
 */
function plot(canvas, work, most) {
  const pen = fittedPen(canvas);
  const { clientWidth: width, clientHeight: height } = canvas;
  const step = width / PLOTTED_TICKS;
  pen.clearRect(0, 0, width, height);
  for (const [place, milliseconds] of work.entries()) {
    const length = Math.max(1, (milliseconds / Math.max(most, 1)) * height);
    pen.fillStyle = "#a5dc7a";
    if (milliseconds > TICK_MS / 2) pen.fillStyle = "#f2c263";
    if (milliseconds > TICK_MS) pen.fillStyle = "#ff8577";
    pen.fillRect(width - (work.length - place) * step, height - length, Math.max(1, step), length);
  }
}
