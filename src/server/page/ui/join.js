// The screens before and after playing.

import { session } from "../app.js";
import { bound, classes, html, submitting, useState, useStores } from "./html.js";
import { Glyph, useFocus } from "./parts.js";

/** @type {Record<string, string>} */
const ENDINGS = { kicked: "You were kicked", replaced: "You are playing somewhere else" };

export function Join() {
  useStores(session);
  const [name, setName] = useState(session.lastName);
  const [password, setPassword] = useState(session.password);
  const [token, setToken] = useState("");
  const { refusal, needsPassword, link } = session;
  const asksPassword = refusal?.code === "wrong_password";
  const focus = useFocus([refusal]);
  const isJoining = session.name !== null;
  const isUnreachable = link === "lost" || link === "stopped";
  const problem =
    asksPassword && !session.password ? "This server has a password." : refusal?.message;

  return html`<${Curtain}>
    <form id="join" class="card" onSubmit=${submitting(() => session.join(name.trim(), password, token.trim()))}>
      <header>
        <img src="icon.svg" alt="" />
        <h1>Modgrove</h1>
        <p>Gather, craft and build with others.</p>
      </header>
      <label>
        Name
        <input
          ref=${asksPassword ? undefined : focus}
          ...${bound(name, setName)}
          required
          pattern=".*\\S.*"
          maxlength="24"
          autocomplete="nickname"
        />
      </label>
      ${
        needsPassword &&
        html`<label>
        Password
        <input
          ref=${asksPassword ? focus : undefined}
          ...${bound(password, setPassword)}
          type="password"
          autocomplete="off"
        />
      </label>`
      }
      ${problem && html`<p class="notice bad" role="alert">${problem}</p>`}
      ${
        (token || refusal?.code === "name_taken") &&
        html`<label>
          If it is yours, its token
          <input ...${bound(token, setToken)} type="password" autocomplete="off" />
        </label>`
      }
      ${
        isUnreachable &&
        html`<p class="notice warn" role="status">The server does not answer. Still trying…</p>`
      }
      <button type="submit" class="primary" aria-disabled=${isJoining}>
        ${isJoining ? "Joining…" : "Join"}
      </button>
      ${
        isJoining &&
        isUnreachable &&
        html`<button type="button" onClick=${() => session.leave()}>Cancel</button>`
      }
      ${!isJoining && html`<${WatchButton} />`}
    </form>
  <//>`;
}

export function Ended() {
  const { code = "", message } = session.refusal ?? {};
  const focus = useFocus();
  const again = () => session.join(session.lastName, session.password);
  return html`<${Curtain}>
    <section id="ended" class="card verdict" role="alert">
      <${Glyph} name="warning" />
      <h1>${ENDINGS[code]}</h1>
      <p>${message}</p>
      <button ref=${focus} type="button" class="primary" onClick=${again}>Join again</button>
      <button type="button" onClick=${() => session.leave()}>Use another name</button>
      <${WatchButton} />
    </section>
  <//>`;
}

function WatchButton() {
  if (!session.isOperator) return null;
  return html`<button type="button" onClick=${() => session.watch()}>Only watch</button>`;
}

/**
 * An operator sees the world through it, and anybody else a wood at dusk.
 * @param {{ children: import("./html.js").Children }} props
 */
function Curtain({ children }) {
  return html`<div class=${classes("curtain", !session.isOperator && "opaque")}>${children}</div>`;
}
