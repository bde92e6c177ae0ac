// Starts the page.

import { session } from "./app.js";
import { listenToKeys } from "./controls/keyboard.js";
import { listenToPointers } from "./controls/pointer.js";
import { startFrames } from "./frames.js";
import { Panel } from "./operator/panel.js";
import { html } from "./ui/html.js";
import { Overlay } from "./ui/overlay.js";
import { render } from "./vendor/preact/preact.js";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const map = /** @type {HTMLCanvasElement} */ (byId("map"));

session.start();
render(html`<${Overlay} />`, byId("overlay"));
render(html`<${Panel} />`, byId("side"));
listenToKeys();
listenToPointers(map);
startFrames(map);
