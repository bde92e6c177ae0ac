// A menu that a mod has opened. All of it is data, and is shown as text.

/** @import { Menu, MenuField, MenuOption, MenuValue } from "../net/protocol.js" */
/** @import { FieldEvent } from "./html.js" */
import { game } from "../app.js";
import { bound, html, useState } from "./html.js";
import { Dialog, Picture } from "./parts.js";

/** @param {{ menu: Menu }} props */
export function ModMenu({ menu }) {
  const { serial, title, text, fields = [], options } = menu;
  const [values, setValues] = useState(
    () => new Map(fields.map((one) => [one.id, firstValue(one)])),
  );
  const [problem, setProblem] = useState("");
  const [isSending, setSending] = useState(false);

  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    const option = /** @type {HTMLButtonElement} */ (event.submitter).value;
    const sent = fields.map(({ id, type }) => {
      return [id, type === "integer" ? Number(values.get(id)) : values.get(id)];
    });
    if (isSending) return;
    setSending(true);
    const request = { menu: serial, option, values: Object.fromEntries(sent) };
    const { ok, message = "" } = await game.request("choose", request);
    // After a choice that was taken, the server closes or replaces the menu.
    setSending(ok);
    setProblem(message);
  }

  const inputs = fields.map((field) => {
    const set = (/** @type {MenuValue} */ value) => setValues(new Map(values).set(field.id, value));
    return html`<label class=${field.type}>
      ${field.label}<${Input} field=${field} value=${values.get(field.id)} set=${set} />
    </label>`;
  });
  return html`<${Dialog} title=${title} kind="menu" close=${() => game.closeMenu()}>
    ${text && html`<p class="faint">${text}</p>`}
    <form onSubmit=${submit}>
      ${inputs}
      ${problem && html`<p class="notice bad" role="alert">${problem}</p>`}
      <div class="options" onKeyDown=${moveFocus}>
        ${options.map((option) => html`<${Option} option=${option} />`)}
      </div>
    </form>
  <//>`;
}

/**
 * @param {MenuField} field
 * @returns {MenuValue}
 */
function firstValue({ type, default: given, choices, min }) {
  if (type === "toggle") return given ?? false;
  if (type === "integer") return given ?? min ?? 0;
  return given ?? (type === "choice" ? (choices?.[0] ?? "") : "");
}

/** @param {{ field: MenuField, value: MenuValue, set: (value: MenuValue) => void }} props */
function Input({ field: { type, choices = [], min, max }, value, set }) {
  const state = bound(String(value), set);
  if (type === "toggle") {
    const toggle = (/** @type {FieldEvent} */ event) => set(event.currentTarget.checked);
    return html`<input type="checkbox" role="switch" checked=${value} onChange=${toggle} />`;
  }
  if (type === "choice") {
    const entries = choices.map((choice) => html`<option value=${choice}>${choice}</option>`);
    return html`<select ...${state}>${entries}</select>`;
  }
  if (type === "integer")
    return html`<input ...${state} type="number" required min=${min} max=${max} />`;
  return html`<input ...${state} autocomplete="off" />`;
}

/** @param {{ option: MenuOption }} props */
function Option({ option: { id, label, detail, item, disabled } }) {
  const asset = typeof item === "number" && game.world?.info.items[item];
  return html`<button type="submit" value=${id} disabled=${disabled}>
    ${asset && html`<${Picture} asset=${asset} />`}
    <span><b>${label}</b>${detail && html`<small>${detail}</small>`}</span>
  </button>`;
}

/** @param {KeyboardEvent & { currentTarget: HTMLElement }} event */
function moveFocus(event) {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const buttons = [...event.currentTarget.querySelectorAll("button")].filter(
    (one) => !one.disabled,
  );
  buttons[buttons.findIndex((one) => one === event.target) + step]?.focus();
}
