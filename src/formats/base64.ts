/** Below the number of arguments that a call may have. */
const BATCH_BYTES = 8192;

export function toBase64(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += BATCH_BYTES)
    text += String.fromCharCode(...bytes.subarray(at, at + BATCH_BYTES));
  return btoa(text);
}

/** Throws on text that is not base 64. */
export function fromBase64(text: string): Uint8Array {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}
