// Writing on a sign.

/** @import { Thing } from "../net/protocol.js" */
import { game } from "../app.js";
import { bound, html, submitting, useState } from "./html.js";
import { Dialog } from "./parts.js";

const MAX_BYTES = 230;

/** @param {{ sign: Thing }} props */
export function SignEditor({ sign }) {
  const [text, setText] = useState(sign.text ?? "");
  const [problem, setProblem] = useState("");
  const room = MAX_BYTES - new TextEncoder().encode(text.trim()).length;
  const close = () => game.writeOn(undefined);
  async function write() {
    const { ok, message = "" } = await game.request("write", { barricade: sign.id, text });
    if (ok) close();
    else setProblem(message);
  }
  return html`<${Dialog} title="Write on it" close=${close}>
    <form onSubmit=${submitting(write)}>
      <textarea aria-label="Text" rows="4" ...${bound(text, setText)} />
      ${room < 0 && html`<p class="notice bad" role="alert">That is too long for a sign.</p>`}
      ${problem && html`<p class="notice bad" role="alert">${problem}</p>`}
      <div class="buttons">
        <button type="button" onClick=${close}>Cancel</button>
        <button type="submit" class="primary" disabled=${room < 0}>Write</button>
      </div>
    </form>
  <//>`;
}
