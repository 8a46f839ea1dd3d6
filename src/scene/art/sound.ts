import type { Scene } from "../scene.ts";
import type { ClipData, SoundData } from "./pixel-schema.ts";

/** A sound that is made from pitches. */
export type Tone = SoundData;

/** A sound from a file. */
export interface Clip {
  /** The same object wherever the same file is named. */
  readonly bytes: Uint8Array;
  /** From 0 to 1. */
  readonly volume: number;
  readonly look?: string;
}

type Source = Pick<Scene, "data" | "assets">;

/** The sound of a signal, an action or a moment. A game opened from a save alone has none from files. */
export function soundOf(scene: Source, name: string): Tone | Clip | undefined {
  const { sounds = {} } = scene.data;
  const sound = (Object.hasOwn(sounds, name) ? sounds[name] : undefined) as string | ClipData | Tone | undefined;
  return typeof sound === "object" && !("file" in sound) ? sound : clipOf(scene, sound);
}

export const musicOf = (scene: Source): Clip | undefined => clipOf(scene, scene.data.music);

function clipOf({ assets }: Source, sound: string | ClipData | undefined): Clip | undefined {
  if (sound === undefined) return undefined;
  const { file, volume = 1, look }: ClipData = typeof sound === "string" ? { file: sound } : sound;
  const bytes = assets.get(file);
  return bytes && { bytes, volume, look };
}
