// The chat. Its lines fade and let clicks through, until its field has the focus.

/** @import { ChatLine } from "../game/chat.js" */
import { aim, game } from "../app.js";
import { tableCells } from "../game/words.js";
import { History } from "./history.js";
import { bound, classes, html, submitting, useState, useStores } from "./html.js";
import { Glyph, useStickyEnd } from "./parts.js";

const history = new History("chat");

export function ChatBox() {
  const { chat } = game;
  useStores(chat);
  const [text, setText] = useState("");
  const list = useStickyEnd([chat.lines, chat.waiting.length, chat.isOpen]);

  function send() {
    if (text.trim()) {
      history.add(text);
      // A command may act on what the player points at.
      aim.tellGaze();
      void chat.say(text.trim());
    }
    setText("");
    list.stick();
    // A command's answer may be long, so the chat stays open to be read.
    if (!text.startsWith("/")) document.getElementById("say")?.blur();
  }

  /** @param {KeyboardEvent & { currentTarget: HTMLElement }} event */
  function keyDown(event) {
    setText(history.recall(event) ?? text);
    if (event.key !== "Escape") return;
    event.preventDefault();
    event.currentTarget.blur();
  }

  const keepFocus = (/** @type {Event} */ event) => event.preventDefault();
  return html`<section id="talk" class=${classes(chat.isOpen && "open")}>
    <ol id="chat" aria-live="polite" tabindex="-1" onMouseDown=${keepFocus} ...${list.attributes}>
      ${chat.lines.map((line) => html`<${Line} key=${line.id} line=${line} />`)}
      ${chat.waiting.map((said) => html`<li class="waiting">${said} <i>(waiting to be sent)</i></li>`)}
    </ol>
    <form onSubmit=${submitting(send)}>
      <${Glyph} name="chat" />
      <input
        id="say"
        aria-label="Chat"
        placeholder="Chat, or /help"
        maxlength="500"
        autocomplete="off"
        enterkeyhint="send"
        ...${bound(text, setText)}
        onKeyDown=${keyDown}
        onFocus=${() => chat.show(true)}
        onBlur=${() => chat.show(false)}
      />
    </form>
  </section>`;
}

/** @param {{ line: ChatLine }} props */
function Line({ line: { text, player, color, tags, body, isFresh } }) {
  const isPrivate = player !== null;
  // A command's answer comes a line at a time, and may be padded for a terminal.
  const cells = isPrivate ? tableCells(text) : undefined;
  const rows = cells?.map(([first, ...rest]) => html`<p><b>${first}</b> ${rest.join(" · ")}</p>`);
  return html`<li class=${classes(isPrivate && "private", !isFresh && "old")} style=${{ color }}>
    ${tags?.map((tag) => html`<b style=${{ color: tag.color }}>[${tag.text}] </b>`)}
    ${rows ?? body ?? text}
  </li>`;
}
