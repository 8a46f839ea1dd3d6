// What a level is made of, and what may be added to it or removed, as far as the game's legend, win conditions and
// other levels show.

import type { Simulator } from "../../game/simulator.ts";
import { Health } from "../../rules/combat/health.ts";
import { Controlled } from "../../rules/common/controlled.ts";
import { Wall } from "../../rules/common/wall.ts";
import { Pushable } from "../../rules/push/pushable.ts";
import type { Scene } from "../../scene/scene.ts";
import { modelOf } from "../../solver/general/model.ts";
import type { Layout } from "../layout.ts";

/** A glyph that is not a stack of other glyphs, in the map or in the target. */
export interface Piece {
  readonly glyph: string;
  readonly isInTarget: boolean;
}

export interface Palette {
  readonly floor: string;
  readonly wall: string | undefined;
  /** By glyph, its pieces as a sorted string; and the other way round. The floor has none. */
  readonly piecesOf: ReadonlyMap<string, string>;
  readonly glyphOf: ReadonlyMap<string, string>;
  /** The glyphs that the target only repeats from the map, as it does with walls. */
  readonly repeated: string;
  /** Pieces that are added or removed together, such as a box and a goal. */
  readonly bundles: readonly (readonly Piece[])[];
}

export interface PaletteSources {
  readonly visited: ReadonlySet<number>;
  /** The game's other levels. */
  readonly others: readonly Layout[];
  /** Glyphs that may be added although the level has none. */
  readonly extra: string;
}

const sorted = (glyphs: Iterable<string>): string => [...glyphs].sort().join("");

/** The glyph for a cell that holds these pieces, if the legend has one. */
export const glyphFor = ({ glyphOf }: Palette, pieces: string): string | undefined => glyphOf.get(sorted(pieces));

export function learnPalette(simulator: Simulator, { visited, others, extra }: PaletteSources): Palette {
  const { scene } = simulator.game;
  const level = { map: scene.data.map ?? [], target: scene.data.target };
  const glyphs = level.map.join("");
  const floor = floorOf(
    scene,
    [...visited].map((cell) => glyphs[cell]),
  );
  const unvisited = [...glyphs].filter((_, cell) => !visited.has(cell));
  const wall = wallOf(scene, unvisited, others, floor);
  const piecesOf = splitGlyphs(scene, floor, glyphs);
  // Of equal glyphs the first is used.
  const glyphOf = new Map([...piecesOf].toReversed().map(([glyph, pieces]) => [pieces, glyph]));
  const palette = { floor, wall, piecesOf, glyphOf, repeated: repeatedGlyphs(scene, level) };
  return { ...palette, bundles: bundlesOf(simulator, palette, [level, ...others], extra) };
}

