// What the browser keeps. Where storage is forbidden or full, it lasts until the page closes.

class Memory {
  /** @type {Map<string, string | null>} */
  #unsaved = new Map();
  #storage;

  /** @param {() => Storage} storage a function, because even naming a forbidden storage throws */
  constructor(storage) {
    this.#storage = storage;
  }

  /**
   * @param {string} key
   * @returns {string | null}
   */
  get(key) {
    if (this.#unsaved.has(key)) return this.#unsaved.get(key) ?? null;
    try {
      return this.#storage().getItem(key);
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {string | null} value null forgets it
   */
  set(key, value) {
    try {
      if (value === null) this.#storage().removeItem(key);
      else this.#storage().setItem(key, value);
      this.#unsaved.delete(key);
    } catch {
      this.#unsaved.set(key, value);
    }
  }
}

/** Outlasts a reload of this tab. */
export const tabMemory = new Memory(() => sessionStorage);
/** Shared by all tabs, and kept for good. */
export const browserMemory = new Memory(() => localStorage);
