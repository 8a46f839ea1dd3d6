// A PuzzleScript game as one scene, which is what a JSON file of the same game would hold.

import type { Place, Problem } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { quote } from "../../base/wording.ts";
import type { Kind, Name, Names } from "../../rules/rewrite/language/names.ts";
import type { Complain } from "../../rules/rewrite/language/words.ts";
import { compileRulebook } from "../../rules/rewrite/rulebook.ts";
import { type Line, Source, throwProblems } from "../text/source.ts";
import { Art } from "./art.ts";
import { Boards, layerName } from "./boards.ts";
import { type Definition, namesOf, readDefinitions, readKinds } from "./legend.ts";
import { glyphsOf, type LevelEntry, readLevels } from "./levels.ts";
import { type GameObject, readObjects } from "./objects.ts";
import { Prelude } from "./prelude.ts";
import { cleanRule } from "./rules.ts";
import { readSections, type Sections } from "./sections.ts";
import { readSounds, type Sound } from "./sounds.ts";
import { cleanWin } from "./wins.ts";

type Path = readonly (string | number)[];

export interface ReadGame {
  readonly file: string;
  readonly data: Record<string, unknown>;
  /** Doubtful things that PuzzleScript plays nonetheless. */
  readonly warnings: readonly Problem[];
  locate(path: Path): Place;
}

/** Messages by their offset and text, so that each is reported once. */
type Complaints = Map<string, { message: string; at: number }>;

/** Throws all of the file's mistakes at once. */
export function readPuzzleScript(text: string, file: string): ReadGame {
  const source = new Source(text, file);
  const [mistakes, warnings]: Complaints[] = [new Map(), new Map()];
  const problemsOf = (complaints: Complaints): Problem[] =>
    [...complaints.values()].sort((a, b) => a.at - b.at).map(({ message, at }) => source.problem(message, at));
  const reader = new GameReader(source, (message, at, isWarning) => {
    const complaints = isWarning ? warnings : mistakes;
    if (complaints.size < LIMITS.problems) complaints.set(`${at} ${message}`, { message, at });
    if (mistakes.size === LIMITS.problems) throwProblems(problemsOf(mistakes));
  });
  // The round trip drops the keys that were left undefined.
  const data = JSON.parse(JSON.stringify(reader.scene()));
  throwProblems(problemsOf(mistakes));
  return { file, data, warnings: problemsOf(warnings), locate: (path) => source.place(reader.offsetOf(path)) };
}

class GameReader {
  private readonly sections: Sections;
  private readonly prelude: Prelude;
  private readonly objects: Map<string, GameObject>;
  private readonly definitions: Map<string, Definition>;
  private readonly kinds: Kind[];
  private readonly names: Names;
  private readonly sounds: Sound[];
  private readonly glyphs: Map<string, string>;
  private readonly entries: LevelEntry[];

  constructor(
    private readonly source: Source,
    private readonly complain: Complain,
  ) {
    const sections = readSections(source, complain);
    this.sections = sections;
    this.prelude = new Prelude(sections.prelude, complain);
    const objects = readObjects(sections.objects, this.prelude.palette, complain);
    this.objects = new Map(objects.map((object) => [object.name.text, object]));
    this.definitions = readDefinitions(objects, sections, complain);
    this.kinds = readKinds(objects, this.definitions, sections, complain);
    this.names = namesOf(this.kinds, this.definitions, complain);
    this.sounds = readSounds(sections.sounds, this.names, complain);
    this.glyphs = glyphsOf(objects, this.definitions, source.text);
    this.entries = readLevels(sections.levels, this.glyphs, source.text);
  }

