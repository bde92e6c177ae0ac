// Who this browser is. Tokens stay in its storage, and the operator's leaves the address bar at once.

/** @import { Closed, Welcome } from "./protocol.js" */
import { byId } from "./dom.js";

const form = /** @type {HTMLFormElement} */ (byId("join"));
const [nameField, passwordField] = form.querySelectorAll("input");

function takeOperatorToken() {
  const token = new URLSearchParams(location.hash.slice(1)).get("operator");
  if (token) {
    sessionStorage.setItem("operator", token);
    history.replaceState(null, "", location.pathname);
  }
  return token;
}

/** @param {string} name */
const tokenKey = (name) => `token ${name.toLowerCase()}`;

export class Login {
  /** The name that this tab plays as; none while it only watches. */
  #name = sessionStorage.getItem("name");
  #connect;

  /** @param {() => void} connect */
  constructor(connect) {
    this.#connect = connect;
    takeOperatorToken();
    addEventListener("hashchange", () => takeOperatorToken() && location.reload());
    nameField.value = this.#name ?? localStorage.getItem("name") ?? "";
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#name = nameField.value.trim();
      connect();
    });
    byId("watch").addEventListener("click", () => (form.hidden = true));
  }

  /** An operator sees the world behind the form. */
  start() {
    if (!this.#name) this.#ask("");
    if (this.#name || sessionStorage.getItem("operator")) this.#connect();
  }

  hello() {
    const [name, operator] = [this.#name, sessionStorage.getItem("operator")];
    return {
      name,
      operator,
      token: name && localStorage.getItem(tokenKey(name)),
      password: passwordField.value,
      locale: navigator.language,
    };
  }

  /** @param {Welcome} welcome */
  admitted({ name, token }) {
    if (name === null) return;
    if (token) localStorage.setItem(tokenKey(name), token);
    for (const storage of [localStorage, sessionStorage]) storage.setItem("name", name);
    form.hidden = true;
    for (const field of form.elements) /** @type {HTMLElement} */ (field).blur();
  }

  /** @param {Closed} closed */
  refused({ code, message }) {
    if (code === "wrong_operator") sessionStorage.removeItem("operator");
    if (code === "wrong_password") byId("password").hidden = false;
    this.#name = null;
    sessionStorage.removeItem("name");
    this.#ask(message);
    if (sessionStorage.getItem("operator") && code !== "wrong_protocol" && code !== "too_many_attempts")
      this.#connect();
  }

  /** @param {string} problem */
  #ask(problem) {
    byId("join-problem").textContent = problem;
    byId("watch").hidden = !sessionStorage.getItem("operator");
    form.hidden = false;
    (byId("password").hidden ? nameField : passwordField).focus();
  }
}
