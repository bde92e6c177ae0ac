// Simple shapes on a canvas.

/** @import { Vec } from "../net/protocol.js" */
/** @import { Camera } from "./camera.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

export const SHADOW = "#0c1a0f3c";
export const OUTLINE = "#16211799";
export const FONT = "Inter, system-ui, sans-serif";

/**
 * @param {number} width
 * @param {number} height
 * @returns {Pen}
 */
export function newPen(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {Pen} */ (canvas.getContext("2d"));
}

/**
 * Gives a canvas as many pixels as it covers, and returns a pen that draws in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @returns {Pen}
 */
export function fittedPen(canvas) {
  // More pixels than this cost a phone more than they show.
  const density = Math.min(2, devicePixelRatio);
  const width = Math.round(canvas.clientWidth * density);
  const height = Math.round(canvas.clientHeight * density);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.setTransform(density, 0, 0, density, 0, 0);
  return pen;
}

/**
 * Has `paint` draw in metres, with a position at the origin.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Vec} position
 * @param {() => void} paint
 */
export function at(pen, camera, position, paint) {
  pen.save();
  pen.translate(...camera.toScreen(position[0], position[2]));
  pen.scale(camera.scale, camera.scale);
  pen.lineWidth = 1.5 / camera.scale;
  paint();
  pen.restore();
}

/**
 * @param {Pen} pen
 * @param {string} colour
 * @param {number} radius
 */
export function disc(pen, colour, radius, x = 0, y = 0) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = colour;
  pen.fill();
}

/**
 * @param {Pen} pen
 * @param {string} colour
 * @param {number} radius
 */
export function ring(pen, colour, radius) {
  pen.beginPath();
  pen.arc(0, 0, radius, 0, 2 * Math.PI);
  pen.strokeStyle = colour;
  pen.stroke();
}

/**
 * A rectangle about the origin.
 * @param {Pen} pen
 * @param {string} fill
 * @param {Vec} size
 */
export function box(pen, fill, [width, , depth], stroke = OUTLINE, corner = 0.08) {
  pen.beginPath();
  pen.roundRect(-width / 2, -depth / 2, width, depth, corner);
  pen.fillStyle = fill;
  pen.strokeStyle = stroke;
  pen.fill();
  pen.stroke();
}

/**
 * A bar under a thing that shows how much of it is left. A full one is not drawn.
 * @param {Pen} pen
 * @param {number} below metres under the origin
 * @param {number} share
 */
export function gauge(pen, below, share) {
  if (share >= 1) return;
  pen.fillStyle = "#111a15cc";
  pen.fillRect(-0.65, below, 1.3, 0.24);
  pen.fillStyle = share > 0.35 ? "#ffe08a" : "#ff8577";
  pen.fillRect(-0.6, below + 0.05, 1.2 * share, 0.14);
}

/**
 * Centred text with a dark edge, placed in pixels.
 * @param {Pen} pen
 * @param {string} text
 * @param {[number, number]} place
 */
export function label(pen, text, [left, top], style = "600 12px", colour = "#ffffff") {
  pen.font = `${style} ${FONT}`;
  pen.textAlign = "center";
  pen.lineJoin = "round";
  pen.lineWidth = 3;
  pen.strokeStyle = "#111a15cc";
  pen.fillStyle = colour;
  pen.strokeText(text, left, top);
  pen.fillText(text, left, top);
}
