// The Trace tab: which mod changed or cancelled what.

/** @import { Trace } from "./protocol.js" */
import { operator } from "../app.js";
import { matches } from "../game/words.js";
import { bound, html, useMemo, useState, useStores } from "../ui/html.js";
import { Search, useStickyEnd } from "../ui/parts.js";
import { Time } from "./parts.js";

/** @type {Record<string, (trace: Trace) => boolean>} */
const KINDS = {
  Everything: () => true,
  Edits: ({ edits }) => edits.length > 0,
  Cancels: ({ cancelled }) => cancelled !== null,
  Faults: ({ fault }) => fault !== null,
};

/** @param {{ isShown: boolean }} props */
export function Traces({ isShown }) {
  useStores(operator.traces);
  const [filter, setFilter] = useState("");
  const [kind, setKind] = useState("Everything");
  const [paused, setPaused] = useState(/** @type {typeof operator.traces.lines | null} */ (null));
  const lines = paused ?? operator.traces.lines;
  const list = useStickyEnd([lines, filter, kind, isShown]);
  /** @param {Trace} trace */
  const passes = (trace) =>
    KINDS[kind](trace) && matches(`${trace.by} ${deeds(trace)} ${whereabouts(trace)}`, filter);
  const rows = useMemo(
    () => (isShown ? lines.filter(passes).map(traceRow) : []),
    [lines, filter, kind, isShown],
  );
  return html`
    <div class="toolbar">
      <${Search} label="Filter the trace" value=${filter} set=${setFilter} />
      <select aria-label="Kinds" ...${bound(kind, setKind)}>
        ${Object.keys(KINDS).map((name) => html`<option>${name}</option>`)}
      </select>
      <button type="button" aria-pressed=${paused !== null} onClick=${() => setPaused(paused ? null : lines)}>
        Pause
      </button>
    </div>
    <ol id="trace" class="scroll feed" tabindex="0" aria-label="Trace" ...${list.attributes}>
      ${rows}
      ${
        lines.length === 0 &&
        html`<li class="empty">When a mod edits or cancels something, or fails, it shows here.</li>`
      }
    </ol>
  `;
}

/** @param {Trace} trace */
function deeds({ edits, cancelled, fault }) {
  const parts = edits.map(({ field, from, to }) => `${field} ${from} → ${to}`);
  if (cancelled !== null) parts.push(cancelled ? `cancelled (${cancelled})` : "cancelled");
  if (fault !== null) parts.push(`fault (${fault})`);
  return parts.join(", ");
}

/** @param {Trace} trace */
function whereabouts({ hook, subject, place }) {
  return `${hook} · ${subject} · ${place}`;
}

/** @param {Trace & { id: number }} trace */
function traceRow(trace) {
  let level = "info";
  if (trace.cancelled !== null) level = "warn";
  if (trace.fault !== null) level = "error";
  return html`<li key=${trace.id} class=${level}>
    <${Time} time=${trace.time} />
    <p><b>${trace.by} </b>${deeds(trace)}<small>${whereabouts(trace)}</small></p>
  </li>`;
}
