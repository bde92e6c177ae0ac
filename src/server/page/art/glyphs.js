// The line drawings on buttons and gauges, on a grid of 24 by 24.

import { circle } from "./palette.js";

export const GLYPHS = {
  backpack: "M5 21V11q0-5 7-5t7 5v10zM9 6V3h6v3M9 21v-6h6v6",
  craft: "m4 20 9-9M10 7l4-4 7 7-4 4z",
  map: "m3 6 6-2 6 2 6-2v14l-6 2-6-2-6 2zm6-2v14m6-12v14",
  chat: "M4 5h16v11H10l-5 4v-4H4z",
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "m6 6 12 12M18 6 6 18",
  back: "m14 6-6 6 6 6",
  panel: "M4 7h16M4 17h16M9 4v6m6 4v6",
  centre: `${circle(12, 12, 6)}M12 2v5m0 10v5M2 12h5m10 0h5`,
  lock: "M6 11h12v9H6zm2 0V8a4 4 0 0 1 8 0v3",
  warning: "M12 4 2 20h20zm0 6v5m0 2.5v.1",
  skull: "M8 20v-3q-4-2-4-6a8 8 0 0 1 16 0q0 4-4 6v3zm1-9v1m6-1v1m-3 5v3",
  sun: `${circle(12, 12, 4)}M12 2v2m0 16v2M2 12h2m16 0h2M5 5l1 1m12 12 1 1M5 19l1-1M18 6l1-1`,
  moon: "M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10z",
  rain: "M7 14a4 4 0 0 1 0-8 5 5 0 0 1 10 1 3.5 3.5 0 0 1 0 7zm1 4-1 3m5-3-1 3m5-3-1 3",
  health: "M12 20C-3 11 7-1 12 8c5-9 15 3 0 12z",
  food: "M6 3v6q0 2 2 2t2-2V3M8 11v10m10 0V3q-4 2-4 11h4",
  water: "M12 3q6 8 6 12a6 6 0 0 1-12 0q0-4 6-12z",
  virus: "m12 3 8 3q0 11-8 15Q4 17 4 6z",
  stamina: "M13 2 5 14h6l-1 8 9-12h-6z",
};
