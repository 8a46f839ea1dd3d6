import { unlessBroken } from "../base/errors.ts";
import type { Levels } from "../game/levels.ts";
import { isObject } from "../scene/json/document.ts";
import type { Draft } from "../scene/resolve/draft.ts";
import { type SceneData, sceneSchema } from "../scene/schema.ts";
import type { GameSource, SourceLevel } from "./source.ts";

/** A key that the file has itself, and does not inherit. */
export function ownKey({ sources: [{ data }] }: Draft, key: string): unknown {
  return isObject(data) ? data[key] : undefined;
}

const screensOf = ({ screens }: Draft["data"]): SceneData["screens"] =>
  sceneSchema.safeParse({ screens }).data?.screens;

/** A draft has not been checked, so what a menu reads of it is made sure of here. */
function shown({ data }: Draft): SceneData {
  const text = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);
  const texts = ["title", "notes", "description", "author"].map((key) => [key, text(data[key])]);
  return {
    ...data,
    ...Object.fromEntries(texts),
    carry: Array.isArray(data.carry) ? data.carry.map(String) : [],
    screens: screensOf(data),
  };
}

/** A game that is read from its files. A level is resolved when a menu first needs it, and checked when it is played. */
export function fileSource(levels: Levels, seed?: number): GameSource {
  const shared = levels.shared();
  const listed = levels.all.map(({ messages, draft }): SourceLevel => {
    let known: Omit<SourceLevel, "messages"> | undefined;
    const read = (): Omit<SourceLevel, "messages"> => {
      if (known) return known;
      const resolved = unlessBroken(draft);
      known = resolved ? { data: shown(resolved), isUntitled: !ownKey(resolved, "title") } : { data: {} };
      return known;
    };
    return {
      messages,
      get data() {
        return read().data;
      },
      get isUntitled() {
        return read().isUntitled;
      },
    };
  });
  const title = ownKey(shared, "title") ? levels.title : undefined;
  return {
    name: levels.game,
    title: title ?? levels.game.replace(/.*[/\\]/s, ""),
    isUntitled: title === undefined,
    data: shown(shared),
    levels: listed,
    closingMessages: levels.closingMessages,
    seed,
    scene: (level) => levels.scene(level),
  };
}
