// The names of a game: its objects, and what the LEGEND and COLLISIONLAYERS sections say of them.

import { LIMITS } from "../../base/limits.ts";
import { grouped, quote } from "../../base/wording.ts";
import { type Kind, Names } from "../../rules/rewrite/language/names.ts";
import { type Complain, forkMistake, type Word } from "../../rules/rewrite/language/words.ts";
import type { GameObject } from "./objects.ts";
import { type Sections, wordsIn } from "./sections.ts";
import { hasGlyph, usedNames } from "./usage.ts";

/** A name for other names, and the text that says which. */
export interface Definition {
  readonly name: Word;
  readonly meaning: Word;
}

const REQUIRED = ["player", "background"];

/** Of two meanings of a glyph, PuzzleScript prefers a single name, then names joined by "and", then the first. */
const precedenceOf = ({ meaning }: Definition): number =>
  /\sor\s/.test(meaning.text) ? 0 : /\s/.test(meaning.text) ? 1 : 2;

/** Aliases and the legend's lines, by name. */
export function readDefinitions(
  objects: readonly GameObject[],
  sections: Sections,
  complain: Complain,
): Map<string, Definition> {
  const definitions = new Map<string, Definition>();
  const taken = new Set<string>();
  const isFree = ({ text, at }: Word): boolean => {
    if (taken.has(text)) complain(`${quote(text)} is already a name, in upper or lower case; use another`, at);
    return taken.size < taken.add(text).size;
  };
  const define = (definition: Definition): void => {
    const { text, at } = definition.name;
    const earlier = text.length === 1 ? definitions.get(text) : undefined;
    if (earlier) {
      const kept = precedenceOf(definition) > precedenceOf(earlier) ? definition : earlier;
      const message = `the glyph ${quote(text)} is defined twice, in upper or lower case, and means ${quote(kept.meaning.text)}`;
      complain(`${message}; use another`, at, true);
      definitions.set(text, kept);
    } else if (isFree(definition.name)) definitions.set(text, definition);
  };
  for (const { name, aliases } of objects) {
    isFree(name);
    for (const alias of aliases) if (alias.text !== name.text) define({ name: alias, meaning: name });
  }
  const used = usedNames(sections);
  const objectsByName = new Map(objects.map((object) => [object.name.text, object]));
  for (const { text, start } of sections.legend) {
    const [head, key] = /^(\S[^\s=]*)\s*=\s*(?=\S)/.exec(text) ?? [];
    if (!head) {
      complain('a line of the legend is like "P = Player", "Wet = Water or Mud" or "@ = Crate and Target"', start);
      continue;
    }
    const name = { text: key.toLowerCase(), at: start };
    const meaning = { text: text.slice(head.length).toLowerCase(), at: start + head.length };
    // PuzzleScript mixes the two meanings of such a name wherever it is used. A glyph is the object, and both are players.
    const object = objectsByName.get(name.text);
    const isPlayer = name.text === "player";
    if (!object || used.has(name.text) || (isPlayer && hasGlyph(object))) define({ name, meaning });
    else {
      const ignored = isPlayer ? "the object" : "this line";
      complain(`${quote(name.text)} is an object's name too, so ${ignored} is ignored; use another`, start, true);
      if (isPlayer) definitions.set(name.text, { name, meaning });
    }
  }
  return definitions;
}

export function namesOf(kinds: readonly Kind[], definitions: Map<string, Definition>, complain: Complain): Names {
  const sets = Object.fromEntries([...definitions].map(([name, { meaning }]) => [name, meaning.text]));
  return new Names(
    kinds,
    sets,
    (set) => (message, at) => complain(message, (definitions.get(set)?.meaning.at ?? 0) + at),
  );
}

/** The objects as kinds of tile, numbered as a scene will number them, on layers from 0 with none left empty. */
export function readKinds(
  objects: readonly GameObject[],
  definitions: Map<string, Definition>,
  sections: Sections,
  complain: Complain,
): Kind[] {
  const byName = Object.fromEntries(objects.map(({ name }) => [name.text, name]));
  const apart = Object.keys(byName).map((name, index) => ({ number: index + 1, name, layer: index }));
  const names = namesOf(apart, definitions, () => {});
  const lineOf = new Map<string, number>();
  for (const [index, line] of sections.collisionlayers.entries()) {
    if (line.text.startsWith("--")) complain(forkMistake('grouping layers with "--"'), line.start);
    else
      for (const word of wordsIn(line, /[^\s,]+/g)) {
        const name = names.find(word, complain);
        if (name?.sort === "all")
          complain(`${quote(word.text)} is joined by "and"; give each object its layer`, word.at);
        const moved = name?.kinds.find((kind) => (lineOf.get(kind.name) ?? index) !== index);
        if (moved) complain(`${quote(moved.name)} is on an earlier layer too; only this one counts`, word.at, true);
        for (const kind of name?.kinds ?? []) lineOf.set(kind.name, index);
      }
  }
  const used = usedNames(sections);
  const leftOut = new Set(objects.map(({ name }) => name.text).filter((name) => definitions.has(name)));
  for (const object of objects) {
    const { text, at } = object.name;
    if (lineOf.has(text) || leftOut.has(text)) continue;
    const isUnused = !hasGlyph(object) && !used.has(text) && !REQUIRED.includes(text);
    complain(`${quote(text)} is on no layer; add it to a line of COLLISIONLAYERS`, at, isUnused);
    if (isUnused) leftOut.add(text);
  }
  for (const name of leftOut) lineOf.delete(name);
  const filled = [...new Set(lineOf.values())].sort((a, b) => a - b);
  if (filled.length > LIMITS.tileLayers)
    complain(`past the limit of ${grouped(LIMITS.tileLayers)} layers`, sections.headingAt("collisionlayers"));
  // An object without a layer gets one to itself, so that this one mistake leads to no others.
  return apart
    .filter(({ name }) => !leftOut.has(name))
    .map(({ name }, index) => {
      const line = lineOf.get(name);
      return { number: index + 1, name, layer: line === undefined ? filled.length + index : filled.indexOf(line) };
    });
}
