// The window beside the map. Only one is open at a time.

/** @import { Sheet as Name } from "../game/game.js" */
import { game } from "../app.js";
import { Backpack } from "./backpack.js";
import { Container } from "./container.js";
import { Crafting } from "./crafting.js";
import { Help } from "./help.js";
import { html, useStores } from "./html.js";
import { GlyphButton, Tabs, useFocus } from "./parts.js";

export function Sheet() {
  useStores(game);
  const focus = useFocus();
  const { sheet, world } = game;
  const opened = world?.you?.opened;
  const tabs = [
    ["backpack", opened?.title ?? "Backpack"],
    ["crafting", "Crafting"],
  ];
  const choose = (/** @type {Name} */ name) => game.show(name);
  const close = () => game.show(undefined);

  let heading = html`<${Tabs} label="Belongings" tabs=${tabs} current=${sheet} choose=${choose} />`;
  let body = html`<${Backpack} world=${world} />`;
  if (sheet === "help" || !world?.you) {
    heading = html`<h2>How to play</h2>`;
    body = html`<${Help} />`;
  } else if (sheet === "crafting") {
    body = html`<${Crafting} world=${world} />`;
  } else if (opened) {
    body = html`<${Container} world=${world} opened=${opened} />`;
  }
  return html`<section id="sheet" class="card" tabindex="-1" ref=${focus}>
    <header>
      ${heading}
      <${GlyphButton} glyph="close" label="Close" shortcut="Esc" onClick=${close} />
    </header>
    ${body}
  </section>`;
}
