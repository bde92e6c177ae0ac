// Pictures of things that are built.

/** @import { Layer } from "./palette.js" */
import * as paint from "./palette.js";

const { block, circle } = paint;
const { WOOD, PALE_WOOD, DARK_WOOD, STEEL, IRON, COAL, RED, ORANGE, YELLOW } = paint;
const { GREEN, DARK_GREEN, BLUE, PURPLE, WHITE, CANVAS } = paint;

/** @type {Record<string, Layer[]>} */
export const PIECE_PICTURES = {
  crate: [
    [WOOD, block(3, 3, 18, 18)],
    [DARK_WOOD, "M9 4v16m6-16v16", 0.8],
    [PALE_WOOD, "M4 4h16v16H4zm0 16L20 4", 2.2],
  ],
  locker: [
    [IRON, block(5, 1, 14, 22)],
    [COAL, "M9 5h6M9 8h6", 1.3],
    [YELLOW, circle(15.5, 14, 1.4)],
  ],
  sandbags: [
    ["#a8946a", "M4 17h5m6 0h5", 5.5],
    [CANVAS, "M9 11h6", 5.5],
  ],
  wall: [
    ["#b56a4e", block(2, 5, 20, 15)],
    [CANVAS, "M2 10h20M2 15h20M9 5v5m6 0v5m-7 0v5", 1],
  ],
  flag: [
    [STEEL, "M6 2v20", 2],
    [RED, "M7 3h14l-4 5 4 5H7z"],
  ],
  shield: [
    ["#55c7a5", "m12 2 9 3q0 13-9 17Q3 18 3 5z"],
    [WHITE, "m8 11 3 4 5-7", 2],
  ],
  bed: [
    [WOOD, "M2 6v14m0-3h20v3", 2.2],
    [WHITE, block(3.5, 9, 6, 6)],
    [RED, block(9, 10, 14, 6)],
  ],
  barrel: [
    [WOOD, "M6 3h12q4 9 0 19H6Q2 12 6 3z"],
    [COAL, "M4.5 9h15m-15 8h15", 1.4],
    [BLUE, "M7 4h10", 2.4],
  ],
  tank: [
    [IRON, "M6 18v4m12-4v4M12 2v3", 2.2],
    [STEEL, "M8 12h8", 14],
    [BLUE, "M12 7q3.5 4.5 3.5 6.5a3.5 3.5 0 0 1-7 0Q8.5 11.5 12 7z"],
  ],
  campfire: [
    [DARK_WOOD, "m4 17 16 4m0-4L4 21", 2.8],
    [ORANGE, "M12 1c2 5 6 6 6 11a6 6 0 0 1-12 0q0-3 2-5l2 2q2-3 2-8z"],
    [YELLOW, "M12 10q6 7 0 8-6-1 0-8z"],
  ],
  torch: [
    [WOOD, "M12 12v10", 3],
    [ORANGE, "M12 1q10 11 0 13Q2 12 12 1z"],
    [YELLOW, "M12 7q4 5 0 6-4-1 0-6z"],
  ],
  lamp: [
    [YELLOW, "M9 17c0-3-4-4-4-8a7 7 0 0 1 14 0c0 4-4 5-4 8z"],
    [IRON, block(9, 17, 6, 5)],
  ],
  oven: [
    [STEEL, block(3, 3, 18, 18)],
    [COAL, block(6, 10, 12, 8) + circle(8, 6.5, 1.1) + circle(12, 6.5, 1.1)],
    [ORANGE, "M8 16h8", 1.6],
  ],
  generator: [
    [COAL, "M5 19v2m14-2v2M6 6V3h4", 2],
    [ORANGE, block(2, 6, 20, 13)],
    [COAL, "m13 7-5 6.5h3.5L11 18l5-6.5h-3.5z"],
  ],
  pump: [
    [IRON, "m7 22 5-14 5 14m-8-5h6M20 8v14", 1.8],
    [ORANGE, "M3 10 19 5", 3],
    [RED, "M18 2q5 2 3 8z"],
  ],
  sentry: [
    [IRON, "m5 22 6-10 6 10M14 8h8", 2],
    [DARK_GREEN, block(4, 4, 12, 8)],
    [RED, circle(12, 8, 1.4)],
  ],
  beacon: [
    [IRON, "m7 22 5-13 5 13z"],
    [PURPLE, "M6 3Q2 8 6 13M18 3q4 5 0 10", 1.7],
    [RED, circle(12, 8, 2.8)],
  ],
  cart: [
    [WOOD, "M2 7h17l-2 9H4z"],
    [PALE_WOOD, "m18 9 5-5", 1.6],
    [IRON, circle(6.5, 18, 3) + circle(15, 18, 3)],
  ],
  sign: [
    [DARK_WOOD, "M12 12v10", 2.6],
    [PALE_WOOD, block(2, 3, 20, 12)],
    [DARK_WOOD, "M6 7h12M6 11h8", 1.3],
  ],
  note: [
    [WHITE, "M5 2h10l4 4v16H5z"],
    [IRON, "M8 9h8m-8 4h8m-8 4h5", 1.2],
  ],
  wire: [[STEEL, "M1 13q5-7 11-1t11-1M4 7l4 6m0-6-4 6m12-2 4 6m0-6-4 6", 1.5]],
  spikes: [
    [STEEL, "M3 19 6 6l3 13 3-16 3 16 3-13 3 13z"],
    [DARK_WOOD, "M3 20h18", 2.6],
  ],
  charge: [
    [RED, "M6.5 10v10M12 10v10m5.5-10v10", 4.6],
    [COAL, "M4 13h16v4H4z"],
    [YELLOW, "M12 7q0-5 6-4", 1.4],
  ],
  bars: [[STEEL, "M4 4h16v16H4zm5.3 0v16m5.4-16v16", 1.9]],
  window: [
    [BLUE, block(3, 3, 18, 18)],
    [WHITE, "M4 4h16v16H4zm8 0v16M4 12h16", 1.6],
  ],
  hatch: [
    [WOOD, block(3, 3, 18, 18)],
    [DARK_WOOD, "M3 9h18M3 15h18", 1],
    [STEEL, circle(16, 12, 2), 1.3],
  ],
  door: [
    [WOOD, block(5, 1, 14, 22)],
    [DARK_WOOD, "M8 4h8v6H8zm0 11h8v5H8z", 1],
    [YELLOW, circle(16.5, 12.5, 1.3)],
  ],
  gate: [
    [WOOD, "M3 4v17M21 4v17M9 7v12m6-12v12", 2.6],
    [PALE_WOOD, "M3 9h18L3 17h18", 1.7],
  ],
  ladder: [
    [PALE_WOOD, "M7 6h10M7 12h10M7 18h10", 1.8],
    [WOOD, "M7 2v20M17 2v20", 2.2],
  ],
  sprout: [
    [DARK_WOOD, "M4 22q8-8 16 0z"],
    [DARK_GREEN, "M12 19v-8", 1.8],
    [GREEN, "M12 14Q3 14 3 6q9 0 9 8zm0-3q0-8 9-8 0 8-9 8z"],
  ],
  clock: [
    [WHITE, circle(12, 12, 9)],
    [COAL, "M12 6v6l4 3", 1.7],
  ],
  books: [
    [RED, block(3, 5, 5, 16)],
    [BLUE, block(9, 3, 5, 18)],
    [YELLOW, "m14 7 4-1 4 14-4 1z"],
  ],
};
