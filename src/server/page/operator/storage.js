// What a mod has stored, a page of keys at a time.

/** @import { StoragePage } from "./protocol.js" */
import { operator } from "../app.js";
import { html, useEffect, useState } from "../ui/html.js";
import { Search } from "../ui/parts.js";
import { size } from "./parts.js";

/** @param {{ mod: string }} props */
export function Storage({ mod }) {
  const [prefix, setPrefix] = useState("");
  const [page, setPage] = useState(/** @type {StoragePage | undefined} */ (undefined));
  const [problem, setProblem] = useState("");

  /** @param {StoragePage["rows"]} earlier the rows to go on from */
  async function load(earlier) {
    /** @type {{ data?: StoragePage, problem?: string }} */
    const answer = await operator.ask("storage", { mod, prefix, after: earlier.at(-1)?.key });
    setProblem(answer.problem ?? "");
    if (answer.data) setPage({ ...answer.data, rows: [...earlier, ...answer.data.rows] });
  }
  useEffect(() => void load([]), [mod, prefix]);

  const rows = page?.rows.map(({ key, value }) => html`<dt>${key}</dt><dd>${value}</dd>`);
  return html`
    <div class="toolbar">
      <${Search} label="Keys that start with" value=${prefix} set=${setPrefix} />
      ${page && html`<span class="faint">${size(page.bytes)}</span>`}
      <button type="button" onClick=${() => load([])}>Refresh</button>
    </div>
    ${problem && html`<p class="notice outcome bad" role="alert">${problem}</p>`}
    <div class="scroll">
      <dl id="storage">${rows}</dl>
      ${rows?.length === 0 && html`<p class="empty">Nothing is stored${prefix && " there"}.</p>`}
      ${
        page?.more &&
        html`<p class="empty"><button type="button" onClick=${() => load(page.rows)}>Show more</button></p>`
      }
    </div>
  `;
}
