// Making elements. Text only ever goes in as text.

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 * @returns {HTMLElement}
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

const MAX_LINES = 200;

/**
 * Adds to a list that keeps its last lines, and stays at its end unless the reader has scrolled up.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} lines
 */
export function addLines(list, lines) {
  if (lines.length === 0) return;
  const isAtEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 30;
  list.append(...lines);
  while (list.childElementCount > MAX_LINES) list.firstElementChild?.remove();
  if (isAtEnd) list.scrollTop = list.scrollHeight;
}

/**
 * Has a form with one field hand over each line that is entered. The arrow keys bring earlier ones back.
 * @param {string} id
 * @param {(line: string) => void} take
 * @returns {HTMLInputElement}
 */
export function lineEntry(id, take) {
  const input = /** @type {HTMLInputElement} */ (byId(id).querySelector("input"));
  /** @type {string[]} */
  const history = [];
  let place = 0;
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    const line = input.value.trim();
    input.value = "";
    if (line) place = history.push(line);
    take(line);
  });
  input.addEventListener("keydown", (event) => {
    if (event.key === "Escape") input.blur();
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    place = Math.max(0, Math.min(history.length, place + (event.key === "ArrowUp" ? -1 : 1)));
    input.value = history[place] ?? "";
  });
  return input;
}

/**
 * Gives a canvas as many pixels as it covers, and returns a pen that draws in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @returns {CanvasRenderingContext2D}
 */
export function fittedPen(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  return pen;
}
