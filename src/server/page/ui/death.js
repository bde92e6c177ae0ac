// What a dead player sees.

/** @import { DeathEvent } from "../net/protocol.js" */
import { game, session } from "../app.js";
import { html, useRepeat, useState } from "./html.js";
import { Glyph } from "./parts.js";

const COUNTDOWN_STEP_MS = 250;

/** By the damage's origin. @type {Record<string, string>} */
const CAUSES = {
  melee: "Struck down",
  explosion: "Blown up",
  trap: "Caught in a trap",
  bleeding: "Bled to death",
  hunger: "Starved",
  thirst: "Died of thirst",
  consumable: "Poisoned",
  script: "Killed",
  infection: "Died of an infection",
  kill_volume: "Walked onto deadly ground",
};

export function Death() {
  const [now, setNow] = useState(performance.now());
  useRepeat(() => setNow(performance.now()), COUNTDOWN_STEP_MS, []);
  const seconds = game.respawnAt && Math.max(0, Math.ceil((game.respawnAt - now) / 1000));
  return html`<div class="curtain mourning">
    <section id="death" class="card verdict">
      <${Glyph} name="skull" />
      <h1 role="alert">You died</h1>
      ${game.death && html`<p>${obituary(game.death)}</p>`}
      ${seconds !== undefined && html`<p class="faint">You come back in ${seconds} s.</p>`}
      <button type="button" class="primary" onClick=${() => game.request("respawn")}>
        Respawn now <kbd>R</kbd>
      </button>
    </section>
  </div>`;
}

/** @param {DeathEvent} death */
function obituary({ origin, killer }) {
  const cause = Object.hasOwn(CAUSES, origin) ? CAUSES[origin] : `Killed (${origin})`;
  if (!killer) return `${cause}.`;
  return `${cause} by ${killer === session.name ? "your own hand" : killer}.`;
}
