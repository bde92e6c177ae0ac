// How pieces and other made things look. A painter draws in metres, with the thing at the origin.

/** @import { World } from "../game/world.js" */
/** @import { Asset, Thing, Vec } from "../net/protocol.js" */
/** @import { Pen } from "./pen.js" */
import { ITEM_PICTURES } from "../art/items.js";
import { drawPicture, pictureOf } from "../art/pictures.js";
import { clamp, radians } from "../game/geometry.js";
import { OUTLINE, SHADOW, box, disc, gauge, ring } from "./pen.js";

const OWN = "#8fd4ff";
const STRANGER = "#ffb08a";
const SWINGING = ["door", "gate", "shutter"];
const FLAMES = ["campfire", "torch"];
const LAMPS = ["spot", "cage", "oven"];
const LIGHT_METRES = 7;

/**
 * @param {Pen} pen
 * @param {Thing} thing
 * @param {World} world
 */
export function paintPiece(pen, thing, world) {
  const asset = world.assetOf(thing);
  if (!asset?.barricade) return;
  const { build, size, health, wire_range: wireRange } = asset.barricade;
  const tint = world.isMine(thing) ? OWN : STRANGER;
  if (build === "claim") paintReach(pen, tint, world.info.rules.claim_radius);
  if (build === "safezone") paintReach(pen, "#7fe0c3", world.info.rules.safezone_radius);
  if (thing.on && thing.fuel && wireRange) paintReach(pen, "#ffd866", wireRange);

  pen.save();
  pen.rotate(radians(thing.rotation?.[1] ?? 0));
  if (thing.open && SWINGING.includes(build)) {
    pen.translate(-size[0] / 2, 0);
    pen.rotate(-Math.PI / 2.2);
    pen.translate(size[0] / 2, 0);
  }
  const fill = SWINGING.includes(build) ? "#b9824a" : "#2a2a22b0";
  box(pen, fill, footprint(size), thing.owner ? tint : OUTLINE);
  pen.restore();

  pen.save();
  // What is off, unripe or swung away is paler.
  if (thing.open || (isLight(build) && !shines(thing, build))) pen.globalAlpha = 0.55;
  const growth = thing.ripe === false ? 0.65 : 1;
  drawPicture(pen, pictureOf(asset), pictureSide(size) * growth);
  pen.restore();

  const light = stateColour(thing);
  if (light) {
    const corner = pictureSide(size) / 2 + 0.05;
    disc(pen, "#111a15", 0.19, corner, -corner);
    disc(pen, light, 0.13, corner, -corner);
  }
  gauge(pen, Math.max(size[2] / 2, 0.4) + 0.15, (thing.health ?? 0) / (health || 1));
}

/**
 * The piece in the hand, where it would go.
 * @param {Pen} pen
 * @param {Asset} asset
 * @param {number} yaw
 * @param {boolean} fits
 */
export function paintGhost(pen, asset, yaw, fits) {
  const size = asset.barricade?.size ?? [1, 1, 1];
  pen.save();
  pen.rotate(radians(yaw));
  const [width, height, depth] = footprint(size);
  box(pen, fits ? "#7dff6a99" : "#ff3a2acc", [width + 0.5, height, depth + 0.5], "#ffffff", 0.2);
  pen.restore();
  pen.globalAlpha = 0.8;
  drawPicture(pen, pictureOf(asset), pictureSide(size));
}

/**
 * The light of a lamp or a fire, which is drawn over the night.
 * @param {Pen} pen
 * @param {Thing} thing
 * @param {World} world
 */
export function paintGlow(pen, thing, world) {
  if (!shines(thing, world.buildOf(thing))) return;
  const glow = pen.createRadialGradient(0, 0, 0.3, 0, 0, LIGHT_METRES);
  glow.addColorStop(0, "#ffd27a58");
  glow.addColorStop(1, "#ffd27a00");
  pen.fillStyle = glow;
  pen.fillRect(-LIGHT_METRES, -LIGHT_METRES, LIGHT_METRES * 2, LIGHT_METRES * 2);
}

