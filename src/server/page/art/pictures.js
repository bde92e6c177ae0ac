// Which picture an item gets. Imported items and those of mods get one by their kind.

/** @import { Asset } from "../net/protocol.js" */
/** @import { Layer } from "./palette.js" */
import { ITEM_PICTURES } from "./items.js";
import { PIECE_PICTURES } from "./pieces.js";

const PICTURES = { ...ITEM_PICTURES, ...PIECE_PICTURES };

/**
 * Each picture, with the words that stand for it besides its own name.
 * @param {Record<string, string>} table
 * @returns {Map<string, string>} the picture of each word
 */
function byWord(table) {
  const pictures = new Map();
  for (const [picture, words] of Object.entries(table)) {
    for (const word of [picture, ...words.split(" ")]) pictures.set(word, picture);
  }
  return pictures;
}

const BY_BUILD = byWord({
  crate: "storage storage_wall",
  wall: "barricade barricade_wall",
  plank: "freeform",
  flag: "claim",
  shield: "safezone",
  barrel: "barrel_rain",
  tank: "oxygenator",
  lamp: "spot cage",
  pump: "oil",
  sentry: "sentry_freeform",
  beacon: "stereo",
  cart: "vehicle",
  sign: "sign_wall",
  spikes: "spike",
  bars: "fortification",
  window: "glass",
  hatch: "shutter",
  sprout: "farm",
  books: "library",
  shirt: "mannequin",
});

const BY_NAME = byWord({
  axe: "hatchet",
  hammer: "sledgehammer mallet",
  knife: "machete sword katana",
  plank: "wood",
  stone: "rock",
  metal: "scrap ingot bar iron nails",
  can: "canned",
  berries: "berry",
  carrot: "corn potato lettuce tomato wheat",
  bowl: "stew soup",
  cup: "tea coffee",
  vial: "antidote vaccine antibiotics potion",
  bandage: "rag dressing",
  sack: "fertilizer fertiliser gunpowder",
  sandbags: "sandbag",
  locker: "safe fridge",
});

/** By tag, and then by use. */
const BY_KIND = byWord({
  gun: "",
  ammo: "magazine",
  gear: "sight grip barrel tactical optic",
  grenade: "throwable",
  shirt: "vest",
  trousers: "pants",
  hat: "mask glasses",
  bag: "backpack",
  wall: "structure",
  bread: "food consume",
  bottle: "water drink",
  medkit: "medical medicine aid",
  canteen: "refill",
  sack: "grower grow fertilize",
  knife: "melee weapon hit",
  wrench: "tool fisher",
  detonator: "detonate",
  fuel: "",
  key: "",
  note: "map compass",
});

/** @type {WeakMap<Asset, Layer[]>} */
const known = new WeakMap();

/**
 * @param {Asset} asset
 * @returns {Layer[]}
 */
export function pictureOf(asset) {
  const layers = known.get(asset) ?? PICTURES[pictureName(asset)] ?? PICTURES.parcel;
  known.set(asset, layers);
  return layers;
}

/**
 * @param {Asset} asset
 * @returns {string}
 */
function pictureName(asset) {
  // The last word says what a thing is: an "Apple Crate" is a crate.
  const words = asset.display_name.toLowerCase().split(/\W+/).reverse();
  const named = words.map((word) => BY_NAME.get(word) ?? word);
  if (asset.barricade) {
    const { build } = asset.barricade;
    const variant = named.find((name) => name === "locker" || name === "sandbags");
    return variant ?? BY_BUILD.get(build) ?? build;
  }
  if (asset.uses?.includes("fuel")) return "fuel";
  const kinds = [...asset.tags.map((tag) => tag.split(".")[0]), ...(asset.uses ?? [])];
  const byKind = kinds.map((kind) => BY_KIND.get(kind)).find(Boolean);
  return named.find((name) => Object.hasOwn(ITEM_PICTURES, name)) ?? byKind ?? "parcel";
}

/** @type {WeakMap<Layer, Path2D>} */
const paths = new WeakMap();

/**
 * Draws a picture on a canvas, centred on the origin.
 * @param {CanvasRenderingContext2D} pen
 * @param {Layer[]} layers
 * @param {number} side
 */
export function drawPicture(pen, layers, side) {
  pen.save();
  pen.scale(side / 24, side / 24);
  pen.translate(-12, -12);
  pen.lineCap = "round";
  pen.lineJoin = "round";
  for (const layer of layers) {
    const [colour, outline, width] = layer;
    const path = paths.get(layer) ?? new Path2D(outline);
    paths.set(layer, path);
    if (width) {
      pen.strokeStyle = colour;
      pen.lineWidth = width;
      pen.stroke(path);
    } else {
      pen.fillStyle = colour;
      pen.fill(path);
    }
  }
  pen.restore();
}
