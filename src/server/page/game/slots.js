// The player's slots, and rearranging them.

/** @import { Game } from "./game.js" */
/** @import { World } from "./world.js" */

/**
 * A slot of the player's, or of the container that they have open.
 * @typedef {{ side: "own" | "opened", slot: number }} Place
 */

export const HOTBAR_SLOTS = 8;
export const FIRST_BACKPACK_SLOT = 10;
export const ALL_SLOTS = 42;

/**
 * The numbers from `first` up to, but without, `end`.
 * @param {number} first
 * @param {number} end
 */
export function range(first, end) {
  return Array.from({ length: end - first }, (_, index) => first + index);
}

/**
 * Holds a hotbar slot, or puts it away if it is held.
 * @param {Game} game
 * @param {number} slot
 */
export function select(game, slot) {
  void game.request("select", { slot: slot === game.world?.you?.selected ? null : slot });
}

/**
 * Brings any slot into the hand, through a free hotbar slot if there is one.
 * @param {Game} game
 * @param {number} slot
 */
export function hold(game, slot) {
  const { world } = game;
  const free = range(0, HOTBAR_SLOTS).find((one) => !world?.slot(one));
  const to = slot < HOTBAR_SLOTS ? slot : (free ?? world?.you?.selected ?? HOTBAR_SLOTS - 1);
  if (to !== slot) void game.request("swap", { from: slot, to });
  void game.request("select", { slot: to });
}

/**
 * @param {World | undefined} world
 * @param {Place} place
 */
export function stackAt(world, { side, slot }) {
  const slots = side === "own" ? world?.you?.slots : world?.you?.opened?.slots;
  return slots?.find((stack) => stack.slot === slot);
}

/**
 * Puts a stack on a slot. Like stacks join, and the player's own unlike ones change places.
 * @param {Game} game
 * @param {Place} from
 * @param {Place} to
 */
export function move(game, from, to) {
  const moved = stackAt(game.world, from);
  const there = stackAt(game.world, to);
  if (!moved || moved === there) return;
  const stackSize = game.world?.info.items[moved.asset].stack ?? 1;
  const isLike = there?.asset === moved.asset && there.quality === moved.quality;
  const joins = isLike && there.label === moved.label && there.count < stackSize;
  if (from.side === "own" && to.side === "own" && !joins) {
    void game.request("swap", { from: from.slot, to: to.slot });
  } else if (there && !joins && from.side !== to.side) {
    void moveAcross(game, from);
  } else {
    const count = joins ? Math.min(moved.count, stackSize - there.count) : undefined;
    const target = { to: to.side, to_slot: to.slot };
    void game.request("move_item", { from: from.side, slot: from.slot, ...target, count });
  }
}

/**
 * Moves a stack into the open container or out of it, to wherever it fits.
 * @param {Game} game
 * @param {Place} from
 * @param {number} [count] all of it, if not given
 * @returns {Promise<boolean>} whether it moved
 */
export async function moveAcross(game, from, count) {
  if (!stackAt(game.world, from)) return false;
  const to = from.side === "own" ? "opened" : "own";
  const { ok } = await game.request("move_item", { from: from.side, slot: from.slot, to, count });
  return ok;
}

/**
 * @param {Game} game
 * @param {number} slot
 * @param {number} [count] the whole stack, if not given
 */
export async function drop(game, slot, count) {
  const stack = game.world?.slot(slot);
  if (!stack) return;
  const dropped = `${game.world?.nameOf(stack)} ×${count ?? stack.count}`;
  const { ok } = await game.request("drop", { slot, count: count ?? stack.count });
  if (ok) game.toasts.note(`Dropped ${dropped}`);
}

/** @param {Game} game */
export function dropHeld(game) {
  const held = game.world?.held;
  if (held) void drop(game, held.slot, 1);
  else game.toasts.note("Hold something to drop it.");
}
