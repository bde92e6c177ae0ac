// Components are Preact's, written as htm templates. A value in a template is always text.

/** @import { Store } from "../store.js" */
import htm from "../vendor/htm/htm.js";
import { useEffect, useLayoutEffect, useState } from "../vendor/preact/hooks.js";
import { h } from "../vendor/preact/preact.js";

export { useEffect, useLayoutEffect, useMemo, useRef, useState } from "../vendor/preact/hooks.js";

/** @typedef {import("../vendor/preact/preact.js").ComponentChildren} Children */
/** @typedef {Event & { currentTarget: HTMLInputElement }} FieldEvent */

export const html = htm.bind(h);

/**
 * Renders the component again whenever one of the stores changes.
 * @param {Store[]} stores
 */
export function useStores(...stores) {
  const [, setCount] = useState(0);
  useLayoutEffect(() => {
    const ends = stores.map((store) => store.subscribe(() => setCount((count) => count + 1)));
    return () => ends.forEach((end) => end());
  }, stores);
}

/**
 * Calls a function at once and then again and again, for as long as the component shows.
 * @param {() => unknown} work
 * @param {number} milliseconds
 * @param {unknown[]} inputs what it depends on; it starts afresh when one changes
 */
export function useRepeat(work, milliseconds, inputs) {
  useEffect(() => {
    work();
    const timer = setInterval(work, milliseconds);
    return () => clearInterval(timer);
  }, inputs);
}

/**
 * A `class` attribute from names, of which the false ones are left out.
 * @param {unknown[]} names
 */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

/**
 * An input's attributes for showing and setting a piece of state.
 * @param {string} value
 * @param {(value: string) => void} set
 */
export function bound(value, set) {
  return { value, onInput: (/** @type {FieldEvent} */ event) => set(event.currentTarget.value) };
}

/**
 * A form's `onSubmit` that keeps the browser from leaving the page.
 * @param {() => unknown} submit
 */
export function submitting(submit) {
  return (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
}
