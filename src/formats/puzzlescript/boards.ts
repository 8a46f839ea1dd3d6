// A game's boards and glyphs, as the `levels` and the `legend` of a scene.

import { LIMITS } from "../../base/limits.ts";
import { counted, quote } from "../../base/wording.ts";
import type { Kind, Names } from "../../rules/rewrite/language/names.ts";
import { type Complain, forkMistake } from "../../rules/rewrite/language/words.ts";
import { type Row, SIDE_LIMIT } from "../text/source.ts";
import { mapOf } from "./levels.ts";

const FORK_LINE = /^(section|goto|level|link|title|input)\s/i;

export const layerName = (layer: number): string => `layer${layer + 1}`;

export class Boards {
  /** What each glyph places. */
  private readonly placed = new Map<string, readonly Kind[]>();

  /** `ground` lies under every cell of a board that shows no other object of its layer. */
  constructor(
    glyphs: Iterable<string>,
    private readonly names: Names,
    private readonly ground: Kind | undefined,
    private readonly complain: Complain,
  ) {
    for (const glyph of glyphs) {
      const name = names.get(glyph.toLowerCase());
      if (name?.sort !== "any") this.placed.set(glyph, name?.kinds ?? []);
    }
  }

  get legend(): Record<string, unknown> {
    const entryOf = (kinds: readonly Kind[]) => ({
      tile: kinds.length === 1 ? kinds[0].name : kinds.map(({ name }) => name),
    });
    return Object.fromEntries([...this.placed].map(([glyph, kinds]) => [glyph, entryOf(kinds)]));
  }

  levelOf(rows: readonly Row[]): Record<string, unknown> {
    if (Math.max(rows.length, rows[0].glyphs.length) > LIMITS.boardSide) {
      this.complain(`this level is past ${SIDE_LIMIT}`, rows[0].start);
      return {};
    }
    this.check(rows);
    const map = mapOf(rows);
    const own = this.groundOf(map);
    return own && own !== this.ground ? { map, layers: { [layerName(own.layer)]: { fill: own.name } } } : { map };
  }

  private check(rows: readonly Row[]): void {
    const told = new Set<string>();
    const width = rows[0].glyphs.length;
    const uneven = rows.find(({ glyphs }) => glyphs.length !== width);
    if (uneven) {
      const fate = uneven.glyphs.length > width ? "is cut" : "repeats its last glyph";
      this.complain(
        `this row ${fate}, as the first has ${counted(width, "cell")}; make them equal`,
        uneven.start,
        true,
      );
    }
    for (const { glyphs, start } of rows) {
      const fork = FORK_LINE.exec(glyphs)?.[1].toLowerCase();
      if (fork) this.complain(forkMistake(`${quote(fork)} among the levels`), start);
      else
        for (let x = 0; x < Math.min(glyphs.length, width); x++) {
          if (this.placed.has(glyphs[x]) || told.has(glyphs[x])) continue;
          const glyph = String.fromCodePoint(glyphs.codePointAt(x) as number);
          told.add(glyph[0]).add(glyph[1]);
          this.complain(this.glyphMistake(glyph), start + x);
        }
    }
  }

  private glyphMistake(glyph: string): string {
    if (/\s/.test(glyph)) return "a row of a level has no spaces; use the background's glyph";
    if (glyph.length > 1) return `${quote(glyph)} cannot stand for a cell; use a letter or a sign, not an emoji`;
    if (this.names.has(glyph.toLowerCase()))
      return `${quote(glyph)} is joined by "or", so it is not clear what to place; use a glyph for one object`;
    return `${quote(glyph)} is not in the legend; add a line such as "${glyph} = Wall" there`;
  }

  /** The first object of the ground's layer, going down each column from the left. */
  private groundOf(map: readonly string[]): Kind | undefined {
    for (let x = 0; x < map[0].length; x++)
      for (const row of map) {
        const found = this.placed.get(row[x])?.find(({ layer }) => layer === this.ground?.layer);
        if (found) return found;
      }
    return undefined;
  }
}
