// Walking. The page moves the player at once and tells the server, whose word on the position is the last.

/** @import { Connection } from "./connection.js" */
/** @import { Vec } from "./protocol.js" */
/** @import { World } from "./world.js" */
import { flatDistance } from "./world.js";

const BETWEEN_MOVES_MS = 66;
/** A little under the limit, so that uneven timing is not refused. */
const SPEED_SHARE = 0.92;
/** After this long without walking, the server's position is taken as it is. */
const SETTLE_MS = 300;

export class Walker {
  /** @type {Vec | undefined} */
  position;
  /** The last position that the server has taken or given. @type {Vec | undefined} */
  #agreed;
  #sentAt = 0;
  #isUnsent = false;
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /**
   * @param {World} world
   * @param {number} east -1, 0 or 1
   * @param {number} north
   * @param {number} seconds since the last frame
   */
  step(world, east, north, seconds) {
    const [you, now] = [world.you, performance.now()];
    if (!you) return;
    const walks = (east !== 0 || north !== 0) && you.vitals.health > 0 && you.vehicle === null;
    const isSettled = !this.#isUnsent && now - this.#sentAt > SETTLE_MS;
    if (!this.position || isSettled || flatDistance(this.position, you.position) > world.info.rules.max_speed) {
      this.position = this.#agreed = you.position;
    }
    if (walks) {
      const stride = (world.info.rules.max_speed * SPEED_SHARE * seconds) / Math.hypot(east, north);
      this.position = [this.position[0] + east * stride, you.position[1], this.position[2] + north * stride];
      this.#isUnsent = true;
    }
    if (this.#isUnsent && now - this.#sentAt >= BETWEEN_MOVES_MS) void this.flush();
  }

  /** Tells the server of any walking that it has not heard of. */
  async flush() {
    const position = this.position;
    if (!this.#isUnsent || !position) return;
    [this.#sentAt, this.#isUnsent] = [performance.now(), false];
    const { ok } = await this.#connection.request("move", { x: position[0], z: position[2] });
    if (ok) this.#agreed = position;
    else this.position = this.#agreed;
  }
}
