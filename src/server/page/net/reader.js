// Reads the numbers and values of protocol 2. docs/protocol-2.md describes them.

/** @typedef {{ words: string[], shapes: string[][] }} Dictionary */

const UTF8 = new TextDecoder("utf-8", { ignoreBOM: true });
const [POSITIVE, NEGATIVE, HUNDREDTHS, WORD, TEXT, LIST, OBJECT] = [0, 1, 2, 3, 4, 5, 6];
const CONSTANTS = [null, false, true];

/** @param {number} number */
const unzigzag = (number) => (number % 2 === 0 ? number / 2 : -(number + 1) / 2);

export class Reader {
  #bytes;
  #dictionary;
  #place = 0;

  /**
   * @param {Uint8Array} bytes
   * @param {Dictionary} dictionary
   */
  constructor(bytes, dictionary) {
    this.#bytes = bytes;
    this.#dictionary = dictionary;
  }

  get hasMore() {
    return this.#place < this.#bytes.length;
  }

  /** @param {number} count */
  bytes(count) {
    this.#place += count;
    return this.#bytes.subarray(this.#place - count, this.#place);
  }

  /** @param {number} count of bytes */
  text(count) {
    return UTF8.decode(this.bytes(count));
  }

  /** It multiplies, since a shift would cut the number to 32 bits. */
  unsigned() {
    let number = 0;
    for (let weight = 1; this.hasMore; weight *= 128) {
      const byte = this.#bytes[this.#place++];
      number += (byte % 128) * weight;
      if (byte < 128) return number;
    }
    throw new Error("an update is cut short");
  }

  signed() {
    return unzigzag(this.unsigned());
  }

  /** @returns {any} whatever JSON can hold */
  value() {
    const head = this.unsigned();
    const number = Math.floor(head / 8);
    switch (head % 8) {
      case POSITIVE:
        return number;
      case NEGATIVE:
        return -number;
      case HUNDREDTHS:
        return unzigzag(number) / 100;
      case WORD:
        return this.#dictionary.words[number];
      case TEXT:
        return this.text(number);
      case LIST:
        return Array.from({ length: number }, () => this.value());
      case OBJECT: {
        /** @type {string[]} */
        const keys = number === 0 ? this.value() : this.#dictionary.shapes[number - 1];
        return Object.fromEntries(keys.map((key) => [key, this.value()]));
      }
      default:
        return number < CONSTANTS.length ? CONSTANTS[number] : this.#float();
    }
  }

  #float() {
    const { buffer, byteOffset } = this.bytes(8);
    return new DataView(buffer, byteOffset, 8).getFloat64(0, true);
  }
}
