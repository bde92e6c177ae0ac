// What never changes: the terrain, and the map's trees beyond the regions that are kept up to date.
// Both are painted once, so a frame costs the same however many trees there are.

/** @import { Camera } from "./camera.js" */
/** @import { World } from "./world.js" */
import { REGION_METRES, regionStart } from "./world.js";

/** Colours by metres above the sea. @type {[number, number[]][]} */
const COLOURS = [
  [-14, [24, 62, 92]],
  [-3, [44, 108, 134]],
  [-0.1, [94, 164, 168]],
  [0.1, [210, 198, 146]],
  [1.4, [190, 186, 124]],
  [2.6, [116, 154, 84]],
  [18, [92, 134, 72]],
  [45, [116, 132, 82]],
  [110, [138, 130, 112]],
  [220, [222, 224, 220]],
];
const FOREST_PIXELS = 2048;

/** @param {number} height */
function colourAt(height) {
  const next = COLOURS.findIndex(([top]) => height < top);
  if (next <= 0) return COLOURS[next === 0 ? 0 : COLOURS.length - 1][1];
  const [[low, from], [high, to]] = [COLOURS[next - 1], COLOURS[next]];
  return from.map((part, index) => part + ((to[index] - part) * (height - low)) / (high - low));
}

/**
 * @param {number} width
 * @param {number} height
 */
function newPen(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

export class Ground {
  #heights = new Float32Array(1);
  #terrain = newPen(1, 1);
  #forest = newPen(1, 1);
  #map;

  /** @param {World["info"]["map"]} map */
  constructor(map) {
    this.#map = map;
    this.key = JSON.stringify(map);
    this.width = map.max[0] - map.min[0];
    this.depth = map.max[1] - map.min[1];
  }

  async load() {
    const [picture, trees] = await Promise.all([fetch("map/terrain.png"), fetch("map/trees.bin")]);
    const bitmap = await createImageBitmap(await picture.blob(), { colorSpaceConversion: "none" });
    this.#paintTerrain(bitmap);
    this.#paintForest(new Float32Array(await trees.arrayBuffer()));
  }

  /**
   * @param {number} x
   * @param {number} z
   */
  heightAt(x, z) {
    const { width, height } = this.#terrain.canvas;
    const column = Math.floor(((x - this.#map.min[0]) / this.width) * width);
    const row = Math.floor(((this.#map.max[1] - z) / this.depth) * height);
    return this.#heights[Math.max(0, Math.min(height - 1, row)) * width + Math.max(0, Math.min(width - 1, column))];
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   * @param {Set<string>} live the regions whose real trees are drawn instead
   */
  draw(pen, camera, live) {
    const [left, top] = camera.toScreen(this.#map.min[0], this.#map.max[1]);
    const [width, height, side] = [this.width, this.depth, REGION_METRES].map((metres) => metres * camera.scale);
    pen.fillStyle = `rgb(${colourAt(this.#map.sea_level === null ? 4 : -99)})`;
    pen.fillRect(0, 0, camera.width, camera.height);
    pen.drawImage(this.#terrain.canvas, left, top, width, height);
    pen.save();
    pen.beginPath();
    pen.rect(0, 0, camera.width, camera.height);
    for (const [x, z] of [...live].map((region) => region.split(",").map(Number))) {
      pen.rect(...camera.toScreen(regionStart(x), regionStart(z + 1)), side, side);
    }
    pen.clip("evenodd");
    pen.drawImage(this.#forest.canvas, left, top, width, height);
    pen.restore();
  }

  /** @param {ImageBitmap} bitmap */
  #paintTerrain(bitmap) {
    const { width, height } = bitmap;
    const pen = newPen(width, height);
    pen.drawImage(bitmap, 0, 0);
    const image = pen.getImageData(0, 0, width, height);
    const bytes = image.data;
    const heights = new Float32Array(width * height).map(
      (_, at) => bytes[at * 4] * 256 + bytes[at * 4 + 1] + bytes[at * 4 + 2] / 256 - 32768,
    );
    const sea = this.#map.sea_level;
    const lowest = heights.reduce((low, one) => (one > -1000 ? Math.min(low, one) : low), 1e4);
    heights.forEach((own, at) => {
      const above = sea === null ? Math.max(own - lowest, 0) + 4 : own - sea;
      const slope = (own - (heights[at - width - 1] ?? own)) / (this.width / width);
      const light = above < 0 ? 1 : 1 + Math.max(-0.4, Math.min(0.3, slope * 0.45));
      const colour = colourAt(above);
      for (let part = 0; part < 3; part++) bytes[at * 4 + part] = colour[part] * light;
    });
    pen.putImageData(image, 0, 0);
    [this.#terrain, this.#heights] = [pen, heights];
  }

  /** @param {Float32Array} places x and z of each tree */
  #paintForest(places) {
    const scale = FOREST_PIXELS / Math.max(this.width, this.depth);
    const pen = newPen(this.width * scale, this.depth * scale);
    const side = Math.max(1, 2.6 * scale);
    pen.fillStyle = "#2c5a35cc";
    for (let at = 0; at < places.length; at += 2) {
      pen.fillRect(
        (places[at] - this.#map.min[0]) * scale - side / 2,
        (this.#map.max[1] - places[at + 1]) * scale - side / 2,
        side,
        side,
      );
    }
    this.#forest = pen;
  }
}
