/** Whole numbers below this take one to five bytes; other values take nine. */
const SMALL = 2 ** 29;
const WORD = Int32Array.BYTES_PER_ELEMENT;
const WHOLE_FLOAT = 0;
const MOST_BYTES_A_PAIR = 14;
const float = new Float64Array(1);
const floatBytes = new Uint8Array(float.buffer);

/** Writes and reads numbers in as few bytes as each needs. */
export class PackedNumbers {
  /** The same memory as `bytes`, after one word for their length. */
  words = new Int32Array(16);
  /** What has been written is the first `length` of these. */
  bytes = new Uint8Array(this.words.buffer, WORD);
  length = 0;
  /** Where the next number is read. */
  protected cursor = 0;

  /** Completes `words`, and returns how many of them count. */
  seal(): number {
    const { bytes, length } = this;
    for (let at = length; at % WORD !== 0; at++) bytes[at] = 0;
    this.words[0] = length;
    return 1 + Math.ceil(length / WORD);
  }

  /** Starts again, with room for so many pairs of a count and a value. */
  protected startWriting(pairs: number): void {
    const room = MOST_BYTES_A_PAIR * pairs;
    this.length = 0;
    if (this.bytes.length >= room + WORD) return;
    this.words = new Int32Array(room);
    this.bytes = new Uint8Array(this.words.buffer, WORD);
  }

  protected putCount(count: number): void {
    let rest = count;
    for (; rest > 0x7f; rest >>>= 7) this.bytes[this.length++] = rest | 0x80;
    this.bytes[this.length++] = rest;
  }

  protected takeCount(bytes: Uint8Array): number {
    let count = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = bytes[this.cursor++];
      count |= (byte & 0x7f) << shift;
      if (byte < 0x80) return count;
    }
  }

  protected putValue(value: number): void {
    if ((value | 0) === value && Math.abs(value) < SMALL) {
      this.putCount(((value << 1) ^ (value >> 31)) + 1);
      return;
    }
    this.putCount(WHOLE_FLOAT);
    float[0] = value;
    for (const byte of floatBytes) this.bytes[this.length++] = byte;
  }

  protected takeValue(bytes: Uint8Array): number {
    const code = this.takeCount(bytes);
    if (code !== WHOLE_FLOAT) return ((code - 1) >>> 1) ^ -((code - 1) & 1);
    for (let i = 0; i < floatBytes.length; i++) floatBytes[i] = bytes[this.cursor++];
    return float[0];
  }
}
