// What the operator's panel knows. Each part is a store, so that the others are not drawn again.

/** @import { Connection } from "../net/connection.js" */
/** @import { Message, Vec } from "../net/protocol.js" */
/** @import { LogLine, ModStatus, PlayerRow, Status, Trace } from "./protocol.js" */
import { regionOf } from "../game/world.js";
import { Store } from "../store.js";

/** @typedef {"players" | "mods" | "console" | "trace"} Tab */

export const PLOTTED_TICKS = 250;
const MAX_LINES = 1000;
const BETWEEN_ROSTERS_MS = 1000;
/** On a narrower screen the panel covers the map, so it starts closed. */
export const narrowScreen = matchMedia("(max-width: 760px)");

/**
 * The last lines of something, each with a number of its own.
 * @template Line
 */
class Feed extends Store {
  /** @type {(Line & { id: number })[]} */
  lines = [];
  #lastId = 0;

  /** @param {Line[]} lines */
  add(lines) {
    if (lines.length === 0) return;
    const numbered = lines.map((line) => ({ ...line, id: ++this.#lastId }));
    this.lines = [...this.lines, ...numbered].slice(-MAX_LINES);
    this.changed();
  }

  clear() {
    this.lines = [];
    this.changed();
  }
}

export class Operator extends Store {
  isOpen = !narrowScreen.matches;
  /** @type {Tab} */
  tab = "mods";
  roster = Object.assign(new Store(), { players: /** @type {PlayerRow[]} */ ([]) });
  mods = Object.assign(new Store(), { all: /** @type {ModStatus[]} */ ([]) });
  ticks = Object.assign(new Store(), { work: /** @type {number[]} */ ([]) });
  /** @type {Feed<LogLine>} */
  log = new Feed();
  /** @type {Feed<Trace>} */
  traces = new Feed();
  #isAccepted = false;
  #isGreeting = false;
  #lastLogTime = 0;
  /** The region that the server was last told to show; empty for the operator's own player's. */
  #watched = "";
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    super();
    this.#connection = connection;
    setInterval(() => this.#refreshRoster(), BETWEEN_ROSTERS_MS);
  }

  /** @param {boolean} isOpen */
  show(isOpen) {
    this.isOpen = isOpen;
    this.changed();
  }

  /** @param {Tab} tab */
  choose(tab) {
    this.tab = tab;
    this.changed();
  }

  /** @param {Message} message */
  receive(message) {
    if (message.type === "welcome") {
      this.#isAccepted = this.#isGreeting = message.operator;
      this.#watched = "";
      void this.#refreshRoster();
    } else if (message.type === "status") {
      this.#update(message);
    }
  }

  /**
   * Has the server send the world around a point, or without one around the operator's player.
   * @param {Vec | undefined} point
   */
  look(point) {
    const region = point ? regionOf(point) : "";
    if (!this.#isAccepted || region === this.#watched) return;
    const isSent = this.#connection.send({ type: "watch", x: point?.[0], z: point?.[2] });
    if (isSent) this.#watched = region;
  }

  /**
   * Runs a console command, and shows it and its output in the console.
   * @param {string} text
   * @returns {Promise<string>} the output
   */
  async command(text) {
    this.log.add([{ time: Date.now(), level: "command", source: "", text }]);
    const { ok, output = "", message = "" } = await this.#connection.ask({ type: "command", text });
    const answer = ok ? output : message;
    const level = ok ? "output" : "error";
    if (answer) this.log.add([{ time: Date.now(), level, source: "", text: answer }]);
    return answer;
  }

  /**
   * @template Data
   * @param {string} ask
   * @param {object} [fields]
   * @returns {Promise<{ data?: Data, problem?: string }>}
   */
  async ask(ask, fields) {
    const { ok, data, message } = await this.#connection.ask({ type: "panel", ask, ...fields });
    return ok ? { data: /** @type {Data} */ (data) } : { problem: message };
  }

  /** @param {Status} status */
  #update({ log, traces, tick_ms: work, mods }) {
    // After a reconnect, the server's old lines include some that are shown already.
    const lines = this.#isGreeting ? log.filter(({ time }) => time > this.#lastLogTime) : log;
    this.#isGreeting = false;
    this.#lastLogTime = log.at(-1)?.time ?? this.#lastLogTime;
    this.log.add(lines);
    this.traces.add(traces);
    this.ticks.work = [...this.ticks.work, ...work].slice(-PLOTTED_TICKS);
    if (mods) {
      this.mods.all = mods;
      this.mods.changed();
      this.ticks.changed();
    }
  }

  async #refreshRoster() {
    if (!this.#isAccepted || document.hidden) return;
    /** @type {{ data?: PlayerRow[] }} */
    const { data } = await this.ask("players");
    if (!data || JSON.stringify(data) === JSON.stringify(this.roster.players)) return;
    this.roster.players = data;
    this.roster.changed();
  }
}
