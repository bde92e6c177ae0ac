import { tabMemory } from "../net/memory.js";

const MAX_LINES = 100;

/** The lines that were entered in a field, which the arrow keys bring back. */
export class History {
  /** @type {string[]} */
  #lines;
  #place;
  #key;

  /** @param {string} name */
  constructor(name) {
    this.#key = `history ${name}`;
    this.#lines = tabMemory.get(this.#key)?.split("\n") ?? [];
    this.#place = this.#lines.length;
  }

  /** @param {string} line */
  add(line) {
    if (line !== this.#lines.at(-1)) this.#lines = [...this.#lines.slice(1 - MAX_LINES), line];
    this.#place = this.#lines.length;
    tabMemory.set(this.#key, this.#lines.join("\n"));
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {string | undefined} the line to show, if the key was an arrow
   */
  recall(event) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return undefined;
    event.preventDefault();
    this.#place = Math.max(0, Math.min(this.#lines.length, this.#place + step));
    return this.#lines[this.#place] ?? "";
  }
}
