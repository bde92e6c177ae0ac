import { html, useState } from "./html.js";

/** @param {{ text: string, label?: string }} props */
export function CopyButton({ text, label = "Copy" }) {
  const [copied, setCopied] = useState("");
  const copy = async () => setCopied((await copyText(text)) ? text : "");
  return html`<button type="button" onClick=${copy}>${copied === text ? "Copied" : label}</button>`;
}

/**
 * @param {string} text
 * @returns {Promise<boolean>} whether it worked
 */
async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Over plain HTTP a page has no clipboard, but may still copy what is selected.
    const field = Object.assign(document.createElement("textarea"), { value: text });
    document.body.append(field);
    field.select();
    const worked = document.execCommand("copy");
    field.remove();
    return worked;
  }
}
