// The WebSocket, which reconnects by itself until the server says that it should not.

/** @import { Closed, Message, Result } from "./protocol.js" */
import { Decoder, PROTOCOL } from "./decode.js";

/**
 * @typedef {object} Listener
 * @property {() => object} hello the fields that say who this is
 * @property {(message: Message) => void} message
 * @property {(farewell: Closed | undefined, retries: boolean) => void} lost
 */

const RETRIED_CODES = ["stopping", "timeout", "flooding"];
const NORMAL_CLOSURE = 1000;
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 3000;
/** Updates come every second, so a silence this long means a cut that the browser has missed. */
const LONGEST_SILENCE_MS = 8000;
/** The first messages are large, and may be slow to arrive. */
const LONGEST_FIRST_SILENCE_MS = 20000;

/** The code of a result that the page makes up when the server cannot answer. */
export const OFFLINE = "offline";

export class Connection {
  /** Whether the server has welcomed this connection. */
  isUp = false;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Closed | undefined} */
  #farewell;
  /** @type {Map<number, (result: Result) => void>} */
  #awaited = new Map();
  #lastId = 0;
  #failures = 0;
  /** Waits for the next attempt, or for the end of a silence. */
  #timer = 0;
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  open() {
    this.close();
    const address = new URL("ws", location.href);
    address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
    const socket = new WebSocket(address);
    socket.binaryType = "arraybuffer";
    const decoder = new Decoder();
    socket.onopen = () => {
      const hello = { type: "hello", protocol: PROTOCOL, ...this.#listener.hello() };
      socket.send(JSON.stringify(hello));
    };
    socket.onmessage = ({ data }) => this.#receive(decoder.decode(data));
    socket.onclose = () => this.#lose();
    this.#socket = socket;
    this.#expectWithin(LONGEST_FIRST_SILENCE_MS);
  }

  /** Ends the connection so that the player leaves at once. Otherwise the server waits for them. */
  sayGoodbye() {
    this.close(NORMAL_CLOSURE);
  }

  /**
   * Ends the connection without telling the listener.
   * @param {number} [code]
   */
  close(code) {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close(code);
    }
    this.#socket = undefined;
    this.#farewell = undefined;
    this.isUp = false;
    for (const id of [...this.#awaited.keys()]) this.#settle(offline(id));
  }

  /**
   * @param {object} message
   * @returns {boolean} whether there was a connection to send it on
   */
  send(message) {
    if (this.isUp) this.#socket?.send(JSON.stringify(message));
    return this.isUp;
  }

  /**
   * @param {object} message
   * @returns {Promise<Result>}
   */
  ask(message) {
    const id = ++this.#lastId;
    return new Promise((resolve) => {
      this.#awaited.set(id, resolve);
      if (!this.send({ ...message, id })) this.#settle(offline(id));
    });
  }

  /**
   * @param {string} action
   * @param {object} [fields]
   */
  request(action, fields) {
    return this.ask({ type: "request", action, ...fields });
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "update") this.#expectWithin(LONGEST_SILENCE_MS);
    if (message.type === "welcome") {
      this.isUp = true;
      this.#failures = 0;
    }
    if (message.type === "closed") {
      this.#farewell = message;
      this.#lose();
    } else if (message.type === "result") {
      this.#settle(message);
    } else if (message.type === "error") {
      this.#settle({ ...message, type: "result", ok: false });
    } else {
      this.#listener.message(message);
    }
  }

  /** @param {number} milliseconds */
  #expectWithin(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lose(), milliseconds);
  }

  #lose() {
    const farewell = this.#farewell;
    const retries = !farewell || RETRIED_CODES.includes(farewell.code);
    this.close();
    if (retries) {
      const wait = Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** this.#failures++);
      this.#timer = setTimeout(() => this.open(), wait);
    }
    this.#listener.lost(farewell, retries);
  }

  /** @param {Result} result */
  #settle(result) {
    this.#awaited.get(result.id)?.(result);
    this.#awaited.delete(result.id);
  }
}

/**
 * @param {number} id
 * @returns {Result}
 */
function offline(id) {
  return { type: "result", id, ok: false, code: OFFLINE, message: "You are not connected." };
}