function commonest(glyphs: readonly string[]): string | undefined {
  const counts = new Map<string, number>();
  for (const glyph of glyphs) counts.set(glyph, (counts.get(glyph) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** The tiles and nodes that a glyph places, apart from what fills the board anyway. */
function contentOf({ legend, tileSet }: Scene, glyph: string): object[] {
  const { kinds = [], templates = [] } = legend.entries.get(glyph) ?? {};
  return [...kinds.filter(({ layer, number }) => tileSet.layers[layer].fill !== number), ...templates];
}

/** A glyph that places nothing, unless the level is played on another ground. */
function floorOf(scene: Scene, visited: readonly string[]): string {
  const isEmpty = (glyph: string): boolean => contentOf(scene, glyph).length === 0;
  const ground = commonest(visited) ?? scene.legend.floor;
  const isWidespread = visited.filter((glyph) => glyph === ground).length > 1 + visited.length / 3;
  return visited.find(isEmpty) ?? (isWidespread ? ground : [...scene.legend.entries.keys()].find(isEmpty)) ?? ground;
}

/** A plain wall of the legend; or else what fills the cells that nothing visits, or the other levels' top rows. */
function wallOf(
  scene: Scene,
  unvisited: readonly string[],
  others: readonly Layout[],
  floor: string,
): string | undefined {
  const { entries } = scene.legend;
  const isSolid = (glyph: string): boolean =>
    (scene.glyphValues(glyph, Wall.name) !== undefined && scene.glyphValues(glyph, Health.name) === undefined) ||
    entries.get(glyph)?.kinds.some(({ solid }) => solid) === true;
  const best = (glyphs: readonly string[]) =>
    commonest(glyphs.filter((glyph) => glyph !== floor && entries.has(glyph)));
  return (
    best([...unvisited, ...entries.keys()].filter(isSolid)) ??
    best(unvisited) ??
    best(others.flatMap(({ map }) => [...map[0]]))
  );
}

/** Each glyph's pieces. Glyphs with fewer come first, and of equal ones those that the level uses. */
function splitGlyphs(scene: Scene, floor: string, used: string): Map<string, string> {
  const ground = contentOf(scene, floor);
  const contents = [...new Set([floor, ...used, ...scene.legend.entries.keys()])]
    .map((glyph) => ({ glyph, content: contentOf(scene, glyph).filter((item) => !ground.includes(item)) }))
    .sort((a, b) => a.content.length - b.content.length);
  const pieces: typeof contents = [];
  const split = ({ glyph, content }: (typeof contents)[number]): string => {
    const left = new Set(content);
    let found = "";
    for (const piece of pieces)
      if (piece.content.every((item) => left.has(item))) {
        for (const item of piece.content) left.delete(item);
        found += piece.glyph;
      }
    if (left.size === 0) return sorted(found);
    pieces.unshift({ glyph, content });
    return glyph;
  };
  return new Map(contents.map((entry) => [entry.glyph, split(entry)]));
}

function repeatedGlyphs(scene: Scene, { map, target = [] }: Layout): string {
  const [drawn, wanted] = [map.join(""), [...target.join("")]];
  const isRepeated = (glyph: string): boolean =>
    !scene.glyphValues(glyph, Pushable.name) && wanted.every((each, cell) => each !== glyph || drawn[cell] === glyph);
  return sorted([...new Set(wanted)].filter(isRepeated));
}

type Basics = Omit<Palette, "bundles">;

function countOf({ piecesOf }: Basics, { glyph, isInTarget }: Piece, { map, target = [] }: Layout): number {
  return [...(isInTarget ? target : map).join("")].filter((each) => piecesOf.get(each)?.includes(glyph)).length;
}

/** `levels` begins with the level itself. Players are never added or removed. */
function bundlesOf(simulator: Simulator, palette: Basics, levels: readonly Layout[], extra: string): Piece[][] {
  const { scene } = simulator.game;
  const { survey } = modelOf(simulator);
  const { piecesOf, wall, repeated } = palette;
  const [{ map, target = [] }] = levels;
  const hasKind = ({ glyph }: Piece, kinds?: ReadonlySet<number>): boolean =>
    scene.legend.entries.get(glyph)?.kinds.some(({ number }) => kinds?.has(number)) === true;
  const isPlayer = (piece: Piece): boolean =>
    hasKind(piece, survey?.playerKinds) || scene.glyphValues(piece.glyph, Controlled.name) !== undefined;
  const piecesIn = (glyphs: string, isInTarget: boolean): Piece[] =>
    [...new Set([...glyphs].flatMap((glyph) => [...(piecesOf.get(glyph) ?? "")]))]
      .map((glyph) => ({ glyph, isInTarget }))
      .filter((piece) => piece.glyph !== wall && !isPlayer(piece) && !(isInTarget && repeated.includes(piece.glyph)));
  const pieces = [...piecesIn(map.join("") + extra, false), ...piecesIn(target.join(""), true)];

  // Pieces that are equally many in every level stay so. A count of 1 throughout may be chance.
  const groups = new Map<string, Piece[]>();
  for (const piece of pieces) {
    const counts = levels.map((level) => countOf(palette, piece, level));
    const key = counts.some((count) => count > 1) ? counts.join() : JSON.stringify(piece);
    groups.set(key, [...(groups.get(key) ?? []), piece]);
  }
  const pairs = (first: (piece: Piece) => boolean, second: (piece: Piece, other: Piece) => boolean): Piece[][] =>
    pieces
      .filter(first)
      .flatMap((one) => pieces.filter((two) => two !== one && second(two, one)).map((two) => [one, two]));
  const withPlaces = (survey?.program.goals ?? []).flatMap(({ subjects, places }) =>
    pairs(
      (piece) => hasKind(piece, survey?.kindsIn(subjects)),
      (piece) => hasKind(piece, survey?.kindsIn(places)),
    ),
  );
  const withTargets = pairs(
    ({ isInTarget }) => isInTarget,
    ({ glyph }, other) => glyph === other.glyph,
  );
  // A legend's `count` such as [0, 2] makes a piece come in twos.
  const repeat = (piece: Piece): Piece[] => {
    const [least, next = least + 1] = scene.legend.entries.get(piece.glyph)?.counts?.toSorted((a, b) => a - b) ?? [0];
    return Array(next - least).fill(piece);
  };
  return [...groups.values(), ...withPlaces, ...withTargets].map((bundle) => bundle.flatMap(repeat));
}
