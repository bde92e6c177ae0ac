// Turns the server's frames into messages. No other module knows how they are encoded.

/** @import { Message } from "./protocol.js" */

/** The version of the protocol that the page asks for. */
export const PROTOCOL = 1;

/**
 * @param {string} frame
 * @returns {Message}
 */
export function decode(frame) {
  return JSON.parse(frame);
}
