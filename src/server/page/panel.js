// The operator's panel: tick times, mods, the hook trace, the log and a console.

/** @import { Connection } from "./connection.js" */
/** @import { ModStatus, Status, Trace } from "./protocol.js" */
import { addLines, byId, fittedPen, lineEntry, make } from "./dom.js";

const PLOTTED_TICKS = 400;
const TICK_MS = 20;

/** @param {ModStatus} mod */
function modRows({ name, state, problem, calls, time_ms: time, memory, faults }) {
  const figures = [String(calls), `${time.toFixed(1)} ms`, `${Math.round(memory / 1024)} KiB`].map((text) =>
    make("td", "", text),
  );
  const row = make(
    "tr",
    "",
    make("td", "", name),
    make("td", state, state),
    ...figures,
    make("td", faults ? "error" : "faint", String(faults)),
  );
  return problem ? [row, make("tr", "", Object.assign(make("td", "error", problem), { colSpan: 6 }))] : [row];
}

/** @param {Trace} trace */
function traceLine({ hook, by, place, subject, edits, cancelled, fault }) {
  const deeds = edits.map(({ field, from, to }) => `${field} ${from} → ${to}`);
  if (cancelled !== null) deeds.push(cancelled ? `cancelled (${cancelled})` : "cancelled");
  if (fault !== null) deeds.push(`fault (${fault})`);
  const deed = make("span", fault !== null ? "error" : cancelled !== null ? "warn" : "", deeds.join(", "));
  return make("li", "", deed, " by ", make("b", "", by), make("span", "faint", `${hook} · ${subject} · ${place}`));
}

export class Panel {
  /** @type {number[]} */
  #ticks = [];

  /** @param {Connection} connection */
  constructor(connection) {
    byId("toggle-panel").addEventListener("click", () => byId("panel").toggleAttribute("hidden"));
    lineEntry("console", async (text) => {
      if (!text) return;
      const { output, message } = await connection.ask({ type: "command", text });
      byId("log").scrollTop = byId("log").scrollHeight;
      addLines(byId("log"), [make("li", "command", `> ${text}`), make("li", "output", output ?? message ?? "")]);
    });
  }

  /** @param {boolean} isOperator */
  reset(isOperator) {
    byId("panel").hidden = byId("toggle-panel").hidden = !isOperator;
    byId("log").replaceChildren();
  }

  /** @param {Status} status */
  update({ log, traces, tick_ms: ticks, mods }) {
    addLines(
      byId("log"),
      log.map(({ level, source, text }) => make("li", level, make("span", "faint", `${source}: `), text)),
    );
    addLines(byId("trace"), traces.map(traceLine));
    // Those with a problem come first, so that a broken save is never scrolled out of sight.
    if (mods)
      byId("mods").replaceChildren(...mods.sort((a, b) => Number(!a.problem) - Number(!b.problem)).flatMap(modRows));
    this.#ticks = [...this.#ticks, ...ticks].slice(-PLOTTED_TICKS);
    if (this.#ticks.length > 0) this.#plot();
  }

  #plot() {
    const canvas = /** @type {HTMLCanvasElement} */ (byId("plot"));
    const [pen, width, height] = [fittedPen(canvas), canvas.clientWidth, canvas.clientHeight];
    const sorted = [...this.#ticks].sort((a, b) => a - b);
    const [median, most] = [sorted[sorted.length >> 1], sorted[sorted.length - 1]];
    byId("tick-figures").textContent = `median ${median.toFixed(2)} ms · most ${most.toFixed(2)} ms · of ${TICK_MS} ms`;
    pen.clearRect(0, 0, width, height);
    const step = width / PLOTTED_TICKS;
    this.#ticks.forEach((work, place) => {
      const length = Math.max(1, (work / Math.max(most, 0.5)) * height);
      pen.fillStyle = work > TICK_MS ? "#ff8577" : work > TICK_MS / 2 ? "#f2c263" : "#a5dc7a";
      pen.fillRect(width - (this.#ticks.length - place) * step, height - length, step, length);
    });
  }
}