/**
 * @param {Pen} pen
 * @param {Thing} thing
 * @param {World} world
 */
export function paintSolid(pen, thing, world) {
  const size = world.sizeOf(thing);
  pen.rotate(radians(thing.rotation?.[1] ?? 0));
  if (thing.slot) {
    pen.setLineDash([0.15, 0.12]);
    box(pen, "#ffe08a22", size, "#ffe08ab0", 0);
  } else if (world.isOverhead(thing)) {
    box(pen, "#a57b4c70", size, "#0000", 0);
  } else {
    box(pen, "#6d5640", size, OUTLINE, 0);
  }
}

/**
 * @param {Pen} pen
 * @param {Thing} thing
 * @param {World} world
 */
export function paintVehicle(pen, thing, world) {
  const [width, , depth] = world.sizeOf(thing);
  pen.rotate(radians(thing.rotation?.[1] ?? 0));
  pen.fillStyle = "#23272b";
  for (const along of [-0.38, 0.2]) {
    pen.fillRect(-width / 2 - 0.12, depth * along, width + 0.24, depth * 0.18);
  }
  box(pen, "#b5553f", [width, 0, depth], OUTLINE, 0.35);
  pen.fillStyle = "#a9d6e8";
  pen.fillRect(-width * 0.38, -depth * 0.3, width * 0.76, depth * 0.12);
  pen.fillStyle = "#7d392b";
  pen.fillRect(-width * 0.38, depth * 0.05, width * 0.76, depth * 0.39);
}

/**
 * @param {Pen} pen
 * @param {Thing} thing
 * @param {World} world
 */
export function paintWell(pen, thing, world) {
  const radius = world.sizeOf(thing)[0] / 2;
  if (thing.fuel) {
    disc(pen, "#39424a", radius);
    return drawPicture(pen, ITEM_PICTURES.fuel, radius * 1.5);
  }
  disc(pen, SHADOW, radius, 0.12, 0.15);
  disc(pen, "#9aa0a6", radius);
  disc(pen, thing.amount && !thing.broken ? "#4d9fc4" : "#33302b", radius * 0.68);
  box(pen, "#8a5f38", [radius * 2.2, 0, radius * 0.24]);
}

/**
 * @param {Pen} pen
 * @param {Thing} thing
 * @param {World} world
 */
export function paintDrop(pen, thing, world) {
  const asset = world.assetOf(thing);
  disc(pen, "#111a1570", 0.42);
  if (asset) drawPicture(pen, pictureOf(asset), 0.68);
}

/**
 * @param {Pen} pen
 * @param {string} colour
 * @param {number} radius
 */
function paintReach(pen, colour, radius) {
  disc(pen, `${colour}10`, radius);
  ring(pen, `${colour}a0`, radius);
}

/**
 * A piece's size, with thin ones made thick enough to see.
 * @param {Vec} size
 * @returns {Vec}
 */
function footprint([width, height, depth]) {
  return [Math.max(width, 0.24), height, Math.max(depth, 0.24)];
}

/** @param {Vec} size */
function pictureSide([width, , depth]) {
  return clamp(Math.min(width, depth) * 0.95, 0.8, 1.5);
}

/** @param {string} build */
function isLight(build) {
  return FLAMES.includes(build) || LAMPS.includes(build);
}

/**
 * @param {Thing} thing
 * @param {string} build
 */
function shines({ on, powered }, build) {
  return Boolean(on) && (FLAMES.includes(build) || (LAMPS.includes(build) && Boolean(powered)));
}

/**
 * The colour of the dot that says how a piece is doing, if it has anything to say.
 * @param {Thing} thing
 */
function stateColour({ on, powered, fuel, ripe, amount }) {
  if (on) return powered === false || fuel === 0 ? "#ff8577" : "#a5dc7a";
  if (ripe) return "#ffd866";
  return amount ? "#5bb4ea" : undefined;
}
