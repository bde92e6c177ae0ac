// The WebSocket, which reconnects by itself until the server says that it should not.

/** @import { Closed, Message, Result } from "./protocol.js" */
import { PROTOCOL } from "./protocol.js";

const RETRIED = ["stopping", "timeout", "flooding"];
const LONGEST_WAIT_MS = 3000;

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<number, (result: Result) => void>} */
  #awaited = new Map();
  #lastId = 0;
  #failures = 0;
  #retry = 0;
  #listener;

  /**
   * @param {{ hello: () => object, message: (message: Message) => void, lost: (final?: Closed) => void }} listener
   */
  constructor(listener) {
    this.#listener = listener;
  }

  open() {
    clearTimeout(this.#retry);
    this.#socket?.close();
    const address = new URL("ws", location.href);
    address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
    const socket = (this.#socket = new WebSocket(address));
    /** @type {Closed | undefined} */
    let final;
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", protocol: PROTOCOL, ...this.#listener.hello() }));
    socket.onmessage = ({ data }) => {
      if (socket !== this.#socket) return;
      /** @type {Message} */
      const message = JSON.parse(data);
      if (message.type === "welcome") this.#failures = 0;
      if (message.type === "closed" && !RETRIED.includes(message.code)) final = message;
      if (message.type === "result") this.#settle(message);
      else this.#listener.message(message);
    };
    socket.onclose = () => {
      if (socket !== this.#socket) return;
      for (const id of [...this.#awaited.keys()])
        this.#settle({ type: "result", id, ok: false, message: "Not connected." });
      this.#listener.lost(final);
      if (!final) this.#retry = setTimeout(() => this.open(), Math.min(LONGEST_WAIT_MS, 250 * 2 ** this.#failures++));
    };
  }

  /**
   * @param {object} message
   * @returns {boolean} whether there was a connection to send it on
   */
  send(message) {
    const isOpen = this.#socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket?.send(JSON.stringify(message));
    return isOpen;
  }

  /**
   * @param {object} message
   * @returns {Promise<Result>}
   */
  ask(message) {
    const id = ++this.#lastId;
    return new Promise((resolve) => {
      this.#awaited.set(id, resolve);
      if (!this.send({ ...message, id })) this.#settle({ type: "result", id, ok: false, message: "Not connected." });
    });
  }

  /**
   * @param {string} action
   * @param {object} [fields]
   */
  request(action, fields) {
    return this.ask({ type: "request", action, ...fields });
  }

  /** @param {Result} result */
  #settle(result) {
    this.#awaited.get(result.id)?.(result);
    this.#awaited.delete(result.id);
  }
}
