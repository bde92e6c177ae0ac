// Small components that the panel's tabs share.

/** @import { Children } from "../ui/html.js" */
import { operator } from "../app.js";
import { html, useState } from "../ui/html.js";
import { GlyphButton, useFocus } from "../ui/parts.js";

/** @param {{ time: number }} props milliseconds since 1970 */
export function Time({ time }) {
  const moment = new Date(time);
  return html`<time title=${moment.toDateString()}>${moment.toTimeString().slice(0, 8)}</time>`;
}

/**
 * The head of a view that a list has led to. It takes the focus, which the list has lost.
 * @param {{ title: string, back: () => void, children: Children }} props
 */
export function Heading({ title, back, children }) {
  const focus = useFocus();
  return html`<div class="toolbar" tabindex="-1" ref=${focus}>
    <${GlyphButton} glyph="back" label="Back to the list" onClick=${back} />
    <h2>${title}</h2>
    ${children}
  </div>`;
}

/** Runs console commands for buttons, and shows the last one's answer. */
export function useCommands() {
  const [answer, setAnswer] = useState("");
  return {
    run: async (/** @type {string} */ text) => setAnswer(await operator.command(text)),
    clear: () => setAnswer(""),
    outcome: answer && html`<p class="notice outcome" role="status">${answer}</p>`,
  };
}

/** @param {number} bytes */
export function size(bytes) {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 ** 2
    ? `${Math.round(bytes / 1024)} KiB`
    : `${(bytes / 1024 ** 2).toFixed(1)} MiB`;
}
