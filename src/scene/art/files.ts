// Finds and reads the pictures and sounds that a scene names.

import { GridotError } from "../../base/errors.ts";
import { quote } from "../../base/wording.ts";
import { checkPng, plainPng, type Size } from "../../formats/media/png.ts";
import { checkSound } from "../../formats/media/sound.ts";
import type { Host } from "../host.ts";
import { isObject, type JsonObject, type Path } from "../json/document.ts";
import type { Mistakes } from "../mistakes.ts";
import type { Draft } from "../resolve/draft.ts";
import { isPictureFile } from "./sprite-names.ts";

/** The bytes of a scene's files, by the names that its data has for them. */
export type Assets = ReadonlyMap<string, Uint8Array>;

type Use = "picture" | "sound";

const MOST_BYTES = 16 * 2 ** 20;
const NODE_TABLES = ["nodes", "legend", "prefabs"];
const SPRITE_KEYS = ["sprite", "overlay", "frames", "picture"];
/** Keys that are not searched for files: users choose every name under them, or they are long and name no file. */
const SKIPPED_KEYS = ["map", "target", "levels", "fields", "data", "settings", "translations", "palette", "rules"];

function useAt(path: Path, text: string): Use | undefined {
  const [top] = path;
  const key = path.findLast((step) => typeof step === "string") as string;
  if (top === "music") return path.length === 1 || key === "file" ? "sound" : undefined;
  if (top === "sounds") return path.length === 2 || key === "file" ? "sound" : undefined;
  if (top === "sheets") return key === "file" ? "picture" : undefined;
  // Outside its look, a node's keys are those of users' components.
  if (NODE_TABLES.includes(top as string) && !path.includes("look")) return undefined;
  const isSprite = SPRITE_KEYS.includes(key) || (top === "sprites" && path.length === 2);
  return isSprite && isPictureFile(text) && !text.includes("{") ? "picture" : undefined;
}

/** A scene with `change` applied to each text that names a file. What does not change is shared, not copied. */
export function mapFiles(scene: JsonObject, change: (file: string, use: Use, path: Path) => string): JsonObject {
  const path: (string | number)[] = [];
  const isName = (text: string): boolean => isObject(scene.sprites) && Array.isArray(scene.sprites[text]);
  const visit = (value: unknown): unknown => {
    if (typeof value === "string") {
      const use = useAt(path, value);
      return use && !isName(value) ? change(value, use, [...path]) : value;
    }
    if (typeof value !== "object" || value === null) return value;
    const isList = Array.isArray(value);
    // Skips rows of pixels, which are most of a scene.
    if (isList && typeof value[0] === "string" && path.at(-1) !== "frames") return value;
    let copy: JsonObject | undefined;
    for (const [key, inner] of Object.entries(value)) {
      if (path.length !== 1 && SKIPPED_KEYS.includes(key)) continue;
      path.push(isList ? Number(key) : key);
      const changed = visit(inner);
      path.pop();
      if (changed === inner) continue;
      copy ??= (isList ? [...value] : { ...value }) as JsonObject;
      copy[key] = changed;
    }
    return copy ?? value;
  };
  return visit(scene) as JsonObject;
}

export const namesFiles = (scene: JsonObject): boolean => mapFiles(scene, () => "") !== scene;

interface Asset {
  readonly bytes: Uint8Array;
  readonly extension: string;
}

const pictureSizes = new WeakMap<Uint8Array, Size>();
/** By the file's bytes, since the editor loads a game anew from the same ones after each change. */
const pictures = new WeakMap<Uint8Array, Uint8Array>();

function pictureIn(file: Uint8Array): Uint8Array {
  const known = pictures.get(file);
  if (known) return known;
  const size = checkPng(file);
  const picture = plainPng(file);
  pictures.set(file, picture);
  pictureSizes.set(picture, size);
  return picture;
}

/** The size of a picture that an AssetReader has read. */
export const pictureSize = (bytes: Uint8Array | undefined): Size | undefined => bytes && pictureSizes.get(bytes);

/** Reads and checks files, each once for all the levels of a game. */
export class AssetReader {
  private readonly known = new Map<string, Asset>();

  constructor(private readonly host: Host) {}

  /**
   * Reads a draft's files, and replaces each path by a short name. So saves and exports contain no paths, and a game is
   * the same from whichever folder it is opened.
   */
  read(draft: Draft, mistakes: Mistakes): { draft: Draft; assets: Assets } {
    const assets = new Map<string, Uint8Array>();
    const data = mapFiles(draft.data, (file, use, path) => {
      try {
        const { bytes, extension } = this.asset(file, use);
        const plain = `${file.replace(/.*[/\\]/s, "").replace(/\.\w*$/, "")}.${extension}`;
        let name = plain;
        for (let suffix = 2; (assets.get(name) ?? bytes) !== bytes; suffix++) name = `${suffix}/${plain}`;
        assets.set(name, bytes);
        return name;
      } catch (error) {
        if (!(error instanceof GridotError)) throw error;
        mistakes.report(path, `cannot use ${quote(file.slice(-60))}: ${error.problems[0].message}`);
        return file;
      }
    });
    return { draft: { ...draft, data }, assets };
  }

  private asset(file: string, use: Use): Asset {
    const key = `${use} ${file}`;
    const asset = this.known.get(key) ?? this.load(file, use);
    this.known.set(key, asset);
    return asset;
  }

  private load(file: string, use: Use): Asset {
    const bytes = this.host.readBytes?.(file);
    if (!bytes) throw new GridotError("no files can be read here");
    if (bytes.length > MOST_BYTES) throw new GridotError(`past the limit of ${MOST_BYTES / 2 ** 20} MB for a ${use}`);
    if (use === "sound") return { bytes, extension: checkSound(bytes) };
    return { bytes: pictureIn(bytes), extension: "png" };
  }
}
