// The Mods tab: troubled mods first, and each one's controls, settings and storage.

/** @import { ModStatus } from "./protocol.js" */
/** @typedef {(command: string) => Promise<void>} Run */
import { operator } from "../app.js";
import { matches } from "../game/words.js";
import { CopyButton } from "../ui/copy.js";
import { classes, html, useState, useStores } from "../ui/html.js";
import { Search, Tabs } from "../ui/parts.js";
import { Heading, size, useCommands } from "./parts.js";
import { Settings } from "./settings.js";
import { Storage } from "./storage.js";

/** @param {ModStatus} mod */
export function isTroubled({ state, problem, faults }) {
  return state !== "disabled" && (state !== "running" || problem !== null || faults > 0);
}

/** @param {{ isGone: boolean }} props */
export function Mods({ isGone }) {
  useStores(operator.mods);
  const [filter, setFilter] = useState("");
  const [chosenName, choose] = useState("");
  const { run, clear, outcome } = useCommands();
  const chosen = operator.mods.all.find(({ name }) => name === chosenName);
  /** @param {string} name */
  function open(name) {
    clear();
    choose(name);
  }
  if (chosen) {
    return html`
      <${Heading} title=${chosen.name} back=${() => open("")}>
        <${State} mod=${chosen} isGone=${isGone} />
        <${Controls} mod=${chosen} run=${run} />
      <//>
      ${outcome}
      <${Mod} mod=${chosen} />
    `;
  }

  const mods = operator.mods.all.filter(({ name }) => matches(name, filter));
  mods.sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name));
  const rows = mods.map(
    (mod) => html`<li key=${mod.name} class=${classes(isTroubled(mod) && "troubled")}>
      <button type="button" class="row" onClick=${() => open(mod.name)}>
        <b>${mod.name}</b>
        <span class="faint figures">${figures(mod)}</span>
        <${State} mod=${mod} isGone=${isGone} />
      </button>
      <${Trouble} mod=${mod} />
    </li>`,
  );
  return html`
    <div class="toolbar">
      <${Search} label="Find a mod" value=${filter} set=${setFilter} />
    </div>
    <ul id="mods" class="scroll list">
      ${rows}
      ${
        operator.mods.all.length === 0 &&
        html`<li class="empty">There are no mods. Save a .lua file in the mods folder, and it loads.</li>`
      }
    </ul>
  `;
}

/** @param {ModStatus} mod */
function rank(mod) {
  if (isTroubled(mod)) return 0;
  return mod.state === "disabled" ? 2 : 1;
}

/** @param {ModStatus} mod */
function figures({ state, calls, time_ms: time, memory }) {
  if (state === "disabled" || memory === 0) return "";
  return `${calls} calls · ${time.toFixed(1)} ms · ${size(memory)}`;
}

/** @param {{ mod: ModStatus, isGone: boolean }} props */
function State({ mod: { state, problem, faults }, isGone }) {
  if (isGone) return html`<span class="state">unknown</span>`;
  if (state === "running" && problem) return html`<span class="state waiting">old version</span>`;
  if (state === "running" && faults > 0) {
    return html`<span class="state waiting">${faults} ${faults === 1 ? "fault" : "faults"}</span>`;
  }
  return html`<span class="state ${state}">${state}</span>`;
}

/** @param {{ mod: ModStatus, run: Run }} props */
function Controls({ mod: { name, state }, run }) {
  const isDisabled = state === "disabled";
  const toggle = () => run(`${isDisabled ? "enable" : "disable"} ${name}`);
  return html`
    ${!isDisabled && html`<button type="button" onClick=${() => run(`reload ${name}`)}>Reload</button>`}
    <button type="button" onClick=${toggle}>${isDisabled ? "Enable" : "Disable"}</button>
  `;
}

/** @param {{ mod: ModStatus }} props */
function Trouble({ mod: { problem, fault, excerpt } }) {
  const message = problem ?? fault;
  if (!message) return null;
  const lines = excerpt.map(
    ({ line, text, at_fault: isAtFault }) =>
      html`<p class=${classes(isAtFault && "at-fault")} data-line=${line}>${text}</p>`,
  );
  const report = [message, ...excerpt.map(({ line, text }) => `${line} | ${text}`)].join("\n");
  return html`<div class="trouble">
    <p class="bad">${message}</p>
    <${CopyButton} text=${report} />
    ${lines.length > 0 && html`<div class="excerpt">${lines}</div>`}
  </div>`;
}

/** @param {{ mod: ModStatus }} props */
function Mod({ mod }) {
  const [view, setView] = useState("settings");
  const tabs = [
    ["settings", "Settings"],
    ["storage", "Storage"],
  ];
  const facts = [mod.version && `Version ${mod.version}`, figures(mod)].filter(Boolean);
  return html`
    <div class="padded summary">
      <p class="faint">${facts.join(" · ")}</p>
      <${Trouble} mod=${mod} />
    </div>
    <${Tabs} label="Mod" tabs=${tabs} current=${view} choose=${setView} />
    <${view === "settings" ? Settings : Storage} mod=${mod.name} />
  `;
}
