// The colours that icons and the map share.

/**
 * One shape of a picture on a grid of 24 by 24: a colour, an SVG path, and for a line its width.
 * @typedef {[colour: string, path: string, width?: number]} Layer
 */

export const WOOD = "#b9824a";
export const PALE_WOOD = "#e6c08a";
export const DARK_WOOD = "#7a5230";
export const STEEL = "#c3ced6";
export const IRON = "#7f8c97";
export const COAL = "#39424a";
export const RED = "#e5564a";
export const ORANGE = "#f59a3c";
export const YELLOW = "#ffd866";
export const GREEN = "#7cc85a";
export const DARK_GREEN = "#4a8a45";
export const BLUE = "#5bb4ea";
export const PURPLE = "#a06fd6";
export const WHITE = "#f4f1e6";
export const CANVAS = "#cdb98c";

/**
 * The path of a circle.
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
export function circle(x, y, radius) {
  const half = `a${radius} ${radius} 0 1 0`;
  return `M${x - radius} ${y}${half} ${2 * radius} 0${half} ${-2 * radius} 0z`;
}

/**
 * The path of a rectangle with slightly round corners.
 * @param {number} x
 * @param {number} y
 * @param {number} width
 * @param {number} height
 */
export function block(x, y, width, height) {
  const [across, down] = [width - 2, height - 2];
  return `M${x + 1} ${y}h${across}q1 0 1 1v${down}q0 1-1 1h${-across}q-1 0-1-1v${-down}q0-1 1-1z`;
}

/**
 * A hue that is always the same for a name.
 * @param {string} name
 */
export function hueOf(name) {
  let hue = 7;
  for (const letter of name) hue = (hue * 31 + letter.charCodeAt(0)) % 360;
  return hue;
}

/** @param {string} name */
export function playerColour(name) {
  return `hsl(${hueOf(name)} 65% 55%)`;
}
