// Who this tab is, and how it stands with the server.

/** @import { Closed, Message, Welcome } from "./protocol.js" */
import { Store } from "../store.js";
import { Connection } from "./connection.js";
import { browserMemory, tabMemory } from "./memory.js";

const TOKEN_BYTES = 24;

export class Session extends Store {
  /**
   * `form` asks for a name, `world` plays or watches, and `ended` says why the server let go.
   * @type {"form" | "world" | "ended"}
   */
  screen = "form";
  /** @type {"idle" | "connecting" | "up" | "lost" | "stopped"} */
  link = "idle";
  /** The name that this tab plays or is joining as; none while it only watches. */
  name = tabMemory.get("name");
  /** Why the server last turned this tab away. @type {Closed | undefined} */
  refusal;
  /** Whether the server has accepted the operator's token. */
  isOperator = false;
  needsPassword = tabMemory.get("password") !== null;

  /** It is kept only once it has worked, so that a slip replaces no good one. */
  #typedToken = /** @type {string | undefined} */ (undefined);

  /** @param {(message: Message) => void} receive */
  constructor(receive) {
    super();
    this.connection = new Connection({
      hello: () => this.#hello(),
      message: (message) => {
        if (message.type === "welcome") this.#admit(message);
        receive(message);
      },
      lost: (farewell, retries) => this.#lose(farewell, retries),
    });
  }

  get lastName() {
    return this.name ?? tabMemory.get("last name") ?? browserMemory.get("name") ?? "";
  }

  /** What proves that the name is this player's. */
  get token() {
    return this.name && (this.#typedToken || browserMemory.get(tokenKey(this.name)));
  }

  get password() {
    return tabMemory.get("password") ?? "";
  }

  start() {
    takeOperatorToken();
    addEventListener("hashchange", () => takeOperatorToken() && location.reload());
    if (tabMemory.get("watching") && tabMemory.get("operator")) this.screen = "world";
    this.#connect();
  }

  /**
   * @param {string} name
   * @param {string} password
   * @param {string} [token] one that was copied from another browser or server
   */
  join(name, password, token) {
    if (this.name) return;
    this.#typedToken = token;
    this.name = name;
    this.refusal = undefined;
    this.screen = "form";
    tabMemory.set("last name", name);
    tabMemory.set("password", password || null);
    this.#connect();
  }

  /** Stops playing or joining, and shows the form. */
  leave() {
    this.connection.sayGoodbye();
    this.#forgetName();
    this.refusal = undefined;
    this.screen = "form";
    this.#connect();
  }

  /** Puts the form away, for an operator who only watches. */
  watch() {
    tabMemory.set("watching", "yes");
    this.screen = "world";
    this.changed();
  }

  /** An operator is connected even without a name, and sees the world behind the form. */
  #connect() {
    if (this.name || tabMemory.get("operator")) {
      this.link = "connecting";
      this.connection.open();
    } else {
      this.link = "idle";
      this.connection.close();
    }
    this.changed();
  }

  #hello() {
    return {
      name: this.name,
      token: this.token,
      new_token: this.name && offeredToken(this.name),
      password: tabMemory.get("password"),
      operator: tabMemory.get("operator"),
      locale: navigator.language,
    };
  }

  /** @param {Welcome} welcome */
  #admit({ name, token, operator }) {
    this.link = "up";
    this.isOperator = operator;
    if (name !== null) {
      // The server may spell the name otherwise than it was typed.
      browserMemory.set(tokenKey(name), token ?? this.token);
      browserMemory.set(offerKey(this.name ?? name), null);
      this.#typedToken = undefined;
      browserMemory.set("name", name);
      tabMemory.set("name", name);
      this.name = name;
      this.screen = "world";
    }
    this.changed();
  }

  /**
   * @param {Closed | undefined} farewell
   * @param {boolean} retries
   */
  #lose(farewell, retries) {
    if (farewell && !retries) return this.#turnAway(farewell);
    const hasStopped = farewell?.code === "stopping" || this.link === "stopped";
    this.link = hasStopped ? "stopped" : "lost";
    this.changed();
  }

  /** @param {Closed} farewell */
  #turnAway(farewell) {
    const { code } = farewell;
    const wasWatching = !this.name;
    if (code === "wrong_password") this.needsPassword = true;
    if (code === "wrong_operator") tabMemory.set("operator", null);
    if (code === "wrong_operator" || wasWatching) this.isOperator = false;
    this.refusal = farewell;
    this.screen = code === "kicked" || code === "replaced" ? "ended" : "form";
    this.#forgetName();
    // The same hello would only be refused again.
    if (wasWatching) {
      this.link = "idle";
      this.changed();
    } else {
      this.#connect();
    }
  }

  #forgetName() {
    this.name = null;
    tabMemory.set("name", null);
    tabMemory.set("watching", null);
  }
}

/** Moves the operator's token out of the address bar, where others could see it. */
function takeOperatorToken() {
  const token = new URLSearchParams(location.hash.slice(1)).get("operator");
  if (token) {
    tabMemory.set("operator", token);
    history.replaceState(null, "", location.pathname);
  }
  return token;
}

/** @param {string} name */
function tokenKey(name) {
  return `token ${name.toLowerCase()}`;
}

/** @param {string} name */
function offerKey(name) {
  return `offered ${tokenKey(name)}`;
}

/**
 * A new name's token is made and kept before the first hello, so a lost welcome loses nothing.
 * @param {string} name
 */
function offeredToken(name) {
  const kept = browserMemory.get(offerKey(name));
  if (kept) return kept;
  const bytes = crypto.getRandomValues(new Uint8Array(TOKEN_BYTES));
  const token = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  browserMemory.set(offerKey(name), token);
  return token;
}
