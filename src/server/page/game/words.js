// Small pieces of English.

/** @param {string} text such as `water_object` */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1).replaceAll("_", " ");
}

/** @param {string} name */
export function withArticle(name) {
  return `${/^[aeiou]/i.test(name) ? "an" : "a"} ${name}`;
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  if (seconds < 90 * 60) return `${Math.round(seconds / 60)} min`;
  return `${(seconds / 3600).toFixed(1)} h`;
}

/** @param {number} metres */
export function distance(metres) {
  return metres < 1000 ? `${Math.round(metres)} m` : `${(metres / 1000).toFixed(1)} km`;
}

/** @param {[number, number, number]} position */
export function coordinates([x, , z]) {
  return `${Math.round(x)}, ${Math.round(z)}`;
}

/**
 * Whether a text has every word of a filter, in any letter case.
 * @param {string} text
 * @param {string} filter
 */
export function matches(text, filter) {
  const lowered = text.toLowerCase();
  const words = filter.toLowerCase().split(" ");
  return words.every((word) => lowered.includes(word));
}

/**
 * The cells of a table that was laid out for a terminal, or nothing if the text is no table.
 * @param {string} text
 * @returns {string[][] | undefined}
 */
export function tableCells(text) {
  const rows = text.split("\n").map((row) => row.split(/(?<=\S) {2,}/));
  return rows.some((cells) => cells.length > 1) ? rows : undefined;
}