  scene(): Record<string, unknown> {
    const { kinds, entries, complain } = this;
    const players = this.required("player")?.kinds.map(({ name }) => name) ?? [];
    const ground = this.ground();
    const art = new Art(this.prelude.has("scanline"));
    const tileOf = ({ name, layer }: Kind) => ({
      layer: layerName(layer),
      look: { sprite: art.spriteOf(this.objects.get(name) as GameObject) },
    });
    const tiles = Object.fromEntries(kinds.map((kind) => [kind.name, tileOf(kind)]));
    const layers = [...new Set(kinds.map(({ layer }) => layer))].sort((a, b) => a - b);
    const fillOf = (layer: number) => ({ fill: layer === ground?.layer ? ground.name : undefined });
    const boards = new Boards(this.glyphs.values(), this.names, ground, complain);
    if (!entries.some((entry) => "rows" in entry))
      complain("this game has no level; draw one under LEVELS", this.sections.headingAt("levels"));
    return {
      version: 1,
      ...this.prelude.sceneKeys(players),
      tileSize: art.tileSize,
      palette: art.palette,
      looks: { floor: { hidden: true } },
      layers: Object.fromEntries(layers.map((layer) => [layerName(layer), fillOf(layer)])),
      tiles,
      legend: boards.legend,
      ...this.ruleKeys(),
      levels: entries.map((entry) =>
        "rows" in entry
          ? { ...boards.levelOf(entry.rows), solution: entry.solution?.value }
          : { message: entry.message },
      ),
    };
  }

  offsetOf([key, item, ...rest]: Path): number {
    const { sections } = this;
    const inLine = (line: Line | undefined) => line && line.start + Number(rest[0] ?? 0);
    if (key === "rules") return inLine(sections.rules[Number(item)]) ?? sections.headingAt("rules");
    if (key === "win") return inLine(sections.winconditions[Number(item)]) ?? sections.headingAt("winconditions");
    if (key === "signals" || key === "sounds") return this.sounds.findLast(({ name }) => name === item)?.at ?? 0;
    if (key === "levels") return offsetIn(this.entries[Number(item)], rest) ?? sections.headingAt("levels");
    const name = String(item).toLowerCase();
    return (this.objects.get(name) ?? this.definitions.get(name))?.name.at ?? this.source.start;
  }

  private required(name: string): Name | undefined {
    if (!this.names.has(name))
      this.complain(
        `every game needs an object or a legend entry named ${quote(name)}`,
        this.sections.headingAt("objects"),
      );
    return this.names.get(name);
  }

  private ground(): Kind | undefined {
    const kinds = this.required("background")?.kinds ?? [];
    if (kinds.some(({ layer }) => layer !== kinds[0].layer))
      this.complain(
        `the objects of "background" are on several layers, so only the layer of ${quote(kinds[0].name)} is filled; put them on one`,
        this.offsetOf(["sets", "background"]),
        true,
      );
    return kinds[0];
  }

  private ruleKeys(): Record<string, unknown> {
    const { sections, sounds, definitions } = this;
    const rules = sections.rules.map(({ text, start }) =>
      cleanRule(text, this.names, (message, at) => this.complain(message, start + at, true)),
    );
    const win = sections.winconditions.map(({ text, start }) =>
      cleanWin(text, (message, at) => this.complain(message, start + at, true)),
    );
    const signals = Object.fromEntries(sounds.flatMap(({ name, event }) => (event ? [[name, event]] : [])));
    // A name of one character is mostly just a glyph.
    const meanings = [...definitions].flatMap(([name, { meaning }]) => (name.length > 1 ? meaning.text : []));
    const texts = [...rules, ...win, ...Object.values(signals), ...meanings];
    const used = new Set(texts.flatMap((text) => text.toLowerCase().split(/[\s[\]|]+|->/)));
    for (const word of used)
      for (const inner of definitions.get(word)?.meaning.text.split(/\s+/) ?? []) used.add(inner);
    const named = [...definitions].filter(([name]) => name.length > 1 || used.has(name));
    const sets = Object.fromEntries(named.map(([name, { meaning }]) => [name, meaning.text]));
    const { program } = compileRulebook({ sets, rules, win, signals }, this.kinds, {
      report: (path, message) => {
        // The sets have been checked with the rest of the legend.
        if (path[0] !== "sets") this.complain(message, this.offsetOf(path));
      },
      locate: () => ({}),
    });
    const heard = sounds.filter(({ name }) => !/^sfx\d+$/.test(name) || program.signals.includes(name));
    return { sets, rules, win, signals, sounds: Object.fromEntries(heard.map(({ name, tune }) => [name, tune])) };
  }
}

function offsetIn(entry: LevelEntry | undefined, [key, y, x]: Path): number | undefined {
  if (entry && "rows" in entry && key === "solution") return entry.solution?.start;
  const row = entry && "rows" in entry && key === "map" ? entry.rows[Number(y)] : undefined;
  return row ? Math.min(row.start + Number(x ?? 0), row.end) : entry?.span.start;
}
