// Drives browsers through the page, against real servers.
//
// MODGROVE is the binary. SCREENSHOTS, if set, is a folder that gets a picture of each screen.
// PAGE, if set, is a folder whose scripts and styles are used in place of the binary's.
// GAME_FILES, if set, is a folder with the game's map and assets; see maps.js.
import { after } from "node:test";
import "./browser/playing.js";
import "./browser/homestead.js";
import "./browser/mods.js";
import "./browser/maps.js";
import "./browser/operating.js";
import "./browser/phone.js";
import "./browser/connection.js";
import "./browser/firefox.js";
import { closeBrowser } from "./browser/tab.js";

after(closeBrowser);
