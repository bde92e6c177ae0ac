// Shapes as seen from above.

/** @import { Vec } from "../net/protocol.js" */

/**
 * A box turned by `yaw` degrees, or with a `radius` a circle.
 * @typedef {{ position: Vec, size: Vec, yaw: number, radius?: number }} Shape
 */

/**
 * @param {Vec} a
 * @param {Vec} b
 */
export function flatDistance(a, b) {
  return Math.hypot(a[0] - b[0], a[2] - b[2]);
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

/** @param {number} degrees */
export function radians(degrees) {
  return (degrees * Math.PI) / 180;
}

/**
 * The nearest point of a shape's outline, or the point itself if it is inside.
 * @param {Shape} shape
 * @param {Vec} point
 * @returns {Vec}
 */
export function nearestPoint({ position, size, yaw, radius }, point) {
  const east = point[0] - position[0];
  const north = point[2] - position[2];
  if (radius !== undefined) {
    const share = Math.min(1, radius / Math.hypot(east, north));
    return [position[0] + east * share, point[1], position[2] + north * share];
  }
  const cos = Math.cos(radians(yaw));
  const sin = Math.sin(radians(yaw));
  const across = clamp(east * cos - north * sin, -size[0] / 2, size[0] / 2);
  const along = clamp(east * sin + north * cos, -size[2] / 2, size[2] / 2);
  const x = position[0] + across * cos + along * sin;
  const z = position[2] - across * sin + along * cos;
  return [x, point[1], z];
}

/**
 * How far a point is from a shape, ignoring height.
 * @param {Shape} shape
 * @param {Vec} point
 */
export function gapTo(shape, point) {
  return flatDistance(nearestPoint(shape, point), point);
}

/**
 * @param {Shape} shape
 * @param {Vec} point
 */
export function covers(shape, point) {
  return gapTo(shape, point) < 0.001;
}

/**
 * How far a height is above or below a shape.
 * @param {Shape} shape
 * @param {number} height
 */
export function heightGap({ position, size }, height) {
  return Math.max(0, Math.abs(height - position[1]) - size[1] / 2);
}
