// What never changes: the terrain, the map's chart and objects, and its trees beyond the regions
// that are kept up to date. Trees are painted once, so a frame costs the same however many there are.

/** @import { MapInfo } from "../net/protocol.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Pen } from "./pen.js" */
import { clamp, radians } from "../game/geometry.js";
import { REGION_METRES, regionStart, seaLevelAt } from "../game/world.js";
import { drawRoads } from "./landmarks.js";
import { at, newPen } from "./pen.js";

/** Colours by metres above the sea. @type {[number, number[]][]} */
const COLOURS = [
  [-14, [24, 62, 92]],
  [-3, [44, 108, 134]],
  [-0.1, [94, 164, 168]],
  [0.1, [210, 198, 146]],
  [1.4, [190, 186, 124]],
  [2.6, [116, 158, 84]],
  [18, [92, 138, 72]],
  [45, [116, 132, 82]],
  [110, [138, 130, 112]],
  [220, [222, 224, 220]],
];
const GRASS_METRES = 2.6;
const FOREST_PIXELS = 2048;
const TUFT_CELL_METRES = 2.5;
const MIN_TUFT_SCALE = 13;
/** Further out than this many pixels to the metre, the chart stands in for the terrain. */
const MAX_CHART_SCALE = 0.8;
const OBJECT_METRES = 1.2;
/** The picture gives a missing tile a height far below this. */
const LOWEST_METRES = -1000;

export class Ground {
  isLoaded = false;
  #heights = new Float32Array(1);
  #terrain = newPen(1, 1);
  #forest = newPen(1, 1);
  /** The x and z of each building, fence and the like. The map files give no shapes. */
  #objects = new Float32Array(0);
  /** @type {ImageBitmap | undefined} */
  #chart;
  #map;
  #width;
  #depth;

  /** @param {MapInfo} map */
  constructor(map) {
    this.#map = map;
    this.#width = map.max[0] - map.min[0];
    this.#depth = map.max[1] - map.min[1];
  }

  get hasTerrain() {
    return this.#heights.length > 1;
  }

  /** @param {() => void} progressed is called whenever there is more to draw */
  async load(progressed) {
    const [picture, trees] = await Promise.all([fetch("map/terrain.png"), fetch("map/trees.bin")]);
    const bitmap = await createImageBitmap(await picture.blob(), { colorSpaceConversion: "none" });
    this.#paintTerrain(bitmap);
    this.#paintForest(new Float32Array(await trees.arrayBuffer()));
    progressed();
    if (this.#map.objects) {
      const objects = await fetch("map/objects.bin");
      this.#objects = new Float32Array(await objects.arrayBuffer());
    }
    if (this.#map.chart) {
      const chart = await fetch("map/chart.png");
      // A damaged chart is no reason to fetch everything again: the terrain does as well.
      this.#chart = await createImageBitmap(await chart.blob()).catch(() => undefined);
    }
    this.isLoaded = true;
    progressed();
  }

