// The Console tab: the log, and a command line with history and completion.

/** @import { LogLine } from "./protocol.js" */
import { operator } from "../app.js";
import { matches, tableCells } from "../game/words.js";
import { History } from "../ui/history.js";
import {
  bound,
  classes,
  html,
  submitting,
  useEffect,
  useMemo,
  useState,
  useStores,
} from "../ui/html.js";
import { Search, useStickyEnd } from "../ui/parts.js";
import { Time } from "./parts.js";

const history = new History("console");
const MAX_SUGGESTIONS = 12;

/** The levels that each choice leaves out. @type {Record<string, string[]>} */
const HIDDEN_LEVELS = {
  Everything: [],
  "No debug": ["debug"],
  Warnings: ["debug", "info"],
  Errors: ["debug", "info", "warn"],
};

/** @param {{ isShown: boolean }} props */
export function Console({ isShown }) {
  useStores(operator.log);
  const [filter, setFilter] = useState("");
  const [levels, setLevels] = useState("No debug");
  const { lines } = operator.log;
  const list = useStickyEnd([lines, filter, levels, isShown]);
  /** @param {LogLine} line */
  const passes = ({ level, source, text }) =>
    !HIDDEN_LEVELS[levels].includes(level) && matches(`${source}: ${text}`, filter);
  const rows = useMemo(
    () => (isShown ? lines.filter(passes).map(logRow) : []),
    [lines, filter, levels, isShown],
  );
  return html`
    <div class="toolbar">
      <${Search} label="Filter the log" value=${filter} set=${setFilter} />
      <select aria-label="Levels" ...${bound(levels, setLevels)}>
        ${Object.keys(HIDDEN_LEVELS).map((name) => html`<option>${name}</option>`)}
      </select>
      <button type="button" onClick=${() => operator.log.clear()}>Clear</button>
    </div>
    <ol id="log" class="scroll feed" tabindex="0" aria-label="Log" ...${list.attributes}>${rows}</ol>
    <${CommandLine} sent=${list.stick} />
  `;
}

/** @param {LogLine & { id: number }} line */
function logRow({ id, time, level, source, text }) {
  // Two columns, as of `help`, are a list of terms, which can wrap. Wider tables scroll.
  const cells = level === "output" ? tableCells(text) : undefined;
  if (cells?.every((row) => row.length <= 2)) {
    const terms = cells.map(([term, meaning]) => html`<dt>${term}</dt><dd>${meaning}</dd>`);
    return html`<li key=${id} class=${level}><dl>${terms}</dl></li>`;
  }
  return html`<li key=${id} class=${classes(level, cells && "table")}>
    <${Time} time=${time} />
    <p>${source && html`<b>${source} </b>`}${text}</p>
  </li>`;
}

/** @param {{ sent: () => void }} props */
function CommandLine({ sent }) {
  const [text, setText] = useState("");
  const [offer, setOffer] = useState({ text: "", words: /** @type {string[]} */ ([]) });
  const before = text.slice(0, text.lastIndexOf(" ") + 1);

  /** The words that could end the text, which the server is asked for once. */
  async function completions() {
    if (offer.text === text) return offer.words;
    /** @type {{ data?: string[] }} */
    const { data: words = [] } = await operator.ask("complete", { text });
    setOffer({ text, words });
    return words;
  }
  useEffect(() => void (text && completions()), [text]);

  /** @param {KeyboardEvent} event */
  async function keyDown(event) {
    const recalled = history.recall(event);
    if (recalled !== undefined) setText(recalled);
    // On an empty line, Tab goes on to the next control as usual.
    if (event.key !== "Tab" || event.shiftKey || !text) return;
    event.preventDefault();
    const words = await completions();
    const completed = before + (words.length === 1 ? `${words[0]} ` : commonStart(words));
    if (completed.length >= text.length) setText((now) => (now === text ? completed : now));
  }

  function submit() {
    if (!text.trim()) return;
    history.add(text);
    void operator.command(text);
    setText("");
    sent();
  }

  const words = text && offer.text === text ? offer.words.slice(0, MAX_SUGGESTIONS) : [];
  const suggestions = words.map(
    (word) => html`<button
      type="button"
      tabindex="-1"
      onMouseDown=${(/** @type {Event} */ event) => event.preventDefault()}
      onClick=${() => setText(`${before}${word} `)}
    >
      ${word}
    </button>`,
  );
  return html`<form id="console" onSubmit=${submitting(submit)}>
    <div id="suggestions">${suggestions}</div>
    <div class="toolbar foot">
      <input
        aria-label="Command"
        placeholder="help"
        maxlength="2000"
        autocomplete="off"
        autocapitalize="off"
        spellcheck=${false}
        ...${bound(text, setText)}
        onKeyDown=${keyDown}
      />
      <button type="submit" class="primary">Run</button>
    </div>
  </form>`;
}

/** @param {string[]} words */
function commonStart(words) {
  let start = words[0] ?? "";
  while (!words.every((word) => word.startsWith(start))) start = start.slice(0, -1);
  return start;
}
