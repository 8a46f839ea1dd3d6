import { createScanner } from "jsonc-parser";
import type { Place } from "../../base/errors.ts";
import type { Path } from "./document.ts";

/** A member of an object or a list: where it begins, which for an object is at its key, and where its value does. */
type Member = [start: number, value: number];

/** Finds places in valid JSON. It reads no further than it is asked, since a tree of a large file would take seconds. */
export class JsonPlaces {
  private readonly containers = new Map<number, { seen: Map<string, Member>; rest: Iterator<[string, Member]> }>();
  private counted = { line: 1, lineStart: 0 };

  constructor(
    private readonly text: string,
    private readonly file: string,
  ) {}

  /** The place of `path`, or of as much of it as exists. */
  locate(path: Path): Place {
    const { text } = this;
    const scanner = createScanner(text, true);
    scanner.scan();
    let [start, value] = [scanner.getTokenOffset(), scanner.getTokenOffset()];
    for (const step of path) {
      if (text[value] === '"' && typeof step === "number") return this.at(characterOffset(text, value + 1, step));
      const member = "{[".includes(text[value]) ? this.member(value, String(step)) : undefined;
      if (!member) break;
      [start, value] = member;
    }
    return this.at(start);
  }

  /** Counts lines from the offset last asked for, which is usually near. */
  at(offset: number): Place {
    let { line, lineStart } = offset < this.counted.lineStart ? { line: 1, lineStart: 0 } : this.counted;
    const before = this.text.slice(0, offset);
    const lineEnd = /\r\n?|\n/g;
    for (lineEnd.lastIndex = lineStart; lineEnd.test(before); line++) lineStart = lineEnd.lastIndex;
    this.counted = { line, lineStart };
    return { file: this.file, line, column: offset - lineStart + 1 };
  }

  private member(container: number, wanted: string): Member | undefined {
    const found = this.containers.get(container) ?? { seen: new Map(), rest: members(this.text, container) };
    this.containers.set(container, found);
    while (!found.seen.has(wanted)) {
      const { done, value } = found.rest.next();
      if (done) break;
      found.seen.set(...value);
    }
    return found.seen.get(wanted);
  }
}

/** Each member of the object or list that opens at `container`, by its key or index. */
function* members(text: string, container: number): Generator<[string, Member]> {
  const scanner = createScanner(text, true);
  const next = (): string | undefined => {
    scanner.scan();
    return text[scanner.getTokenOffset()];
  };
  const isClosing = (token: string | undefined): boolean => token === "}" || token === "]" || token === undefined;
  scanner.setPosition(container + 1);
  for (let index = 0, token = next(); !isClosing(token); index++) {
    const start = scanner.getTokenOffset();
    let key = String(index);
    if (text[container] === "{") {
      key = scanner.getTokenValue();
      next();
      token = next();
    }
    yield [key, [start, scanner.getTokenOffset()]];
    for (let depth = 0; depth > 0 || (token !== "," && !isClosing(token)); token = next())
      depth += token === "{" || token === "[" ? 1 : isClosing(token) ? -1 : 0;
    if (token === ",") token = next();
  }
}

/** Where character number `index` of a string stands, given that an escape is several characters long. */
function characterOffset(text: string, start: number, index: number): number {
  let offset = start;
  for (let i = 0; i < index; i++) offset += text[offset] !== "\\" ? 1 : text[offset + 1] === "u" ? 6 : 2;
  return offset;
}
