// A mod's settings as a form. Saving sends only what has changed.

/** @import { FieldEvent } from "../ui/html.js" */
/** @import { Field, SettingsForm } from "./protocol.js" */
import { game, operator } from "../app.js";
import { bound, classes, html, submitting, useEffect, useState } from "../ui/html.js";

/**
 * A new value as the form shows it, or null to go back to the default.
 * @typedef {{ field: Field, value: string | null }} Edit
 */

/** The server takes no message over 8 KiB. */
const MAX_CHANGES_BYTES = 7800;
const MAX_AREA_ROWS = 12;

/** @param {{ mod: string }} props */
export function Settings({ mod }) {
  const [form, setForm] = useState(/** @type {SettingsForm | undefined} */ (undefined));
  const [edits, setEdits] = useState(/** @type {Map<string, Edit>} */ (new Map()));
  const [notice, setNotice] = useState({ kind: "", text: "" });

  /** @param {{ data?: SettingsForm, problem?: string }} answer */
  function take({ data, problem = "" }) {
    setNotice({ kind: "bad", text: problem });
    if (!data) return;
    setForm(data);
    setEdits(new Map());
  }
  useEffect(() => void operator.ask("settings", { mod }).then(take), [mod]);

  async function save() {
    const changes = [...edits.values()].map((edit) => ({
      path: edit.field.path,
      value: toml(edit),
    }));
    if (new Blob([JSON.stringify(changes)]).size > MAX_CHANGES_BYTES) {
      return take({ problem: `That is too much to send at once; edit ${form?.file} instead.` });
    }
    /** @type {{ data?: SettingsForm, problem?: string }} */
    const answer = await operator.ask("save_settings", { mod, changes });
    take(answer);
    if (answer.data) setNotice({ kind: "good", text: `Saved to ${answer.data.file}.` });
  }

  /** @param {Edit} edit */
  function change(edit) {
    setNotice({ kind: "", text: "" });
    setEdits((before) => new Map(before).set(keyOf(edit.field), edit));
  }

  /**
   * @param {Field} table
   * @param {string} key
   */
  function add(table, key) {
    if (!form) return;
    const path = [...table.path, key];
    const field = { path, type: "toml", value: null, default: null, description: "" };
    if (form.fields.some((other) => keyOf(other) === keyOf(field))) return;
    const fields = [...form.fields];
    fields.splice(fields.indexOf(table) + 1, 0, field);
    setForm({ ...form, fields });
  }

  const rows = form?.fields.map((field) =>
    field.type === "table"
      ? html`<${TableHeading} key=${keyOf(field)} field=${field} add=${add} />`
      : html`<${Setting} key=${keyOf(field)} field=${field} edit=${edits.get(keyOf(field))} change=${change} />`,
  );
  return html`<form id="settings" class="tab" onSubmit=${submitting(save)}>
    <div class="scroll padded">
      ${form?.description && html`<p>${form.description}</p>`}
      ${rows?.length === 0 ? html`<p class="faint">This mod has no settings.</p>` : rows}
    </div>
    ${notice.text && html`<p class="notice outcome ${notice.kind}" role="status">${notice.text}</p>`}
    ${
      Boolean(rows?.length) &&
      html`<div class="toolbar foot">
      <code class="faint">${form?.file}</code>
      <button type="button" disabled=${edits.size === 0} onClick=${() => take({ data: form })}>Undo</button>
      <button type="submit" class="primary" disabled=${edits.size === 0}>Save</button>
    </div>`
    }
  </form>`;
}

/** @param {Field} field */
function keyOf({ path }) {
  return JSON.stringify(path);
}

/**
 * A string in JSON is also one in TOML.
 * @param {Edit} edit
 */
function toml({ field, value }) {
  if (field.type === "text") return value === null ? null : JSON.stringify(value);
  if (!value?.trim()) return null;
  if (field.type === "duration" && /[a-z]/i.test(value)) return JSON.stringify(value.trim());
  // A number field takes `.5` and `007`, which TOML does not.
  return field.type === "number" && /^-?(\.|0\d)/.test(value) ? String(Number(value)) : value;
}

/** @param {{ field: Field, edit: Edit | undefined, change: (edit: Edit) => void }} props */
function Setting({ field, edit, change }) {
  const value = edit ? (edit.value ?? field.default) : field.value;
  const id = `setting-${field.path.map(encodeURIComponent).join("/")}`;
  const set = (/** @type {string | null} */ value) => change({ field, value });
  const reset = field.default === null ? "Remove" : "Reset";
  return html`<div class=${classes("setting", `is-${field.type}`, edit && "edited")}>
    <div>
      <label for=${id}>${field.path.join(".")}</label>
      ${
        value !== field.default &&
        html`<button type="button" class="link" title=${field.default} onClick=${() => set(null)}>${reset}</button>`
      }
      ${field.description && html`<p class="faint">${field.description}</p>`}
    </div>
    <${Control} id=${id} field=${field} value=${value ?? ""} set=${set} />
  </div>`;
}

/** @param {{ id: string, field: Field, value: string, set: (value: string) => void }} props */
function Control({ id, field, value, set }) {
  const { type, choices, min, max } = field;
  const shared = { id, spellcheck: false, autocomplete: "off", ...bound(value, set) };
  if (type === "boolean") {
    const toggle = (/** @type {FieldEvent} */ event) => set(String(event.currentTarget.checked));
    return html`<input id=${id} type="checkbox" role="switch" checked=${value === "true"} onChange=${toggle} />`;
  }
  if (choices?.length && type !== "toml") {
    const options = [...new Set([value, ...choices])];
    return html`<select ...${shared}>${options.map((one) => html`<option>${one}</option>`)}</select>`;
  }
  if (type === "number")
    return html`<input ...${shared} type="number" step="any" min=${min} max=${max} />`;
  if (type === "toml" || value.includes("\n")) {
    const rows = Math.min(MAX_AREA_ROWS, value.split("\n").length + Math.floor(value.length / 90));
    return html`<textarea ...${shared} rows=${rows} placeholder='5, "text", [1, 2] or { a = 1 }' />`;
  }
  const names = namesOf(field.names).map((name) => html`<option value=${name} />`);
  return html`<input ...${shared} list=${`${id}-names`} /><datalist id=${`${id}-names`}>${names}</datalist>`;
}

/**
 * What to suggest for a setting that names something.
 * @param {Field["names"]} kind
 */
function namesOf(kind) {
  const info = game.world?.info;
  const lists = { item: info?.items, resource: info?.resources, node: info?.nodes };
  const all = { ...lists, player: operator.roster.players }[kind ?? ""] ?? [];
  return all.map(({ name }) => name);
}

/** @param {{ field: Field, add: (table: Field, key: string) => void }} props */
function TableHeading({ field, add }) {
  const [key, setKey] = useState("");
  const name = field.path.join(".");
  function addKey() {
    if (key.trim()) add(field, key.trim());
    setKey("");
  }
  /** @param {KeyboardEvent} event */
  function keyDown(event) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    addKey();
  }
  return html`<div class="setting is-table">
    <div>
      <h3>${name}</h3>
      ${field.description && html`<p class="faint">${field.description}</p>`}
    </div>
    <div class="buttons">
      <input aria-label=${`New key in ${name}`} placeholder="New key" ...${bound(key, setKey)} onKeyDown=${keyDown} />
      <button type="button" onClick=${addKey}>Add</button>
    </div>
  </div>`;
}
