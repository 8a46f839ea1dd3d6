import { LIMITS } from "../../../base/limits.ts";
import { quote, suggest } from "../../../base/wording.ts";
import { type Complain, forkMistake, isForkWord, type Word, wordsOf } from "./words.ts";

/** What rules need to know of a kind of tile. */
export interface Kind {
  /** From 1. */
  readonly number: number;
  readonly name: string;
  readonly layer: number;
}

/** What a word stands for: one kind of tile, any of several, or all of several in one cell. */
export interface Name {
  readonly text: string;
  readonly sort: "one" | "any" | "all";
  readonly kinds: readonly Kind[];
}

export const nameOfKind = (kind: Kind): Name => ({ text: kind.name.toLowerCase(), sort: "one", kinds: [kind] });

/** Groups kinds by their layer. */
export function byLayer(kinds: readonly Kind[]): Map<number, Kind[]> {
  const layers = new Map<number, Kind[]>();
  for (const kind of kinds) layers.set(kind.layer, [...(layers.get(kind.layer) ?? []), kind]);
  return layers;
}

/** The names that rules may use: a scene's kinds of tile and its `sets`. Letter case does not count. */
export class Names {
  /** A set with a mistake is null, so that its uses are not reported too. */
  private readonly known = new Map<string, Name | null>();
  private readonly unread = new Map<string, [key: string, text: string]>();
  private readonly reading = new Set<string>();

  constructor(
    kinds: readonly Kind[],
    sets: Readonly<Record<string, string>>,
    private readonly complainOf: (set: string) => Complain,
  ) {
    for (const kind of kinds) this.known.set(kind.name.toLowerCase(), nameOfKind(kind));
    for (const [key, text] of Object.entries(sets)) {
      if (this.has(key.toLowerCase())) complainOf(key)(`${quote(key)} is already a name; give this set another`, 0);
      else this.unread.set(key.toLowerCase(), [key, text]);
    }
    for (const name of this.unread.keys()) this.get(name);
  }

  get all(): Iterable<string> {
    return this.known.keys();
  }

  has(text: string): boolean {
    return this.known.has(text) || this.unread.has(text);
  }

  get(text: string): Name | undefined {
    const unread = this.unread.get(text);
    if (unread && !this.known.has(text)) {
      this.reading.add(text);
      this.known.set(text, this.readSet(text, wordsOf(unread[1]), this.complainOf(unread[0])) ?? null);
      this.reading.delete(text);
    }
    return this.known.get(text) ?? undefined;
  }

  /** As `get`, but an unknown word is a mistake. */
  find({ text, at }: Word, complain: Complain): Name | undefined {
    if (this.has(text)) return this.get(text);
    if (isForkWord(text)) complain(forkMistake(quote(text)), at);
    else if (/^[<>^]./.test(text) && this.has(text.slice(1)))
      complain(`put a space between ${quote(text[0])} and ${quote(text.slice(1))}`, at);
    else complain(`nothing is named ${quote(text)}; ${suggest(text, this.all)}`, at);
    return undefined;
  }

  private readSet(text: string, words: Word[], complain: Complain): Name | undefined {
    const refuse = (message: string, at = 0): undefined => void complain(message, at);
    const joiner = words[1]?.text ?? "or";
    const stray = words.find((word, index) => index % 2 === 1 && (word.text !== joiner || !/^(or|and)$/.test(joiner)));
    if (stray || words.length % 2 === 0)
      return refuse(
        'write names joined all by "or" or all by "and", as in "crate or barrel"',
        (stray ?? words.at(-1))?.at,
      );
    const sort = joiner === "or" ? "any" : "all";
    const kinds = new Set<Kind>();
    for (const word of words.filter((_, index) => index % 2 === 0)) {
      if (this.reading.has(word.text)) return refuse(`${quote(text)} is defined by itself; name its tiles`, word.at);
      if (this.reading.size > LIMITS.nesting) return refuse(`sets nest past the limit of ${LIMITS.nesting} levels`);
      const member = this.find(word, complain);
      if (!member) return undefined;
      if (words.length === 1) return member.sort === "one" ? member : { ...member, text };
      if (member.sort !== "one" && member.sort !== sort)
        return refuse(`${quote(word.text)} mixes "and" with "or" here; name its tiles one by one`, word.at);
      for (const kind of member.kinds) kinds.add(kind);
    }
    const conflicts = sort === "all" && [...byLayer([...kinds]).values()].find((layer) => layer.length > 1);
    return conflicts
      ? refuse(sameLayerMistake(conflicts[0].name, conflicts[1].name))
      : { text, sort, kinds: [...kinds] };
  }
}

export const sameLayerMistake = (one: string, other: string): string =>
  one === other
    ? `${quote(one)} is named twice in this cell; drop one`
    : `${quote(one)} and ${quote(other)} share a layer, so no cell can hold both; move one to another layer`;
