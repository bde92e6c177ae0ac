// The chat's lines, and what the player has said that the server has yet to take.

/** @import { Connection } from "../net/connection.js" */
/** @import { ChatEvent } from "../net/protocol.js" */
import { OFFLINE } from "../net/connection.js";
import { Store } from "../store.js";

/** @typedef {Omit<ChatEvent, "event"> & { id: number, isFresh: boolean }} ChatLine */

const MAX_LINES = 100;
const MAX_WAITING = 10;
const FRESH_MS = 12000;

export class Chat extends Store {
  /** @type {ChatLine[]} */
  lines = [];
  /** What was said without a connection. @type {string[]} */
  waiting = [];
  /** Whether the field has the focus and the older lines show. */
  isOpen = false;
  #lastId = 0;
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    super();
    this.#connection = connection;
  }

  clear() {
    this.lines = [];
    this.waiting = [];
    this.show(false);
  }

  /** @param {boolean} isOpen */
  show(isOpen) {
    this.isOpen = isOpen;
    this.changed();
  }

  /** @param {Omit<ChatEvent, "event">} message */
  add(message) {
    const line = { ...message, id: ++this.#lastId, isFresh: true };
    this.lines = [...this.lines.slice(1 - MAX_LINES), line];
    setTimeout(() => {
      line.isFresh = false;
      this.changed();
    }, FRESH_MS);
    this.changed();
  }

  /** @param {string} text */
  async say(text) {
    if (!this.#connection.isUp && this.waiting.length < MAX_WAITING) {
      this.waiting.push(text);
      return this.changed();
    }
    const { code } = await this.#connection.request("say", { text });
    // It is not sent again, since a command that did arrive would then run twice.
    if (code === OFFLINE) {
      this.add({ player: 0, text: `The connection was cut. This may not have been sent: ${text}` });
    }
  }

  sendWaiting() {
    for (const text of this.waiting.splice(0)) void this.say(text);
    this.changed();
  }
}
