// Pictures of things that are carried.

/** @import { Layer } from "./palette.js" */
import * as paint from "./palette.js";

const { block, circle } = paint;
const { WOOD, PALE_WOOD, DARK_WOOD, STEEL, IRON, COAL, RED, ORANGE, YELLOW } = paint;
const { GREEN, DARK_GREEN, BLUE, PURPLE, WHITE, CANVAS } = paint;

/** @type {Layer} */
const HANDLE = [WOOD, "M5 21 16 6", 2.4];
const LUMP = "M3 16 6 8l7-3 7 5 1 7-6 3H7z";

/** @type {Record<string, Layer[]>} */
export const ITEM_PICTURES = {
  axe: [HANDLE, [IRON, "m12 5 3-3 3 4 4 1q0 6-6 8l-1-5z"], [WHITE, "M21.5 7.5q-.5 5-5 7", 1.3]],
  pickaxe: [HANDLE, [STEEL, "M6 4q12-4 16 12Q16 6 6 4z"], [IRON, circle(15.5, 6.5, 1.8)]],
  hammer: [HANDLE, [IRON, "m9 6 4-5 10 7-4 5z"], [STEEL, "m9 6 4-5 2 1.4-4 5z"]],
  knife: [
    [STEEL, "M9 13 21 2q1 8-9 14z"],
    [DARK_WOOD, "m4 21 6-6", 3],
    [IRON, "m7 12 6 6", 1.6],
  ],
  wrench: [
    [IRON, "m5 19 9-9", 3.4],
    [STEEL, "M17 2a6 6 0 1 0 5 5l-4 3-4-4z"],
  ],
  blowtorch: [
    [BLUE, block(4, 10, 8, 12)],
    [STEEL, "M8 10V6h7", 2.2],
    [ORANGE, "M16 6q2-4 7 0-5 4-7 0z"],
  ],
  gun: [
    [DARK_WOOD, "M5 11h6l-2 9H3z"],
    [IRON, block(3, 6, 19, 5)],
    [IRON, "M10 14h4v-3", 1.3],
  ],
  ammo: [
    [YELLOW, "M5 10h5v11H5zm9 0h5v11h-5z"],
    [ORANGE, "M5 10q0-5 2.5-7Q10 5 10 10zm9 0q0-5 2.5-7Q19 5 19 10z"],
  ],
  grenade: [
    [DARK_GREEN, circle(11, 15, 7)],
    [STEEL, "M11 8V4h4l5 7", 2],
  ],
  detonator: [
    [STEEL, "M12 12V4M7 4h10", 2],
    [RED, block(5, 11, 14, 11)],
    [YELLOW, "m13 12-4 5h3l-1 4 4-5h-3z"],
  ],
  shirt: [[BLUE, "m8 3-7 5 3 4 3-2v11h10V10l3 2 3-4-7-5q-4 4-8 0z"]],
  trousers: [
    ["#5878b8", "M6 3h12l2 19h-6l-2-12-2 12H4z"],
    [DARK_WOOD, "M6 4h12", 2],
  ],
  hat: [
    [DARK_GREEN, "M5 16q0-11 7-11t7 11z"],
    [GREEN, "M2 17h20", 2.6],
  ],
  bag: [
    [DARK_WOOD, "M9 6V3h6v3", 1.6],
    [DARK_GREEN, "M4 21V11q0-6 8-6t8 6v10z"],
    [CANVAS, block(8, 13, 8, 6)],
  ],
  log: [
    [DARK_WOOD, "M4 12 15 4q7 0 6 8l-11 8z"],
    [PALE_WOOD, circle(7, 16, 5)],
    [WOOD, circle(7, 16, 2.2), 1.1],
  ],
  stick: [
    [WOOD, "M4 21 19 4m-8 9 8 1", 2.2],
    [GREEN, "M14 9q-5-1-4-6 5 1 4 6z"],
  ],
  plank: [
    [WOOD, "M1 13 17 3l3 4L4 17z"],
    [PALE_WOOD, "M4 18 20 8l3 4L7 22z"],
  ],
  stone: [
    [IRON, LUMP],
    [STEEL, "m6 8 7-3 7 5-9 2z"],
  ],
  ore: [
    ["#6d6670", LUMP],
    [ORANGE, "m7 11 3-1 1 3-3 1zm7-3 3 2-2 2-2-2zm-1 7 4-1v3l-3 1z"],
  ],
  metal: [
    [IRON, "m2 18 2-6 7 2 9-5 2 5-11 7z"],
    [STEEL, "m4 12 9-6 7 3-9 5z"],
  ],
  fiber: [
    [GREEN, "M9 21Q12 12 5 4m7 17V3m3 18Q12 12 19 4", 1.8],
    [CANVAS, "M9 15h6", 2.4],
  ],
  rope: [[CANVAS, `${circle(11, 10, 7)}${circle(11, 10, 3.5)}M16 15q0 6 5 6`, 2]],
  cloth: [
    [CANVAS, "m3 9 18 2-2 10-17-3z"],
    [WHITE, "m5 4 16 2-2 10-16-2z"],
  ],
  resin: [
    [ORANGE, "M12 2q7 9 7 13a7 7 0 0 1-14 0q0-4 7-13z"],
    [YELLOW, "M8.5 14q0 4 3 4.5", 1.5],
  ],
  can: [
    [STEEL, block(6, 3, 12, 18)],
    [RED, "M6 8h12v8H6z"],
    [WHITE, circle(12, 12, 2)],
  ],
  apple: [
    [RED, "M12 8C3 3 1 15 8 21q2 1 4 0 2 1 4 0c7-6 5-18-4-13z"],
    [GREEN, "M12 7q0-6 6-5-1 5-6 5z"],
  ],
  berries: [
    [GREEN, "M12 10Q5 8 6 2q6 1 6 6 2-5 7-4-1 5-7 6z"],
    [PURPLE, circle(7.5, 13, 4) + circle(16.5, 13, 4)],
    ["#e8607a", circle(12, 18, 4)],
  ],
  mushroom: [
    [WHITE, block(9, 11, 6, 11)],
    [RED, "M2 13Q3 3 12 3t10 10z"],
    [WHITE, circle(8, 9, 1.5) + circle(15, 7.5, 1.7)],
  ],
  carrot: [
    [GREEN, "m15 9 2-7m-2 7 7-2m-7 2 5-5", 1.8],
    [ORANGE, "M2 22Q7 6 13 7q4 1 4 5-1 5-15 10z"],
  ],
  pepper: [
    [RED, "M2 19q11 0 12-12 5-3 6 2Q18 24 2 19z"],
    [GREEN, "M17 6q0-3 3-4", 2],
  ],
  meat: [
    [WHITE, "m4 20 7-7", 3],
    ["#c9604a", "M8 14C8 0 24-1 22 9q-2 7-12 7z"],
  ],
  bread: [
    [WOOD, "M2 15q0-9 10-9t10 9q0 4-10 4T2 15z"],
    [PALE_WOOD, "m8 9-1 4m6-5-1 5m5-4-1 4", 1.5],
  ],
  bowl: [
    [WHITE, "M8 8q-2-2 0-5m4 5q-2-2 0-5m4 5q-2-2 0-5", 1.2],
    [WOOD, "M2 12h20q-1 9-10 9T2 12z"],
    [ORANGE, "M3 12h18", 2.2],
  ],
  cup: [
    [WHITE, "M16 11q6 0 5 4-1 3-5 3M8 6q-2-2 0-4m4 4q-2-2 0-4", 1.5],
    [WHITE, "M3 9h14v7q0 5-7 5t-7-5z"],
    [DARK_GREEN, "M5 10.5h10", 1.8],
  ],
  bottle: [
    [BLUE, "M10 4h4v3l3 3v12H7V10l3-3z"],
    [WHITE, "M7 13h10v5H7zM10 1h4v3h-4z"],
  ],
  canteen: [
    [STEEL, block(9.5, 1, 5, 6)],
    [DARK_GREEN, circle(12, 14, 8.5)],
    [BLUE, "M12 9q3.5 4.5 3.5 6.5a3.5 3.5 0 0 1-7 0Q8.5 13.5 12 9z"],
  ],
  fuel: [
    [YELLOW, "M7 7 3 3", 2.4],
    [RED, "M4 22V9l5-5h11v18z"],
    ["#9c2f28", "m8 12 8 7m0-7-8 7m3-12h6", 1.5],
  ],
  sack: [
    [CANVAS, "M7 2h10l-2 4q7 7 5 16H4Q2 13 9 6z"],
    [DARK_GREEN, "M8 18q0-7 8-7 0 8-8 7z"],
  ],
  bandage: [
    [WHITE, "M6 18 18 6", 8],
    [RED, "m10 10 4 4m0-4-4 4", 1.8],
  ],
  splint: [
    [WOOD, "M4 18 16 3M8 21 20 6", 3],
    [WHITE, "m6 12 7 5m-2-11 7 5", 2.6],
  ],
  vial: [
    [STEEL, "M9 3h6v6l5 10q1 3-2 3H6q-3 0-2-3L9 9z"],
    [GREEN, "M7.5 14h9l2.5 6.5H5z"],
    [WOOD, block(8.5, 1, 7, 3)],
  ],
  medkit: [
    [STEEL, "M9 7V4h6v3", 1.6],
    [WHITE, block(2, 6, 20, 15)],
    [DARK_GREEN, "M12 10v7m-3.5-3.5h7", 2.8],
  ],
  key: [[YELLOW, `${circle(7, 8, 4)}M10 11l10 10m-3-3 3-3m-6 0 2-2`, 2.2]],
  gear: [
    [IRON, "M12 3v18M3 12h18M6 6l12 12m0-12L6 18", 3.2],
    [STEEL, circle(12, 12, 6.5)],
    [COAL, circle(12, 12, 2.6)],
  ],
  parcel: [
    [WOOD, "m3 7 9 4 9-4v11l-9 4-9-4z"],
    [PALE_WOOD, "m3 7 9-4 9 4-9 4z"],
    [DARK_WOOD, "m7.5 5 9 4v5M12 11v11", 1],
  ],
};
