import type { Scene } from "../../../scene/scene.ts";
import { hasArt } from "../../../view/pixel/art/artist.ts";

/**
 * What `uses` may ask about a game besides its words. Each has a space, so that it is no word of a game's. Any other
 * phrase with a space is false in every export.
 */
const TRAITS: Record<string, (scene: Scene) => unknown> = {
  "hint worker": ({ isRealTime, data }) => !isRealTime && data.map && data.hints !== false,
  "no board": ({ data }) => !data.map?.length,
  "target map": ({ target }) => target,
  "carried node": ({ data }) => data.carry?.some((path) => !path.includes(":")),
  "menu sounds": ({ data }) => ["title", "startGame", "closeMessage", "endGame"].some((name) => data.sounds?.[name]),
  "plain looks": hasPlainLooks,
};

export const traitsOf = (scenes: readonly Scene[]): string[] =>
  Object.keys(TRAITS).filter((trait) => scenes.some(TRAITS[trait]));

/** Whether anything is drawn as a plain shape, or with letters on it. */
function hasPlainLooks({ looks, data, templates, tileSet }: Scene): boolean {
  const worn = [...templates.flatMap(({ look }) => look?.name ?? []), ...tileSet.kinds.map(({ look }) => look)];
  const isPlain = (name: string): boolean => !hasArt(looks.named(name)) && !looks.named(name).hidden;
  // A sprite that is named after a field's value may be missing.
  return [...looks.names, ...worn].some(isPlain) || /"label"|"(?:sprite|frames)":[^:]*\{\w/.test(JSON.stringify(data));
}
