// The crafting list, which shows what each blueprint still lacks.

/** @import { Recipe } from "../game/recipes.js" */
/** @import { World } from "../game/world.js" */
/** @import { You } from "../net/protocol.js" */
import { game } from "../app.js";
import { recipes } from "../game/recipes.js";
import { matches } from "../game/words.js";
import { bound, html, useMemo, useState } from "./html.js";
import { Picture, Search } from "./parts.js";

const ROWS_AT_ONCE = 40;

/** @param {{ world: World & { you: You } }} props */
export function Crafting({ world }) {
  const [filter, setFilter] = useState("");
  const [category, setCategory] = useState("");
  const [limit, setLimit] = useState(ROWS_AT_ONCE);
  const { you, info } = world;
  // A map's assets bring a thousand blueprints, and `you` changes with every step.
  const basis = JSON.stringify([you.slots, you.opened, you.skills, you.stations]);
  const all = useMemo(() => recipes(world, you), [info, basis]);
  const categories = new Set(all.map(({ blueprint }) => blueprint.category).filter(Boolean));
  const found = useMemo(() => search(all, filter, category), [all, filter, category]);
  const rows = found
    .slice(0, limit)
    .map((recipe) => html`<${Row} key=${recipe.blueprint.name} world=${world} recipe=${recipe} />`);
  return html`
    <div class="toolbar">
      <${Search} label="Search blueprints" value=${filter} set=${setFilter} />
      <select aria-label="Category" ...${bound(category, setCategory)}>
        <option value="">All</option>
        ${[...categories].sort().map((name) => html`<option>${name}</option>`)}
      </select>
    </div>
    <ul id="recipes" class="scroll">
      ${rows}
      ${found.length === 0 && html`<li class="empty">No blueprint matches.</li>`}
      ${
        found.length > limit &&
        html`<li class="empty">
        <button type="button" onClick=${() => setLimit(limit + ROWS_AT_ONCE)}>
          Show more of ${found.length}
        </button>
      </li>`
      }
    </ul>
  `;
}

/**
 * Those whose name matches, and then those that need something that does.
 * @param {Recipe[]} all
 * @param {string} filter
 * @param {string} category
 */
function search(all, filter, category) {
  const named = [];
  const needing = [];
  for (const recipe of all) {
    const { blueprint, needs } = recipe;
    if (category && blueprint.category !== category) continue;
    if (matches(blueprint.display_name, filter)) named.push(recipe);
    else if (needs.some(({ text }) => matches(text, filter))) needing.push(recipe);
  }
  return [...named, ...needing];
}

/** @param {{ world: World, recipe: Recipe }} props */
function Row({ world, recipe: { blueprint, needs, times } }) {
  const { name, display_name: title, outputs, repairs } = blueprint;
  const made = world.info.items[outputs[0]?.asset ?? repairs];
  const yields = outputs.map(
    ({ asset, count }) => `${count} ${world.info.items[asset].display_name}`,
  );
  const isNamesake = outputs.length === 1 && made.display_name === title;
  const detail = isNamesake ? outputs[0].count > 1 && `×${outputs[0].count}` : yields.join(", ");
  const verb = repairs === null ? "Craft" : "Repair";
  // It is sent even when something is missing, since a mod may change what is needed.
  async function craft(/** @type {number} */ count) {
    const { ok } = await game.request("craft", { blueprint: name, times: count });
    if (ok && repairs !== null) game.toasts.note(`Repaired your ${made.display_name}`);
  }
  const chips = needs.map(
    ({ text, isMet, item }) => html`<li class=${isMet ? "met" : "missing"}>
      ${item && html`<${Picture} asset=${item} />`}${text}
    </li>`,
  );
  return html`<li class="recipe">
    ${made ? html`<${Picture} asset=${made} />` : html`<i />`}
    <div>
      <h3>${title}${detail && html`<small> ${detail}</small>`}</h3>
      <ul>${chips}</ul>
    </div>
    <div class="buttons">
      ${
        times > 1 &&
        html`<button type="button" aria-label=${`${verb} ${title} ${times} times`} onClick=${() => craft(times)}>
        All ${times}
      </button>`
      }
      <button
        type="button"
        class=${times > 0 ? "primary" : "doubtful"}
        aria-label=${`${verb} ${title}`}
        onClick=${() => craft(1)}
      >
        ${verb}
      </button>
    </div>
  </li>`;
}
