import { Health } from "../../../rules/combat/health.ts";
import { Controlled } from "../../../rules/common/controlled.ts";
import { Mover } from "../../../rules/common/mover.ts";
import { Wall } from "../../../rules/common/wall.ts";
import { Goal, Pushable } from "../../../rules/push/pushable.ts";
import type { Scene } from "../../../scene/scene.ts";

/** One button of the palette: a key of the legend, which may be a range of glyphs. */
interface Swatch {
  readonly key: string;
  readonly title: string;
  readonly glyphs: readonly string[];
}

/** What a legend's glyphs mean to someone who draws with them. */
export class Glyphs {
  readonly floor: string;
  readonly wall: string | undefined;
  readonly goal: string | undefined;
  readonly swatches: readonly Swatch[];

  constructor(readonly scene: Scene) {
    const { tiles, floor } = scene.legend;
    const all = [...tiles.keys()];
    this.floor = floor;
    this.wall = all.filter((glyph) => this.isWall(glyph)).sort((a, b) => this.partCount(a) - this.partCount(b))[0];
    this.goal = all.find((glyph) => this.has(glyph, Goal) && !this.moves(glyph));
    const keys = Object.keys(scene.data.legend ?? {});
    const isInRange = (key: string, glyph: string): boolean =>
      key.length === 3 && key[0] <= glyph && glyph <= key[2] && !keys.includes(glyph);
    // The floor and the wall first, and what is made of several things last.
    const rank = ({ glyphs: [glyph] }: Swatch): number => (glyph === this.wall ? 0.5 : this.members(glyph).length);
    this.swatches = keys
      .map((key) => ({ key, glyphs: all.filter((glyph) => glyph === key || isInRange(key, glyph)) }))
      .filter(({ glyphs }) => glyphs.length > 0)
      .map((swatch) => ({ ...swatch, title: this.titleOf(swatch.glyphs[0]) }))
      .sort((a, b) => rank(a) - rank(b));
  }

  titleOf(glyph: string): string {
    return this.scene.legend.tiles.get(glyph)?.title ?? "unknown";
  }

  swatchOf(glyph: string): Swatch | undefined {
    return this.swatches.find(({ glyphs }) => glyphs.includes(glyph));
  }

  has(glyph: string, { name }: { name: string }): boolean {
    return this.scene.glyphValues(glyph, name) !== undefined;
  }

  isWall(glyph: string): boolean {
    return this.has(glyph, Wall) && !this.has(glyph, Health);
  }

  moves(glyph: string): boolean {
    return [Pushable, Controlled, Mover].some((component) => this.has(glyph, component));
  }

  members(glyph: string): readonly string[] {
    return glyph === this.floor ? [] : (this.scene.legend.tiles.get(glyph)?.members ?? [glyph]);
  }

  /** The members of which a map holds one at most, such as the hero. */
  uniqueIn(glyph: string): string[] {
    const { tiles } = this.scene.legend;
    return this.members(glyph).filter((member) => Math.max(...(tiles.get(member)?.counts ?? [])) === 1);
  }

  /** `glyph` laid on `old`: both, where the legend has a glyph for that, as for a box on a goal. */
  over(old: string, glyph: string): string {
    if (this.members(glyph).length !== 1) return glyph;
    if (this.members(old).includes(glyph)) return old;
    const { legend } = this.scene;
    const kept = this.members(old);
    const pairs = kept.map((member) => legend.combine([member, glyph]));
    return legend.combine([...kept, glyph]) ?? pairs.find((pair) => pair !== undefined) ?? glyph;
  }

  /** What is left of a cell without the members that `isGone`. */
  without(glyph: string, isGone: (member: string) => boolean): string {
    const members = this.members(glyph);
    const kept = members.filter((member) => !isGone(member));
    if (kept.length === members.length) return glyph;
    return (kept.length > 1 ? this.scene.legend.combine(kept) : undefined) ?? kept[0] ?? this.floor;
  }

  /** The part of a cell that stays put. */
  scenery(glyph: string): string {
    return this.without(glyph, (member) => this.moves(member));
  }

  private partCount(glyph: string): number {
    return this.scene.legend.tiles.get(glyph)?.templates.flatMap(({ parts }) => parts).length ?? 0;
  }
}
