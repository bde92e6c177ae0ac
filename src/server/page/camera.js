// Which part of the map shows. North (+z) is up.

const MIN_SCALE = 0.05;
const MAX_SCALE = 70;

export class Camera {
  x = 0;
  z = 0;
  /** Pixels to the metre. */
  scale = 22;
  follows = true;

  /** @param {HTMLElement} frame */
  constructor(frame) {
    this.width = frame.clientWidth;
    this.height = frame.clientHeight;
    new ResizeObserver(() => ([this.width, this.height] = [frame.clientWidth, frame.clientHeight])).observe(frame);
  }

  /**
   * @param {number} x
   * @param {number} z
   * @returns {[number, number]}
   */
  toScreen(x, z) {
    return [this.width / 2 + (x - this.x) * this.scale, this.height / 2 - (z - this.z) * this.scale];
  }

  /**
   * @param {number} left
   * @param {number} top
   * @returns {[number, number]}
   */
  toWorld(left, top) {
    return [this.x + (left - this.width / 2) / this.scale, this.z - (top - this.height / 2) / this.scale];
  }

  /**
   * Whether something within `margin` metres of a point could show.
   * @param {number} x
   * @param {number} z
   * @param {number} margin
   */
  sees(x, z, margin) {
    return (
      Math.abs(x - this.x) < this.width / 2 / this.scale + margin &&
      Math.abs(z - this.z) < this.height / 2 / this.scale + margin
    );
  }

  /**
   * @param {number} right in pixels
   * @param {number} down
   */
  pan(right, down) {
    this.follows = false;
    this.x -= right / this.scale;
    this.z += down / this.scale;
  }

  /**
   * Zooms about a point on the screen, or about the player while following them.
   * @param {number} factor
   * @param {number} left
   * @param {number} top
   */
  zoom(factor, left, top) {
    const before = this.toWorld(left, top);
    this.scale = Math.max(MIN_SCALE, Math.min(MAX_SCALE, this.scale * factor));
    if (this.follows) return;
    const after = this.toWorld(left, top);
    this.x += before[0] - after[0];
    this.z += before[1] - after[1];
  }
}
