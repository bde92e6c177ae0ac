// The game as this player knows it: the world, and what the server has told them alone.

/** @import { Connection } from "../net/connection.js" */
/** @import { DeathEvent, GameEvent, HudEvent, Marker, Menu } from "../net/protocol.js" */
/** @import { Message, Thing, Update, You } from "../net/protocol.js" */
import { OFFLINE } from "../net/connection.js";
import { Store } from "../store.js";
import { Chat } from "./chat.js";
import { Toasts } from "./toasts.js";
import { World } from "./world.js";

/** @typedef {{ name: string, seconds: number, began: number }} Progress */
/** @typedef {"backpack" | "crafting" | "help"} Sheet */
/** @typedef {{ text: string, yes: string, agreed: () => void }} Question */

export class Game extends Store {
  /** @type {World | undefined} */
  world;
  /** @type {number | null} */
  player = null;
  /** The mods' lines. @type {Map<string, HudEvent>} */
  hud = new Map();
  /** @type {Map<string, Marker>} */
  markers = new Map();
  /** The menu that a mod has opened. @type {Menu | undefined} */
  menu;
  /** The sign that the player is writing on. @type {Thing | undefined} */
  sign;
  /** The timed action under way. @type {Progress | undefined} */
  progress;
  /** How the player died, if they are dead and this tab saw it. @type {DeathEvent | undefined} */
  death;
  /** When a dead player comes back, by `performance.now`. @type {number | undefined} */
  respawnAt;
  /** The window that is open beside the map. @type {Sheet | undefined} */
  sheet;
  /** What the player has to agree to before it is done. @type {Question | undefined} */
  question;
  toasts = new Toasts();
  /** Whether the page has asked to close the container, and has yet to see it closed. */
  #isClosing = false;
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    super();
    this.#connection = connection;
    this.chat = new Chat(connection);
  }

  /** @param {Message} message */
  receive(message) {
    if (message.type === "welcome") {
      if (message.player !== this.player) this.#forgetPlayer();
      this.player = message.player;
      this.chat.sendWaiting();
    } else if (message.type === "world") {
      this.world = new World(message, this.player);
      this.hud.clear();
      this.markers.clear();
      this.menu = undefined;
    } else if (message.type === "update" && this.world) {
      this.#update(this.world, message);
    } else {
      return;
    }
    this.changed();
  }

  /**
   * Asks the server to do something. Its refusals are shown as they come with the updates.
   * @param {string} action
   * @param {object} [fields]
   */
  async request(action, fields) {
    const result = await this.#connection.request(action, fields);
    const isUnheard = !result.ok && (result.code === OFFLINE || !result.code);
    if (isUnheard) this.toasts.problem(result.message ?? "");
    return result;
  }

  /** @param {Sheet | undefined} sheet */
  show(sheet) {
    const leavesContainer = this.world?.you?.opened && sheet !== "backpack" && sheet !== "crafting";
    if (leavesContainer) {
      this.#isClosing = true;
      void this.request("close");
    }
    this.sheet = sheet;
    this.changed();
  }

  /** @param {Sheet} sheet */
  toggle(sheet) {
    this.show(this.sheet === sheet ? undefined : sheet);
  }

  /** @param {Question | undefined} question */
  ask(question) {
    this.question = question;
    this.changed();
  }

  /** @param {Thing | undefined} sign */
  writeOn(sign) {
    this.sign = sign;
    this.changed();
  }

  /** It goes at once, so that a player without a connection is not stuck behind it. */
  closeMenu() {
    void this.#connection.request("choose", { menu: this.menu?.serial, option: null });
    this.menu = undefined;
    this.changed();
  }

  #forgetPlayer() {
    this.sign = undefined;
    this.death = undefined;
    this.progress = undefined;
    this.sheet = undefined;
    this.question = undefined;
    this.chat.clear();
  }

  /**
   * @param {World} world
   * @param {Update} update
   */
  #update(world, update) {
    const before = world.you;
    world.apply(update);
    if (update.you) this.#noteSelf(world, before, update.you);
    for (const event of update.events) this.#note(event);
  }

  /**
   * @param {World} world
   * @param {You | undefined} before
   * @param {You} you
   */
  #noteSelf(world, before, you) {
    const isAtContainer = you.opened && this.sheet === "backpack";
    if (before && !isAtContainer) this.toasts.showGains(world, before, you);
    if (containerOf(you) !== containerOf(before)) {
      // A player who closed it themselves may have opened another window since.
      if (you.opened) this.sheet = "backpack";
      else if (!this.#isClosing && this.sheet === "backpack") this.sheet = undefined;
      this.#isClosing = false;
    }
    if (!you.action) this.progress = undefined;
    if (!world.isDead) this.death = undefined;
    const wait = you.respawn_in;
    this.respawnAt = typeof wait === "number" ? performance.now() + wait * 1000 : undefined;
  }

  /** @param {GameEvent} event */
  #note(event) {
    if (event.event === "message") {
      // A menu also comes as text, for clients that cannot draw it.
      if (!event.menu) this.chat.add(event);
    } else if (event.event === "hud") {
      if (event.text || typeof event.bar === "number") this.hud.set(event.owner, event);
      else this.hud.delete(event.owner);
    } else if (event.event === "marker") {
      if (event.marker) this.markers.set(event.key, event.marker);
      else this.markers.delete(event.key);
    } else if (event.event === "menu") {
      this.menu = event.menu ?? undefined;
    } else if (event.event === "died") {
      this.death = event;
    } else if (event.event === "refused") {
      if (isWorthTelling(event)) this.toasts.problem(event.message);
    } else if (event.event === "animation" && event.player === this.player) {
      const { name, seconds } = event;
      if (name !== "hit") this.progress = { name, seconds, began: performance.now() };
    }
  }
}

/**
 * Something that tells one open container from another.
 * @param {You | undefined} you
 */
function containerOf(you) {
  return you?.opened ? (you.opened.barricade ?? you.opened.title) : undefined;
}

/**
 * The page tries again by itself when the player is busy, and a wall needs no explaining.
 * @param {{ action: string, code: string }} refusal
 */
function isWorthTelling({ action, code }) {
  if (action === "move") return code === "cancelled";
  // A menu shows its own refusals, and the player has not asked to look.
  return code !== "busy" && action !== "choose" && action !== "look";
}
