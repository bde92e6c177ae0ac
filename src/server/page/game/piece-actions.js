// What a player can do with a placed piece.

/** @import { Asset, Thing } from "../net/protocol.js" */
/** @import { Action } from "./actions.js" */
/** @import { World } from "./world.js" */
import { withArticle } from "./words.js";

const SALVAGE_METRES = 19;
/** The rules allow 20 m, but a player who walks up first has no wall in the way. */
const USE_METRES = 4;

/** @type {Record<string, string>} */
const OUTCOMES = { Claim: "You will respawn at this bed.", Unclaim: "The bed is free again." };

/**
 * @param {World} world
 * @param {Thing} piece
 * @param {Action} hit
 * @returns {Action[]}
 */
export function pieceActions(world, piece, hit) {
  const asset = /** @type {Asset} */ (world.assetOf(piece));
  const isMine = world.isMine(piece);
  const uses = useActions(world, piece);
  const actions = [];
  if (world.holds("repair")) {
    const isWhole = piece.health === asset.barricade?.health;
    actions.push({ ...hit, label: "Repair", problem: isWhole ? "It is not damaged" : undefined });
  } else if (!world.held || world.holds("hit")) {
    // A click swings at a piece that has a use only if it is a stranger's, and with a weapon.
    const byClick = uses.length === 0 || (!isMine && world.holds("hit"));
    actions.push({ ...hit, byClick, problem: whyUnhurt(world, asset) });
  }
  const ordered = actions[0]?.byClick ? [...actions, ...uses] : [...uses, ...actions];
  const isAnybodys = world.buildOf(piece) === "charge";
  return isMine || isAnybodys ? [...ordered, salvage(world, piece, asset)] : ordered;
}

/**
 * @param {World} world
 * @param {Thing} piece
 * @returns {Action[]}
 */
function useActions(world, piece) {
  const label = useLabel(world, piece);
  if (!label) return [];
  const problem = piece.locked && !world.isMine(piece) ? "Locked" : undefined;
  const shared = { byClick: true, byUse: true, reach: USE_METRES, problem };
  if (label === "Write") return [{ label, action: "write", ...shared }];
  const fields = { target: { kind: piece.kind, id: piece.id } };
  const use = { label, action: "use", fields, done: OUTCOMES[label], ...shared };
  const canSiphon = label === "Refuel" && Boolean(piece.fuel);
  const siphon = { label: "Siphon", action: "siphon", fields, reach: USE_METRES };
  return canSiphon ? [use, siphon] : [use];
}

/**
 * What using a piece would do now, if anything.
 * @param {World} world
 * @param {Thing} piece
 */
function useLabel(world, { fuel, ripe, storage, open, on, text, claimed_by: sleeper }) {
  if (fuel !== undefined && world.holds("fuel")) return world.held?.fuel ? "Refuel" : "Siphon";
  if (ripe) return "Harvest";
  if (ripe === false && world.holds("fertilize")) return "Fertilise";
  if (storage) return "Open";
  if (open !== undefined) return open ? "Close" : "Open";
  if (on !== undefined) return on ? "Turn off" : "Turn on";
  if (text !== undefined) return "Write";
  if (sleeper === null) return "Claim";
  return sleeper === world.you?.account ? "Unclaim" : undefined;
}

/**
 * @param {World} world
 * @param {Asset} asset
 */
function whyUnhurt(world, asset) {
  if (asset.barricade?.vulnerable || world.heldAsset?.melee?.invulnerable) return undefined;
  const tool = world.info.items.find(({ melee }) => melee?.invulnerable);
  return tool ? `Breaking it takes ${withArticle(tool.display_name)}` : "No weapon hurts this";
}

/**
 * @param {World} world
 * @param {Thing} piece
 * @param {Asset} asset
 * @returns {Action}
 */
function salvage(world, piece, { display_name: name, barricade }) {
  const isDamaged = (piece.health ?? 0) < (barricade?.health ?? 0);
  const sentences = [
    isDamaged
      ? `This ${name} is damaged, so at most one of its materials comes back.`
      : `The ${name} goes back into your backpack.`,
  ];
  if (piece.claimed_by === world.you?.account) sentences.push("You will no longer respawn here.");
  if (piece.storage) sentences.push("What it holds falls to the ground.");
  if (piece.fuel) sentences.push("Its fuel is lost.");
  const fields = { barricade: piece.id };
  const warning = sentences.join(" ");
  return { label: "Salvage", action: "salvage", fields, reach: SALVAGE_METRES, warning };
}
