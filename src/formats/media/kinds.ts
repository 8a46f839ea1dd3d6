/** The first bytes of common media files. `.` is any byte. */
const SIGNATURES = {
  PNG: /^\x89PNG/,
  WAV: /^RIFF....WAVE/s,
  Ogg: /^OggS/,
  JPEG: /^\xff\xd8\xff/,
  MP3: /^(?:ID3|\xff[\xe2\xe3\xf2\xf3\xfa\xfb])/,
  GIF: /^GIF8/,
  WebP: /^RIFF....WEBP/s,
  BMP: /^BM/,
  SVG: /^<(?:svg|\?xml)/,
  FLAC: /^fLaC/,
  MIDI: /^MThd/,
  MP4: /^....ftyp/s,
  "Git LFS pointer": /^version http/,
};

export const lettersAt = (bytes: Uint8Array, start: number, count: number): string =>
  String.fromCharCode(...bytes.subarray(start, start + count));

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** What a file is, by its first bytes. */
export function kindOf(bytes: Uint8Array): string | undefined {
  const opening = lettersAt(bytes, 0, 12);
  return Object.entries(SIGNATURES).find(([, signature]) => signature.test(opening))?.[0];
}

/** The error message for a file that is none of the `wanted` kinds. */
export function wrongKind(bytes: Uint8Array, wanted: string): string {
  const kind = kindOf(bytes);
  if (bytes.length === 0) return "the file is empty";
  return `${kind ? `this is a ${kind} file` : "this file is of no known kind"}; save it as ${wanted}`;
}
