// What the player sees over the map: vitals, slots, progress, chat and the mods' lines.

/** @import { Connection } from "./connection.js" */
/** @import { GameEvent, Update, You } from "./protocol.js" */
/** @import { World } from "./world.js" */
import { addLines, byId, lineEntry, make } from "./dom.js";

const HOTBAR = 8;
const FIRST_BACKPACK_SLOT = 10;
const SLOTS = 42;
const NOTICE_MS = 2500;
const VITALS = /** @type {const} */ ([
  ["health", "Health", "#ff8577"],
  ["food", "Food", "#f2c263"],
  ["water", "Water", "#6fc0f0"],
  ["virus", "Immunity", "#a5dc7a"],
  ["stamina", "Stamina", "#d9c8ff"],
]);

/**
 * @param {number} percent
 * @param {string} [tint]
 */
function bar(percent, tint = "") {
  const element = make("i", "");
  element.style.setProperty("--share", `${percent}%`);
  element.style.setProperty("--tint", tint);
  return element;
}

export class Hud {
  /** @type {Map<string, string>} */
  #lines = new Map();
  /** @type {You | undefined} */
  #you;
  #shownSlots = "";
  #noticeTimer = 0;
  /** @type {Animation | undefined} */
  #progress;
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    this.chatInput = lineEntry("say", (text) => {
      if (text) void connection.request("say", { text });
      this.chatInput.blur();
    });
  }

  reset() {
    this.#lines.clear();
    this.#shownSlots = "";
    byId("hud").replaceChildren();
    byId("self").hidden = true;
  }

  /**
   * @param {World} world
   * @param {Update} update
   */
  update(world, update) {
    const minutes = Math.floor(world.hour * 60);
    const clock = [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, "0")).join(":");
    const place = world.you && `${world.you.position[0].toFixed(0)}, ${world.you.position[2].toFixed(0)}`;
    byId("where").textContent = [world.info.map.name, clock, place].filter(Boolean).join(" · ");
    byId("say").hidden = !world.you;
    if (update.you) this.#showSelf(world, update.you);
    for (const event of update.events) this.#show(world, event);
  }

  /**
   * @param {string | undefined} text
   * @param {[number, number] | undefined} pointer
   * @param {boolean} isBad
   */
  tip(text, pointer, isBad) {
    const tip = byId("tip");
    tip.hidden = !text || !pointer;
    if (!text || !pointer) return;
    if (tip.textContent !== text) tip.textContent = text;
    tip.classList.toggle("bad", isBad);
    tip.style.translate = `${pointer[0] + 18}px ${pointer[1] + 18}px`;
  }

  /**
   * Holds a hotbar slot or puts it away. Any other slot changes places with the hand, or with a free hotbar slot.
   * @param {number} slot
   */
  select(slot) {
    const you = this.#you;
    if (slot < HOTBAR) return void this.#connection.request("select", { slot: slot === you?.selected ? null : slot });
    const free = [...Array(HOTBAR).keys()].find((one) => !you?.slots.some((filled) => filled.slot === one));
    void this.#connection.request("swap", { from: slot, to: you?.selected ?? free ?? HOTBAR - 1 });
  }

  /**
   * @param {World} world
   * @param {GameEvent} event
   */
  #show(world, event) {
    if (event.event === "message") {
      addLines(byId("chat"), [make("li", event.player === null ? "" : "private", event.text)]);
    } else if (event.event === "hud") {
      this.#lines.set(event.owner, event.text);
      const lines = [...this.#lines].sort().filter(([, text]) => text);
      byId("hud").replaceChildren(...lines.map(([, text]) => make("li", "", text)));
    } else if (event.event === "refused" && event.action !== "move" && event.code !== "busy") {
      this.#notice(event.message);
    } else if (event.event === "animation" && event.player === world.player && event.name !== "hit") {
      const [fill, label] = byId("progress").children;
      label.textContent = event.name;
      byId("progress").hidden = false;
      this.#progress?.cancel();
      this.#progress = fill.animate({ transform: ["scaleX(0)", "scaleX(1)"] }, event.seconds * 1000);
      this.#progress.onfinish = () => (byId("progress").hidden = true);
    }
  }

  /** @param {string} text */
  #notice(text) {
    byId("notice").textContent = text;
    clearTimeout(this.#noticeTimer);
    this.#noticeTimer = setTimeout(() => (byId("notice").textContent = ""), NOTICE_MS);
  }

  /**
   * @param {World} world
   * @param {You} you
   */
  #showSelf(world, you) {
    if (this.#you?.action && !you.action) this.#progress?.finish();
    this.#you = you;
    const { health, bleeding, broken } = you.vitals;
    const ailments = health === 0 ? ["Dead: R respawns"] : [bleeding && "Bleeding", broken && "Broken leg"];
    const vitals = VITALS.map(([key, label, tint]) =>
      make("span", "vital", `${label} ${you.vitals[key]}`, bar(you.vitals[key], tint)),
    );
    byId("vitals").replaceChildren(
      ...vitals,
      `${you.xp} XP`,
      ...ailments.flatMap((text) => (text ? make("b", "", text) : [])),
    );
    byId("self").hidden = false;

    const slots = JSON.stringify([you.slots, you.selected]);
    if (slots === this.#shownSlots) return;
    this.#shownSlots = slots;
    const buttons = [...Array(SLOTS).keys()].map((slot) => this.#slot(world, you, slot));
    byId("hotbar").replaceChildren(...buttons.slice(0, HOTBAR));
    byId("backpack").replaceChildren(
      ...buttons.slice(FIRST_BACKPACK_SLOT),
      ...buttons.slice(HOTBAR, FIRST_BACKPACK_SLOT),
    );
  }

  /**
   * @param {World} world
   * @param {You} you
   * @param {number} slot
   */
  #slot(world, you, slot) {
    const stack = you.slots.find((one) => one.slot === slot);
    const mark = slot < HOTBAR ? String(slot + 1) : slot < FIRST_BACKPACK_SLOT ? "worn" : "";
    const button = make("button", slot === you.selected ? "slot held" : "slot", make("small", "", mark));
    if (stack) {
      const { display_name: name, uses } = world.info.items[stack.asset];
      button.append(uses?.includes("refill") ? `${name} (${stack.water_type})` : name);
      if (stack.count > 1) button.append(make("b", "", String(stack.count)));
      if (stack.quality < 100) button.append(bar(stack.quality));
    }
    button.addEventListener("click", () => {
      this.select(slot);
      button.blur();
    });
    return button;
  }
}
