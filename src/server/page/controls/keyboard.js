// The game's keys. They go by their place on the keyboard, whatever its layout.

import { aim, camera, game, hands, operator, session, steering, toggleWholeMap } from "../app.js";
import { HOTBAR_SLOTS, dropHeld, select } from "../game/slots.js";

/** While the focus is in one of these, keys belong to it. */
const TAKES_KEYS = "input, textarea, select, dialog, #panel";
const ZOOM_STEP = 1.3;

/** @type {Record<string, () => void>} */
const VIEW_KEYS = {
  KeyM: toggleWholeMap,
  KeyH: () => game.toggle("help"),
  KeyO: () => session.isOperator && operator.show(!operator.isOpen),
  KeyC: () => camera.follow(game.player),
  Equal: () => camera.zoom(ZOOM_STEP, [camera.width / 2, camera.height / 2]),
  Minus: () => camera.zoom(1 / ZOOM_STEP, [camera.width / 2, camera.height / 2]),
};

/** @type {Record<string, () => void>} */
const PLAYER_KEYS = {
  KeyE: () => hands.use(aim.sight),
  KeyF: () => hands.useHeld(),
  KeyQ: () => dropHeld(game),
  KeyR: () => (game.world?.isDead ? void game.request("respawn") : aim.turnPiece()),
  KeyB: () => game.toggle("crafting"),
  KeyI: () => game.toggle("backpack"),
};

export function listenToKeys() {
  addEventListener("keydown", keyDown);
  addEventListener("keyup", ({ code }) => steering.release(code));
  addEventListener("blur", () => steering.releaseAll());
}

/** @param {KeyboardEvent} event */
function keyDown(event) {
  const { code, key, target } = event;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (session.screen !== "world" || !(target instanceof Element)) return;
  if (key === "Escape" && !target.closest("dialog, #panel")) return closeTopmost();
  if (target.closest(TAKES_KEYS) || event.repeat) return;

  const isPlaying = game.world?.you !== undefined;
  const slot = Number(/^Digit(\d)$/.exec(code)?.[1]) - 1;
  const shortcut = VIEW_KEYS[code] ?? (isPlaying ? PLAYER_KEYS[code] : undefined);
  if (isPlaying && (key === "/" || (key === "Enter" && target === document.body))) {
    // A slash goes on into the field, where it begins a command.
    if (key === "Enter") event.preventDefault();
    steering.releaseAll();
    document.getElementById("say")?.focus();
  } else if (shortcut) {
    event.preventDefault();
    shortcut();
  } else if (isPlaying && slot >= 0 && slot < HOTBAR_SLOTS) {
    select(game, slot);
  } else {
    steering.press(code);
  }
}

function closeTopmost() {
  if (aim.pin) aim.unpin();
  else if (game.sheet) game.show(undefined);
  else if (camera.showsWholeMap) toggleWholeMap();
  else game.show("help");
}
