// What a player can do with a thing, given the item in their hand.

/** @import { Asset, Thing, Vec } from "../net/protocol.js" */
/** @import { World } from "./world.js" */
import { pieceActions } from "./piece-actions.js";
import { withArticle } from "./words.js";

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {string} action the request's name
 * @property {object} [fields] the request's fields
 * @property {boolean} [byClick] whether a click may do it; the first such action wins
 * @property {boolean} [byUse] whether the use key may do it
 * @property {boolean} [isLongShot] whether only a mod could make it work, so that no tip offers it
 * @property {number} [reach] metres from the eye; from further off the player walks there first
 * @property {boolean} [repeats] whether it goes on while the button is held
 * @property {string} [warning] what the player has to agree to first
 * @property {string} [done] what to say afterwards, where nothing else would show
 * @property {string} [problem] why the rules will refuse it
 */

/**
 * What is pointed at.
 * @typedef {{ point: Vec, thing: Thing | undefined, water: string | undefined }} Spot
 */

export const PICK_UP_METRES = 4;
const FIST_METRES = 1.75;
const NODE_METRES = 3;
const AID_METRES = 3;
const SEAT_METRES = 3;
const WATER_METRES = 6;
const FORAGE_METRES = 19;

/**
 * @param {World} world
 * @param {Spot} spot
 * @param {number} turn degrees, for a piece that is placed
 * @returns {Action[]}
 */
export function actionsAt(world, spot, turn) {
  if (!world.you || world.isDead) return [];
  const actions = waterActions(world, spot);
  if (world.holds("place")) {
    const fields = { point: aimAt(world, spot), rotation: [0, turn, 0] };
    actions.push({ label: "Build", action: "place", fields, byClick: true });
  }
  if (!spot.thing) return actions;
  actions.push(...thingActions(world, spot.thing));
  // The rules have no use for this thing, but a mod may.
  if (!actions.some(({ byUse }) => byUse)) {
    const fields = { target: { kind: spot.thing.kind, id: spot.thing.id } };
    actions.push({ label: "Use", action: "use", fields, isLongShot: true });
  }
  return actions;
}

/**
 * What can be done with the held item, wherever the player points.
 * @param {World} world
 * @returns {Action | undefined}
 */
export function heldAction(world) {
  const { held, heldAsset, you } = world;
  if (!held || !heldAsset || !you) return undefined;
  if (world.holds("refill")) return { label: "Drink", action: "drink" };
  if (world.holds("detonate")) return { label: "Detonate", action: "detonate" };
  if (!world.holds("consume")) return undefined;
  if (!world.holds("aid")) {
    const isDrink = heldAsset.tags.some((tag) => /^(drink|water)/.test(tag));
    return { label: isDrink ? "Drink" : "Eat", action: "consume" };
  }
  const { health, virus, bleeding, broken } = you.vitals;
  const isWell = health === 100 && virus === 100 && !bleeding && !broken;
  const warning = `You are in full health, and the ${world.nameOf(held)} would be spent.`;
  return { label: "Apply", action: "consume", warning: isWell ? warning : undefined };
}

/**
 * @param {World} world
 * @param {Thing | undefined} thing
 */
export function holdsWater(world, thing) {
  if (thing?.kind === "water_object") return !thing.fuel;
  return ["tank", "barrel_rain"].includes(world.buildOf(thing)) && thing?.fuel === undefined;
}

/**
 * @param {World} world
 * @param {Thing} thing
 * @returns {Action[]}
 */
export function thingActions(world, thing) {
  const { kind, id } = thing;
  if (kind === "resource") return [resourceAction(world, thing)];
  if (kind === "node") return nodeActions(world, thing);
  if (kind === "player") return playerActions(world, thing);
  if (kind === "barricade") return pieceActions(world, thing, hit(world, thing, "Hit"));
  if (kind === "drop") {
    const how = { byClick: true, byUse: true, reach: PICK_UP_METRES };
    return [{ label: "Pick up", action: "pick_up", fields: { drop: id }, ...how }];
  }
  if (kind === "water_object" && thing.fuel && world.holds("fuel")) {
    const how = { byClick: true, byUse: true, reach: WATER_METRES };
    return [{ label: "Siphon", action: "siphon", fields: { target: { kind, id } }, ...how }];
  }
  if (kind !== "vehicle") return [];
  if (world.you?.vehicle === id) return [{ label: "Stand up", action: "stand", byUse: true }];
  return [
    { label: "Sit", action: "sit", fields: { vehicle: id }, byUse: true, reach: SEAT_METRES },
  ];
}

