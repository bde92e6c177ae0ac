// The Players tab: everybody who is online, and what can be done about each.

/** @import { PlayerDetails, PlayerRow } from "./protocol.js" */
/** @typedef {(command: string) => Promise<void>} Run */
import { camera, game, operator } from "../app.js";
import { playerColour } from "../art/palette.js";
import { coordinates, matches } from "../game/words.js";
import { Vitals } from "../ui/dock.js";
import { bound, html, submitting, useRepeat, useState, useStores } from "../ui/html.js";
import { Bar, Dialog, Search } from "../ui/parts.js";
import { Stack, stackText } from "../ui/slots.js";
import { narrowScreen } from "./operator.js";
import { Heading, useCommands } from "./parts.js";

const MAX_LISTED = 200;
const REFRESH_MS = 1000;
const EVERYBODY = "default";
/** @type {Record<string, string>} */
const BAN_LENGTHS = { "An hour": "1h", "A day": "1d", "A week": "7d", Ever: "" };

/** @param {{ isShown: boolean }} props */
export function Players({ isShown }) {
  useStores(operator.roster, camera);
  const [filter, setFilter] = useState("");
  const [chosenId, choose] = useState(/** @type {number | undefined} */ (undefined));
  const { run, clear, outcome } = useCommands();
  if (!isShown) return null;
  const { players } = operator.roster;
  const chosen = players.find(({ id }) => id === chosenId);
  /** @param {number | undefined} id */
  function open(id) {
    clear();
    choose(id);
  }
  if (chosen) {
    return html`<${Player} player=${chosen} run=${run} outcome=${outcome} back=${() => open(undefined)} />`;
  }

  const found = players.filter(({ name, account }) => matches(`${name} ${account}`, filter));
  found.sort((a, b) => a.name.localeCompare(b.name));
  const rows = found.slice(0, MAX_LISTED).map(
    (player) => html`<li key=${player.id}>
      <button type="button" class="row" onClick=${() => open(player.id)}>
        <i class="avatar" style=${{ backgroundColor: playerColour(player.name) }} />
        <b>${player.name}</b>
        <span class="faint">${player.admin && "admin · "}${coordinates(player.position)}</span>
        <${Bar} share=${player.health / 100} colour="var(--bad)" />
      </button>
      <${ViewButtons} player=${player} />
    </li>`,
  );
  return html`
    <div class="toolbar">
      <${Search} label="Find a player" value=${filter} set=${setFilter} />
      <button type="button" onClick=${showAll}>All on the map</button>
    </div>
    ${outcome}
    <ul id="players" class="scroll list">
      ${rows}
      ${found.length === 0 && html`<li class="empty">Nobody ${filter ? "matches" : "is online"}.</li>`}
      ${
        found.length > MAX_LISTED &&
        html`<li class="empty">Search to find the other ${found.length - MAX_LISTED}.</li>`
      }
    </ul>
  `;
}

/** On a phone the panel covers the map, so it gets out of the way. */
function revealMap() {
  if (narrowScreen.matches) operator.show(false);
}

function showAll() {
  if (game.world) camera.showWholeMap(game.world.info.map);
  revealMap();
}

/** @param {{ player: PlayerRow }} props */
function ViewButtons({ player }) {
  const isFollowed = camera.follows === player.id;
  function goTo() {
    camera.visit(player.position);
    revealMap();
  }
  function follow() {
    if (isFollowed) return camera.follow(null);
    goTo();
    camera.follow(player.id);
  }
  return html`
    <button type="button" onClick=${goTo}>Go to</button>
    <button type="button" aria-pressed=${isFollowed} onClick=${follow}>Follow</button>
  `;
}

