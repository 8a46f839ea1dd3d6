import type { Game } from "../game/game.ts";
import { readValue } from "../game/report.ts";
import type { Scene } from "../scene/scene.ts";

export interface PanelItem {
  readonly text: string;
  readonly count?: number;
  /** The scene's look of that name, if it has one. */
  readonly look?: string;
}

/** One box of the side panel: a list, or a picture. Its texts are the scene's own, not yet translated. */
export interface PanelBox {
  readonly title: string;
  readonly items?: PanelItem[];
  /** Rows of looks' names, all of one length. Null is an empty cell. */
  readonly picture?: (string | null)[][];
}

const PICTURE_SIDE = 12;

/** What the scene's `panel` shows now. */
export function panelOf({ scene, tree }: Game): PanelBox[] {
  return Object.entries(scene.data.panel ?? {}).map(([title, { list, picture }]) => {
    const value: unknown = readValue(tree, picture ?? list ?? "") ?? [];
    return picture === undefined
      ? { title, items: itemsOf(scene, value) }
      : { title, picture: pictureOf(scene, value) };
  });
}

function itemsOf({ looks }: Scene, value: unknown): PanelItem[] {
  const item = (text: string, count?: number): PanelItem => ({ text, count, look: looks.has(text) ? text : undefined });
  if (Array.isArray(value)) return value.map((each) => item(String(each)));
  return Object.entries(value as Record<string, number>).flatMap(([text, count]) => (count ? item(text, count) : []));
}

function pictureOf({ legend }: Scene, value: unknown): (string | null)[][] {
  const rows = (value as string[]).slice(0, PICTURE_SIDE);
  const width = Math.min(PICTURE_SIDE, Math.max(0, ...rows.map((row) => row.length)));
  const lookOf = (glyph: string): string | null => {
    const entry = legend.entries.get(glyph);
    return entry?.templates.findLast(({ look }) => look)?.look?.name ?? entry?.kinds.at(-1)?.look ?? null;
  };
  return rows.map((row) => Array.from({ length: width }, (_, x) => lookOf(row[x])));
}