  /**
   * @param {number} x
   * @param {number} z
   */
  heightAt(x, z) {
    const { width, height } = this.#terrain.canvas;
    const column = Math.floor(((x - this.#map.min[0]) / this.#width) * width);
    const row = Math.floor(((this.#map.max[1] - z) / this.#depth) * height);
    return this.#heights[clamp(row, 0, height - 1) * width + clamp(column, 0, width - 1)];
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   * @param {Set<string>} live the regions whose real trees are drawn instead
   */
  draw(pen, camera, live) {
    const beyond = this.hasTerrain && this.#map.sea_level !== null ? -Infinity : GRASS_METRES;
    pen.fillStyle = `rgb(${colourAt(beyond)})`;
    pen.fillRect(0, 0, camera.width, camera.height);
    this.#drawOverMap(pen, camera, this.#terrain.canvas);
    if (camera.scale < MAX_CHART_SCALE && this.#drawChart(pen, camera)) return;
    if (camera.scale >= MIN_TUFT_SCALE) this.#drawTufts(pen, camera);
    else this.#drawForest(pen, camera, live);
    drawRoads(pen, camera, this.#map);
    this.#drawObjects(pen, camera);
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   * @returns {boolean} whether there is one
   */
  #drawChart(pen, camera) {
    const picture = this.#chart;
    if (!picture || !this.#map.chart) return false;
    const { center, size, yaw } = this.#map.chart;
    at(pen, camera, [center[0], 0, center[1]], () => {
      pen.rotate(radians(yaw));
      pen.drawImage(picture, -size[0] / 2, -size[1] / 2, size[0], size[1]);
    });
    return true;
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   */
  #drawObjects(pen, camera) {
    const side = Math.max(1.5, Math.min(12, OBJECT_METRES * camera.scale));
    pen.fillStyle = "#e3d9c2b0";
    for (let index = 0; index < this.#objects.length; index += 2) {
      const [left, top] = camera.toScreen(this.#objects[index], this.#objects[index + 1]);
      const shows = left > 0 && top > 0 && left < camera.width && top < camera.height;
      if (shows) pen.fillRect(left - side / 2, top - side / 2, side, side);
    }
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   * @param {Set<string>} live
   */
  #drawForest(pen, camera, live) {
    const side = REGION_METRES * camera.scale;
    pen.save();
    pen.beginPath();
    pen.rect(0, 0, camera.width, camera.height);
    for (const region of live) {
      const [x, z] = region.split(",").map(Number);
      pen.rect(...camera.toScreen(regionStart(x), regionStart(z + 1)), side, side);
    }
    pen.clip("evenodd");
    this.#drawOverMap(pen, camera, this.#forest.canvas);
    pen.restore();
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   * @param {CanvasImageSource} picture
   */
  #drawOverMap(pen, camera, picture) {
    const [left, top] = camera.toScreen(this.#map.min[0], this.#map.max[1]);
    pen.drawImage(picture, left, top, this.#width * camera.scale, this.#depth * camera.scale);
  }

  /**
   * Grass and ripples, always in the same places, so that walking shows on open ground.
   * @param {Pen} pen
   * @param {Camera} camera
   */
  #drawTufts(pen, camera) {
    const [west, north] = camera.toWorld(0, 0).map((side) => Math.floor(side / TUFT_CELL_METRES));
    const cell = TUFT_CELL_METRES * camera.scale;
    const size = camera.scale * 0.13;
    const grass = new Path2D();
    const ripples = new Path2D();
    for (let column = west; column <= west + camera.width / cell + 1; column++) {
      for (let row = north; row >= north - camera.height / cell - 1; row--) {
        const x = (column + scatter(column, row)) * TUFT_CELL_METRES;
        const z = (row + scatter(row, column + 7)) * TUFT_CELL_METRES;
        const [left, top] = camera.toScreen(x, z);
        const above = this.heightAt(x, z) - seaLevelAt(this.#map, x, z);
        if (above < -0.5) {
          ripples.moveTo(left - size * 2, top);
          ripples.quadraticCurveTo(left, top + size * 1.5, left + size * 2, top);
        } else if (above > GRASS_METRES) {
          grass.moveTo(left - size, top - size);
          grass.lineTo(left, top + size * 0.4);
          grass.lineTo(left + size * 0.7, top - size * 1.3);
        }
      }
    }
    pen.lineWidth = 1.5;
    pen.strokeStyle = "#2c5a2838";
    pen.stroke(grass);
    pen.strokeStyle = "#ffffff30";
    pen.stroke(ripples);
  }

  /** @param {ImageBitmap} bitmap */
  #paintTerrain(bitmap) {
    const { width, height } = bitmap;
    const pen = newPen(width, height);
    pen.drawImage(bitmap, 0, 0);
    const image = pen.getImageData(0, 0, width, height);
    const bytes = image.data;
    const heights = new Float32Array(width * height);
    let lowest = Infinity;
    for (let index = 0; index < heights.length; index++) {
      heights[index] =
        bytes[index * 4] * 256 + bytes[index * 4 + 1] + bytes[index * 4 + 2] / 256 - 32768;
      if (heights[index] > LOWEST_METRES) lowest = Math.min(lowest, heights[index]);
    }
    const { min, max, sea_level: sea } = this.#map;
    for (let index = 0; index < heights.length; index++) {
      const own = heights[index];
      const x = min[0] + ((index % width) / width) * this.#width;
      const z = max[1] - (index / heights.length) * this.#depth;
      const isDry = seaLevelAt(this.#map, x, z) === -Infinity;
      const above = isDry ? Math.max(own - (sea ?? lowest), 0) + GRASS_METRES : own - (sea ?? 0);
      const slope = (own - (heights[index - width - 1] ?? own)) / (this.#width / width);
      const light = above < 0 ? 1 : 1 + clamp(slope * 0.32, -0.28, 0.16);
      const colour = colourAt(above);
      for (let part = 0; part < 3; part++) bytes[index * 4 + part] = colour[part] * light;
    }
    pen.putImageData(image, 0, 0);
    this.#terrain = pen;
    this.#heights = heights;
  }

  /** @param {Float32Array} places x and z of each tree */
  #paintForest(places) {
    const scale = FOREST_PIXELS / Math.max(this.#width, this.#depth);
    const pen = newPen(this.#width * scale, this.#depth * scale);
    const side = Math.max(1, 2.6 * scale);
    pen.fillStyle = "#2c5a35cc";
    for (let index = 0; index < places.length; index += 2) {
      const left = (places[index] - this.#map.min[0]) * scale;
      const top = (this.#map.max[1] - places[index + 1]) * scale;
      pen.fillRect(left - side / 2, top - side / 2, side, side);
    }
    this.#forest = pen;
  }
}

/** @param {number} height */
function colourAt(height) {
  const next = COLOURS.findIndex(([top]) => height < top);
  if (next === 0) return COLOURS[0][1];
  if (next < 0) return COLOURS[COLOURS.length - 1][1];
  const [low, from] = COLOURS[next - 1];
  const [high, to] = COLOURS[next];
  return from.map((part, index) => part + ((to[index] - part) * (height - low)) / (high - low));
}

/**
 * A number from 0 to 1 that looks random, and is always the same for a cell.
 * @param {number} a
 * @param {number} b
 */
function scatter(a, b) {
  return Math.abs(Math.sin(a * 91.7 + b * 47.3) * 9973) % 1;
}
