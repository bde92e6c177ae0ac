// The top of the screen: where and when this is, the buttons, the link's state and the mods' lines.

/** @import { World } from "../game/world.js" */
import { camera, game, operator, session, steering, toggleWholeMap } from "../app.js";
import { coordinates } from "../game/words.js";
import { browserMemory } from "../net/memory.js";
import { html, useEffect, useState, useStores } from "./html.js";
import { Bar, Glyph, GlyphButton } from "./parts.js";

export function TopBar() {
  useStores(game, camera, operator);
  const { world, sheet } = game;
  const isPlaying = world?.you !== undefined;
  return html`<header id="top">
    ${world && html`<${Whereabouts} world=${world} />`}
    <nav aria-label="Game">
      ${
        !session.name &&
        html`<button type="button" class="primary" onClick=${() => session.leave()}>Play</button>`
      }
      ${
        isPlaying &&
        html`<${GlyphButton} glyph="backpack" label="Backpack" shortcut="I"
        isOn=${sheet === "backpack"} onClick=${() => game.toggle("backpack")} />`
      }
      ${
        isPlaying &&
        html`<${GlyphButton} glyph="craft" label="Crafting" shortcut="B"
        isOn=${sheet === "crafting"} onClick=${() => game.toggle("crafting")} />`
      }
      <${GlyphButton} glyph="map" label="Whole map" shortcut="M"
        isOn=${camera.showsWholeMap} onClick=${toggleWholeMap} />
      ${
        session.isOperator &&
        html`<${GlyphButton} glyph="panel" label="Operator panel" shortcut="O"
        isOn=${operator.isOpen} onClick=${() => operator.show(!operator.isOpen)} />`
      }
      <${GlyphButton} glyph="menu" label="Menu" shortcut="Esc"
        isOn=${sheet === "help"} onClick=${() => game.toggle("help")} />
    </nav>
  </header>`;
}

/** @param {{ world: World }} props */
function Whereabouts({ world }) {
  const minutes = Math.floor(world.hour * 60);
  const parts = [Math.floor(minutes / 60), minutes % 60];
  const clock = parts.map((part) => String(part).padStart(2, "0")).join(":");
  const isDay = world.hour > 6 && world.hour < 20;
  const sky = isDay ? "sun" : "moon";
  return html`<p id="where" class="glass">
    <${Glyph} name=${world.raining ? "rain" : sky} />
    <b>${clock}</b>
    <span class="map-name">${world.info.map.name}</span>
    ${world.you && html`<span id="position">${coordinates(world.you.position)}</span>`}
  </p>`;
}

/** The way back, for a player who has looked elsewhere. */
export function BackToMe() {
  useStores(camera);
  if (!game.world?.you || camera.follows === game.player) return null;
  return html`<button type="button" id="back" onClick=${() => camera.follow(game.player)}>
    <${Glyph} name="centre" />Back to me <kbd>C</kbd>
  </button>`;
}

/** The first things to know, until this browser's player has walked. */
export function FirstSteps() {
  const [hasWalked, setWalked] = useState(browserMemory.get("has walked") !== null);
  useEffect(() => {
    if (hasWalked) return undefined;
    return steering.subscribe(() => {
      browserMemory.set("has walked", "yes");
      setWalked(true);
    });
  }, [hasWalked]);
  if (hasWalked) return null;
  return html`<div id="first-steps" class="glass">
    <p class="for-mouse">Walk with W, A, S and D. Point at things to use them. Esc shows more.</p>
    <p class="for-touch">Walk with the stick. Tap things to use them.</p>
  </div>`;
}

export function LinkBanner() {
  useStores(session);
  const text = {
    lost: "The connection is lost. Reconnecting…",
    stopped: "The server has stopped. You will be back in as soon as it runs again.",
  }[/** @type {string} */ (session.link)];
  if (!text) return null;
  return html`<p id="link" class="notice warn" role="status"><${Glyph} name="warning" />${text}</p>`;
}

export function HudLines() {
  useStores(game);
  const sorted = [...game.hud.values()].sort((a, b) => a.owner.localeCompare(b.owner));
  const lines = sorted.map(
    ({ owner, text, bar, color }) => html`<li key=${owner} class="glass" style=${{ color }}>
      ${text}${typeof bar === "number" && html`<${Bar} share=${bar} />`}
    </li>`,
  );
  return html`<ul id="hud">${lines}</ul>`;
}
