// What a click means, given the thing under the pointer and the item in the hand.

/** @import { Thing, Vec } from "./protocol.js" */
/** @import { World } from "./world.js" */
/** @typedef {{ label: string, action: string, fields: object }} Intent */

/**
 * @param {World} world
 * @param {Thing | undefined} thing
 */
function holdsWater(world, thing) {
  return (
    thing?.kind === "water_object" ||
    (thing?.kind === "barricade" && /^(tank|barrel_rain)$/.test(world.assetOf(thing)?.barricade?.build ?? ""))
  );
}

/**
 * The point that a ray from the eye should go towards: the middle of a slot or wall, a top, or the ground.
 * @param {World} world
 * @param {Thing | undefined} thing
 * @param {Vec} ground
 * @returns {Vec}
 */
export function aimAt(world, thing, ground) {
  if (!thing || !["solid", "vehicle", "barricade"].includes(thing.kind)) return ground;
  const top = thing.position[1] + world.sizeOf(thing)[1] / 2;
  const isLow = top < (world.you?.position[1] ?? 0) + 1.5;
  return thing.slot ? thing.position : [ground[0], isLow ? top : thing.position[1], ground[2]];
}

/**
 * @param {World} world
 * @param {Thing | undefined} thing
 * @param {Vec} ground
 * @param {number} turn degrees, for a piece that is placed
 * @returns {Intent | undefined}
 */
export function primary(world, thing, ground, turn) {
  const [uses, asset] = [world.held()?.uses ?? [], thing && world.assetOf(thing)];
  const target = thing && { kind: thing.kind, id: thing.id };
  if (uses.includes("place"))
    return { label: "build", action: "place", fields: { point: aimAt(world, thing, ground), rotation: [0, turn, 0] } };
  if (thing?.kind === "drop") return { label: "pick up", action: "pick_up", fields: { drop: thing.id } };
  if (thing?.kind === "resource" && asset?.forage)
    return { label: "pick", action: "forage", fields: { resource: thing.id } };
  if (uses.includes("refill"))
    return {
      label: "refill",
      action: "refill",
      fields: { source: holdsWater(world, thing) ? { thing: target } : { point: ground } },
    };
  if (thing?.kind === "player" && uses.includes("aid"))
    return { label: "aid", action: "aid", fields: { target: thing.id } };
  if (thing?.kind === "node" && asset?.by_holding && !uses.includes("hit")) return secondary(world, thing);
  if (thing && ["resource", "node", "player", "barricade"].includes(thing.kind))
    return { label: "hit", action: "hit", fields: { target } };
  return undefined;
}

/**
 * @param {World} world
 * @param {Thing | undefined} thing
 * @returns {Intent | undefined}
 */
export function secondary(world, thing) {
  if (world.you?.vehicle) return { label: "stand", action: "stand", fields: {} };
  if (!thing) return undefined;
  const { kind, id } = thing;
  if (holdsWater(world, thing) && world.held()?.uses?.includes("refill"))
    return { label: "pour", action: "pour", fields: { source: { thing: { kind, id } } } };
  if (kind === "node")
    return {
      label: world.assetOf(thing)?.action_text?.toLowerCase() ?? "harvest",
      action: "harvest",
      fields: { node: id },
    };
  if (kind === "barricade") return { label: "salvage", action: "salvage", fields: { barricade: id } };
  return kind === "vehicle" ? { label: "sit", action: "sit", fields: { vehicle: id } } : undefined;
}

/**
 * @param {World} world
 * @param {Thing} thing
 */
export function describe(world, thing) {
  const asset = world.assetOf(thing);
  const name = thing.name ?? asset?.display_name ?? (thing.slot ? `${thing.slot} slot` : thing.kind.replace("_", " "));
  const full = thing.kind === "player" ? 100 : (asset?.health ?? asset?.barricade?.health);
  const details = [
    thing.health !== undefined && !asset?.forage && `${thing.health}/${full}`,
    thing.remaining !== undefined && `${thing.remaining} left`,
    thing.count !== undefined && `×${thing.count}`,
    holdsWater(world, thing) && (thing.broken ? "broken" : `${thing.amount} water`),
  ];
  return [name, ...details.filter(Boolean)].join(" · ");
}