/** @param {{ player: PlayerRow, run: Run, outcome: unknown, back: () => void }} props */
function Player({ player, run, outcome, back }) {
  const [details, setDetails] = useState(/** @type {PlayerDetails | undefined} */ (undefined));
  const [penalty, setPenalty] = useState("");
  async function refresh() {
    /** @type {{ data?: PlayerDetails }} */
    const { data } = await operator.ask("player", { player: player.id });
    if (data) setDetails(data);
  }
  useRepeat(refresh, REFRESH_MS, [player.id]);
  /** @type {Run} */
  const runAndRefresh = (command) => run(command).then(refresh);
  const facts = [coordinates(player.position), details?.address, player.admin && "admin"];
  return html`
    <${Heading} title=${player.name} back=${back}><${ViewButtons} player=${player} /><//>
    ${outcome}
    <div id="player" class="scroll padded">
      <p class="faint">${facts.filter(Boolean).join(" · ")}<br />id <code>${player.account}</code></p>
      ${details && html`<${Belongings} details=${details} />`}
      ${details && html`<${Groups} player=${player} details=${details} run=${runAndRefresh} />`}
      <h3>Moderation</h3>
      <div class="buttons start">
        <button type="button" class="danger" onClick=${() => setPenalty("Kick")}>Kick…</button>
        <button type="button" class="danger" onClick=${() => setPenalty("Ban")}>Ban…</button>
      </div>
    </div>
    ${
      penalty &&
      html`<${Penalty} kind=${penalty} player=${player} run=${run} close=${() => setPenalty("")} />`
    }
  `;
}

/** @param {{ details: PlayerDetails }} props */
function Belongings({ details: { you } }) {
  const { world } = game;
  if (!world) return null;
  const stacks = you.slots.map(
    (stack) => html`<li key=${stack.slot}>
      <span class="slot"><${Stack} world=${world} stack=${stack} /></span>
      ${stackText(world, stack)}
    </li>`,
  );
  return html`
    <${Vitals} you=${you} />
    <h3>Inventory</h3>
    <ul class="stacks">${stacks.length > 0 ? stacks : html`<li class="faint">Nothing.</li>`}</ul>
  `;
}

/** @param {{ player: PlayerRow, details: PlayerDetails, run: Run }} props */
function Groups({ player, details, run }) {
  const groups = details.all_groups.filter((group) => group !== EVERYBODY);
  const buttons = groups.map((group) => {
    const isMember = details.groups.includes(group);
    const toggle = () =>
      run(`perm ${isMember ? "leave" : "join"} ${player.account} ${quoted(group)}`);
    return html`<button type="button" aria-pressed=${isMember} onClick=${toggle}>${group}</button>`;
  });
  return html`
    <h3>Groups</h3>
    <div class="buttons start" role="group" aria-label="Groups">
      ${groups.length > 0 ? buttons : html`<p class="faint">permissions.toml has no groups yet.</p>`}
    </div>
  `;
}

/** @param {{ kind: string, player: PlayerRow, run: Run, close: () => void }} props */
function Penalty({ kind, player, run, close }) {
  const [reason, setReason] = useState("");
  const [length, setLength] = useState("Ever");
  function submit() {
    close();
    // Without a length before it, a reason such as "3d printing" would be read as one.
    const looksLikeLength = kind === "Ban" && !BAN_LENGTHS[length] && /^\s*["\d.]/.test(reason);
    const words = [
      kind.toLowerCase(),
      player.account,
      BAN_LENGTHS[length],
      looksLikeLength && "for",
    ];
    void run([...words, reason.trim()].filter(Boolean).join(" "));
  }
  return html`<${Dialog} title=${`${kind} ${player.name}?`} close=${close}>
    <form onSubmit=${submitting(submit)}>
      <label>Reason<input ...${bound(reason, setReason)} maxlength="200" /></label>
      ${
        kind === "Ban" &&
        html`<label>
        For
        <select aria-label="For" ...${bound(length, setLength)}>
          ${Object.keys(BAN_LENGTHS).map((name) => html`<option>${name}</option>`)}
        </select>
      </label>`
      }
      <div class="buttons">
        <button type="button" onClick=${close}>Cancel</button>
        <button type="submit" class="danger">${kind}</button>
      </div>
    </form>
  <//>`;
}

/** @param {string} word */
function quoted(word) {
  return word.includes(" ") ? `"${word}"` : word;
}
