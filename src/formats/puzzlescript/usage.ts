// Where a game uses its names. A mistake about a name that nothing uses does not change the play.

import type { Line } from "../text/source.ts";
import type { GameObject } from "./objects.ts";
import { type Sections, wordsIn } from "./sections.ts";

const namesIn = (lines: readonly Line[]): Set<string> =>
  new Set(lines.flatMap((line) => wordsIn(line, /(?:(?!->)[^\s[\]|])+/g).map(({ text }) => text)));

export class Usage {
  private readonly inRules: Set<string>;
  private readonly inMeanings: Set<string>;

  constructor({ rules, winconditions, legend }: Sections) {
    this.inRules = namesIn([...rules, ...winconditions]);
    this.inMeanings = namesIn(legend.map((line) => ({ ...line, text: line.text.replace(/^\S[^=]*=/, "") })));
  }

  isInRules(name: string): boolean {
    return this.inRules.has(name);
  }

  /** False only if no level can hold the object. */
  mayBePlaced({ name, aliases }: GameObject): boolean {
    return name.text.length === 1 || aliases.length > 0 || this.inMeanings.has(name.text);
  }
}
