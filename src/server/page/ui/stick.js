// The stick that a thumb walks with. The styles show it only on touch screens.

import { steering } from "../app.js";
import { html, useEffect, useState } from "./html.js";

/** How far the knob goes, in pixels, and so where full speed is reached. */
const TRAVEL_PIXELS = 32;
const DEAD_PIXELS = 6;

/** @typedef {PointerEvent & { currentTarget: HTMLElement }} StickEvent */

export function Stick() {
  const [knob, setKnob] = useState([0, 0]);

  /** @param {StickEvent} event */
  function move({ currentTarget: stick, pointerId, clientX, clientY }) {
    if (!stick.hasPointerCapture(pointerId)) return;
    const { left, top, width, height } = stick.getBoundingClientRect();
    const right = clientX - left - width / 2;
    const down = clientY - top - height / 2;
    const length = Math.hypot(right, down);
    const share = length < DEAD_PIXELS ? 0 : 1 / Math.max(length, TRAVEL_PIXELS);
    steering.push([right * share, -down * share]);
    setKnob([right * share * TRAVEL_PIXELS, down * share * TRAVEL_PIXELS]);
  }

  /** @param {StickEvent} event */
  function grab(event) {
    event.currentTarget.setPointerCapture(event.pointerId);
    move(event);
  }

  function letGo() {
    steering.push([0, 0]);
    setKnob([0, 0]);
  }

  useEffect(() => letGo, []);
  return html`<div id="stick" onPointerDown=${grab} onPointerMove=${move} onLostPointerCapture=${letGo}>
    <i style=${{ translate: `${knob[0]}px ${knob[1]}px` }} />
  </div>`;
}
