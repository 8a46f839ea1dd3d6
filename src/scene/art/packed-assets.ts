import { fromBase64, toBase64 } from "../../formats/base64.ts";
import type { Assets } from "./files.ts";

/** The files of a game's levels as JSON, for a page. A file that several levels use is there once. */
export interface PackedAssets {
  /** In base 64. */
  readonly files: readonly string[];
  /** For each level, by name, an index into `files`. */
  readonly levels: readonly Readonly<Record<string, number>>[];
}

/** Nothing, for a game without files. */
export function packAssets(scenes: readonly { readonly assets: Assets }[]): PackedAssets | undefined {
  const files = [...new Set(scenes.flatMap(({ assets }) => [...assets.values()]))];
  const levels = scenes.map(({ assets }) =>
    Object.fromEntries([...assets].map(([name, bytes]) => [name, files.indexOf(bytes)])),
  );
  return files.length > 0 ? { files: files.map(toBase64), levels } : undefined;
}

const unpacked = new WeakMap<PackedAssets, Uint8Array[]>();

/** The first level's index is 0. Levels share the bytes of a file, and with them all that is decoded from those. */
export function unpackAssets(packed: PackedAssets | undefined, index: number): Assets {
  if (!packed) return new Map();
  const files = unpacked.get(packed) ?? [];
  unpacked.set(packed, files);
  const level = packed.levels[Math.min(index, packed.levels.length - 1)];
  for (const file of Object.values(level)) files[file] ??= fromBase64(packed.files[file]);
  return new Map(Object.entries(level).map(([name, file]) => [name, files[file]]));
}
