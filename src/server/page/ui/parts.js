// Small components that many screens use.

/** @import { Asset } from "../net/protocol.js" */
/** @import { Children } from "./html.js" */
import { GLYPHS } from "../art/glyphs.js";
import { pictureOf } from "../art/pictures.js";
import { bound, classes, html, useLayoutEffect, useRef } from "./html.js";

/** @param {{ name: keyof typeof GLYPHS }} props */
export function Glyph({ name }) {
  return html`<svg class="glyph" viewBox="0 0 24 24" aria-hidden="true">
    <path d=${GLYPHS[name]} />
  </svg>`;
}

/** @param {{ asset: Asset }} props */
export function Picture({ asset }) {
  const paths = pictureOf(asset).map(([colour, path, width]) =>
    width
      ? html`<path d=${path} fill="none" stroke=${colour} stroke-width=${width} />`
      : html`<path d=${path} fill=${colour} />`,
  );
  return html`<svg class="picture" viewBox="0 0 24 24" aria-hidden="true">${paths}</svg>`;
}

/**
 * @param {{
 *   glyph: keyof typeof GLYPHS, label: string, shortcut?: string, isOn?: boolean,
 *   onClick: () => void, children?: Children,
 * }} props
 */
export function GlyphButton({ glyph, label, shortcut, isOn, onClick, children }) {
  return html`<button
    type="button"
    class="glyph-button"
    title=${shortcut ? `${label} (${shortcut})` : label}
    aria-label=${label}
    aria-pressed=${isOn}
    onClick=${onClick}
  >
    <${Glyph} name=${glyph} />${children}
  </button>`;
}

/** @param {{ share: number, colour?: string }} props */
export function Bar({ share, colour }) {
  const style = { width: `${Math.round(share * 100)}%`, backgroundColor: colour };
  return html`<span class="bar"><i style=${style} /></span>`;
}

/**
 * A row of tabs. The arrow keys move between them.
 * @template {string} Id
 * @param {{
 *   label: string, tabs: [id: Id, text: Children][], current: Id, choose: (id: Id) => void,
 * }} props
 */
export function Tabs({ label, tabs, current, choose }) {
  /** @param {KeyboardEvent & { currentTarget: HTMLElement }} event */
  function move(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const next = (tabs.findIndex(([id]) => id === current) + step + tabs.length) % tabs.length;
    choose(tabs[next][0]);
    event.currentTarget.querySelectorAll("button")[next].focus();
  }
  const buttons = tabs.map(
    ([id, text]) => html`<button
      type="button"
      role="tab"
      aria-selected=${id === current}
      tabindex=${id === current ? 0 : -1}
      onClick=${() => choose(id)}
    >
      ${text}
    </button>`,
  );
  return html`<div class="tabs" role="tablist" aria-label=${label} onKeyDown=${move}>
    ${buttons}
  </div>`;
}

/**
 * A window that takes the focus until it is answered. Escape closes it.
 * @param {{ title: string, close: () => void, kind?: string, children: Children }} props
 */
export function Dialog({ title, close, kind, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  /** @param {Event} event */
  function cancel(event) {
    event.preventDefault();
    close();
  }
  return html`<dialog ref=${dialog} class=${classes("card", kind)} aria-label=${title} onCancel=${cancel}>
    <h2>${title}</h2>
    ${children}
    <div class="corner"><${GlyphButton} glyph="close" label="Close" onClick=${close} /></div>
  </dialog>`;
}

/**
 * Gives an element the focus when it appears.
 * @template {HTMLElement} Element
 * @param {unknown[]} inputs it does so again when one of these changes
 */
export function useFocus(inputs = []) {
  const element = useRef(/** @type {Element | null} */ (null));
  useLayoutEffect(() => element.current?.focus({ preventScroll: true }), inputs);
  return element;
}

/**
 * Keeps a list at its end as it grows, unless the reader has scrolled up.
 * @param {unknown[]} inputs what makes it grow
 * @returns the list's attributes, and a function that has it follow its end again
 */
export function useStickyEnd(inputs) {
  const SLACK_PIXELS = 30;
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  const isAtEnd = useRef(true);
  useLayoutEffect(() => {
    if (ref.current && isAtEnd.current) ref.current.scrollTop = ref.current.scrollHeight;
  }, inputs);
  /** @param {Event & { currentTarget: HTMLElement }} event */
  function onScroll({ currentTarget: list }) {
    isAtEnd.current = list.scrollHeight - list.scrollTop - list.clientHeight < SLACK_PIXELS;
  }
  return { attributes: { ref, onScroll }, stick: () => void (isAtEnd.current = true) };
}

/** @param {{ label: string, value: string, set: (value: string) => void }} props */
export function Search({ label, value, set }) {
  return html`<input type="search" aria-label=${label} placeholder=${label} ...${bound(value, set)} />`;
}
