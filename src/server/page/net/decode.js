// Turns the server's frames into messages. No other module knows how they are encoded.
// A binary update says only what has changed, so this remembers the rest, and gives things whole.

/** @import { Message, Thing, Update, Vec, You } from "./protocol.js" */
/** @import { Dictionary } from "./reader.js" */
import { Reader } from "./reader.js";

/** The version of the protocol that the page asks for. */
export const PROTOCOL = 2;

const [DICTIONARY, LEFT, ENTERED, GONE, THINGS, CHANGES] = [1, 2, 3, 4, 5, 6];
const [STEPS, PLACES, EVENTS, YOU, YOUR_CHANGES] = [7, 8, 9, 10, 11];

/** One connection's. */
export class Decoder {
  /** @type {Dictionary} */
  #dictionary = { words: [], shapes: [] };
  /** @type {Map<string, Thing>} */
  #things = new Map();
  /** @type {You | undefined} */
  #you;

  /**
   * @param {string | ArrayBuffer} frame
   * @returns {Message}
   */
  decode(frame) {
    if (typeof frame !== "string") return this.#readUpdate(new Uint8Array(frame));
    const message = JSON.parse(frame);
    if (message.type === "world") this.#things.clear();
    return message;
  }

  /** @param {Uint8Array} bytes */
  #readUpdate(bytes) {
    const frame = new Reader(bytes, this.#dictionary);
    /** @type {Update} */
    const update = {
      type: "update",
      tick: frame.unsigned(),
      time_of_day: frame.unsigned() / 1000,
      raining: frame.unsigned() % 2 === 1,
      left: [],
      entered: [],
      gone: [],
      things: [],
      events: [],
      you: null,
    };
    while (frame.hasMore) {
      const block = frame.unsigned();
      const length = frame.unsigned();
      if (block === DICTIONARY) this.#dictionary = JSON.parse(frame.text(length));
      else this.#readBlock(block, new Reader(frame.bytes(length), this.#dictionary), update);
    }
    return update;
  }

  /**
   * @param {number} block
   * @param {Reader} reader
   * @param {Update} update
   */
  #readBlock(block, reader, update) {
    if (block === LEFT || block === ENTERED) {
      const regions = block === LEFT ? update.left : update.entered;
      while (reader.hasMore) regions.push([reader.signed(), reader.signed()]);
      if (block === LEFT) this.#forget(regions);
    } else if ([GONE, THINGS, CHANGES, STEPS, PLACES].includes(block)) {
      this.#readRecords(block, reader, update);
    } else if (block === EVENTS) {
      while (reader.hasMore) update.events.push(reader.value());
    } else if (block === YOU || block === YOUR_CHANGES) {
      const you = { ...(block === YOU ? {} : this.#you), ...reader.value() };
      this.#you = you;
      update.you = you;
    }
  }

  /**
   * @param {number} block
   * @param {Reader} reader
   * @param {Update} update
   */
  #readRecords(block, reader, update) {
    const kind = reader.value();
    let id = 0;
    /** @type {Vec} */
    let position = [0, 0, 0];
    while (reader.hasMore) {
      id += reader.unsigned();
      const key = `${kind} ${id}`;
      if (block === GONE) {
        this.#things.delete(key);
        update.gone.push({ kind, id });
        continue;
      }
      if (block === THINGS || block === PLACES) position = moved(position, reader);
      const thing = block === THINGS ? { kind, id, position } : { ...this.#known(key) };
      if (block === THINGS || block === CHANGES) Object.assign(thing, reader.value());
      if (block === STEPS) thing.position = moved(thing.position, reader);
      if (block === PLACES) thing.position = position;
      this.#things.set(key, thing);
      update.things.push(thing);
    }
  }

  /** @param {string} key */
  #known(key) {
    const thing = this.#things.get(key);
    if (!thing) throw new Error(`an update changes ${key}, which is unknown`);
    return thing;
  }

  /** @param {[number, number][]} regions */
  #forget(regions) {
    const left = new Set(regions.map((region) => region.join()));
    for (const [key, { kind, position }] of this.#things) {
      const region = [position[0], position[2]].map((metres) => Math.floor((metres + 4096) / 128));
      if (kind !== "volume" && left.has(region.join())) this.#things.delete(key);
    }
  }
}

/**
 * Adds the next vector. The sum is made in whole centimetres, so that no error builds up.
 * @param {Vec} position
 * @param {Reader} reader
 */
function moved(position, reader) {
  const sum = position.map((metres) => (Math.round(metres * 100) + reader.signed()) / 100);
  return /** @type {Vec} */ (sum);
}
