import { GridotError } from "../base/errors.ts";
import type { Levels } from "../game/levels.ts";
import { isObject } from "../scene/json/document.ts";
import type { Draft } from "../scene/resolve/draft.ts";
import { type SceneData, sceneSchema } from "../scene/schema.ts";
import type { GameSource, SourceLevel } from "./source.ts";

/** For what only adorns a menu: the mistake is told when the player chooses the entry. */
export function unlessBroken<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof GridotError) return undefined;
    throw error;
  }
}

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
    let data: SceneData | undefined;
    return {
      messages,
      get data() {
        data ??= unlessBroken(() => shown(draft())) ?? {};
        return data;
      },
    };
  });
  return {
    name: levels.game,
    title: ownKey(shared, "title") && levels.title ? String(levels.title) : levels.game.replace(/.*[/\\]/s, ""),
    data: shown(shared),
    levels: listed,
    closingMessages: levels.closingMessages,
    seed,
    scene: (level) => levels.scene(level),
  };
}