/**
 * @param {World} world
 * @param {Thing} thing
 * @param {string} label
 * @returns {Action}
 */
function hit(world, { kind, id }, label) {
  const reach = world.heldAsset?.melee?.range ?? FIST_METRES;
  const fields = { target: { kind, id } };
  return { label, action: "hit", fields, byClick: true, repeats: true, reach };
}

/**
 * @param {World} world
 * @param {Thing} thing
 * @returns {Action}
 */
function resourceAction(world, thing) {
  const asset = /** @type {Asset} */ (world.assetOf(thing));
  if (asset.forage) {
    const how = { byClick: true, byUse: true, reach: FORAGE_METRES };
    return { label: "Pick", action: "forage", fields: { resource: thing.id }, ...how };
  }
  const action = hit(world, thing, asset.blade ? "Mine" : "Chop");
  /** @param {Asset} item */
  const cuts = ({ melee }) =>
    melee && (asset.by_any_melee || melee.blades.includes(asset.blade ?? 0));
  if (world.heldAsset ? cuts(world.heldAsset) : asset.by_fists) return action;
  const carried = world.you?.slots.map((stack) => world.info.items[stack.asset]).find(cuts);
  const tool = carried ?? world.info.items.find(cuts);
  if (!tool) return { ...action, problem: "No tool works on this" };
  const name = tool.display_name;
  return { ...action, problem: carried ? `Hold your ${name}` : `Needs ${withArticle(name)}` };
}

/**
 * @param {World} world
 * @param {Thing} thing
 * @returns {Action[]}
 */
function nodeActions(world, thing) {
  const asset = /** @type {Asset} */ (world.assetOf(thing));
  const problem = thing.remaining === 0 ? "Nothing is left; it grows back" : undefined;
  const shared = { byClick: true, repeats: true, reach: NODE_METRES, problem };
  const actions = [];
  if (asset.hits_per_harvest && (world.holds("hit") || !asset.by_holding)) {
    actions.push({ ...hit(world, thing, "Hit"), ...shared });
  }
  if (asset.by_holding) {
    const label = asset.action_text ?? "Harvest";
    actions.push({ label, action: "harvest", fields: { node: thing.id }, byUse: true, ...shared });
  }
  return actions;
}

/**
 * @param {World} world
 * @param {Thing} thing
 * @returns {Action[]}
 */
function playerActions(world, thing) {
  const { held } = world;
  if (thing.health === 0) return [];
  if (!held || world.holds("hit")) return [hit(world, thing, "Hit")];
  if (!world.holds("aid")) return [];
  const spent = `${thing.name} is at full health, and the ${world.nameOf(held)} would be spent.`;
  const how = {
    byClick: true,
    reach: AID_METRES,
    warning: thing.health === 100 ? spent : undefined,
  };
  return [{ label: "Aid", action: "aid", fields: { target: thing.id }, ...how }];
}

/**
 * @param {World} world
 * @param {Spot} spot
 * @returns {Action[]}
 */
function waterActions(world, { thing, point, water }) {
  if (!world.holds("refill")) return [];
  const fill = { label: "Fill", action: "refill", byClick: true, reach: WATER_METRES };
  if (!thing || !holdsWater(world, thing)) {
    return water && !thing ? [{ ...fill, fields: { source: { point } } }] : [];
  }
  const fields = { source: { thing: { kind: thing.kind, id: thing.id } } };
  if (world.held?.water_type === "empty") return [{ ...fill, fields }];
  return [
    { ...fill, fields },
    { label: "Pour", action: "pour", fields, reach: WATER_METRES },
  ];
}

/**
 * The point that a ray from the eye should go towards: a slot's or wall's middle, a top, or the
 * ground.
 * @param {World} world
 * @param {Spot} spot
 * @returns {Vec}
 */
function aimAt(world, { thing, point }) {
  if (!thing || !["solid", "vehicle", "barricade"].includes(thing.kind)) return point;
  if (thing.slot) return thing.position;
  const top = thing.position[1] + world.sizeOf(thing)[1] / 2;
  const isLow = top < (world.you?.position[1] ?? 0) + 1.5;
  return [point[0], isLow ? top : thing.position[1], point[2]];
}
