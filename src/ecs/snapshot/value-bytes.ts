// Serializes values as bytes. Trailing zeros are insignificant, so a reader may be given more bytes than were written.

const float = new Float64Array(1);
const words = new Int32Array(float.buffer);
const numberBytes = new Uint8Array(float.buffer);
/** The upper half of NaN, which no field holds. It marks the numbers that are not 32-bit integers. */
const NAN_BITS = 0x7ff80000;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** The bytes of a number are valid until the next call. */
export function toBytes(value: number | string): Uint8Array {
  if (typeof value === "string") return encoder.encode(value);
  if ((value | 0) === value) {
    words[0] = value;
    words[1] = 0;
  } else {
    float[0] = value;
    words[1] ^= NAN_BITS;
  }
  return numberBytes;
}

/** Takes eight bytes. */
export function numberFrom(bytes: Uint8Array): number {
  for (let at = 0; at < numberBytes.length; at++) numberBytes[at] = bytes[at];
  if (words[1] === 0) return words[0];
  words[1] ^= NAN_BITS;
  return float[0];
}

/** For JSON text, which has no zero byte. `bytes` must have one. */
export const textFrom = (bytes: Uint8Array): string => decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
