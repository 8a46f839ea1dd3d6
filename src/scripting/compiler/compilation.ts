import {
  decodedMappings,
  encodedMappings,
  presortedDecodedMap,
  type SourceMapInput,
  type SourceMapSegment,
  TraceMap,
  traceSegment,
} from "@jridgewell/trace-mapping";
import { type AnyNode, type Identifier, type Program, parse } from "acorn";
import MagicString from "magic-string";
import type { Place, Problem } from "../../base/errors.ts";
import type { ScriptMap } from "../compiled.ts";

/** A file that went into the code. */
export interface Source {
  readonly name: string;
  readonly isOwn: boolean;
  readonly isLibrary: boolean;
}

/** Where a piece of code was written. `name` is what the user called a variable that the bundler has renamed. */
export interface SourceOrigin {
  readonly source: Source;
  readonly place: Place;
  readonly name: string | undefined;
}

/** The internal exports of "gridot" that compiled code calls. */
export type Helper = "$async" | "$count" | "$loop" | "$position";

/** Scripts as they pass through the compiler: the code, its syntax tree, and its source map. */
export class Compilation {
  readonly problems: Problem[] = [];
  readonly helpers = new Set<Helper>();
  readonly sources: readonly (Source | undefined)[];
  private readonly texts: readonly (string | null)[];
  private readonly lines: string[][] = [];
  private parsed: Program | undefined;
  /** Most runs end without an error, so the passes' maps are made and joined only when one is asked for. */
  private pending: { before: string; map: () => SourceMapInput }[] = [];
  private traced: TraceMap;

  /** `sourceOf` describes a source that `map` names. It returns undefined for generated code. */
  constructor(
    public code: string,
    map: string,
    private readonly sourceType: "script" | "module",
    sourceOf: (name: string) => Source | undefined,
  ) {
    const bundled = new TraceMap(map);
    this.sources = bundled.sources.map((name) => sourceOf(name as string));
    this.traced = bundled;
    this.texts = bundled.sourcesContent ?? [];
  }

  get tree(): Program {
    this.parsed ??= parse(this.code, { ecmaVersion: "latest", sourceType: this.sourceType, locations: true });
    return this.parsed;
  }

  /** One pass: `change` edits the code in place. */
  edit(change: (text: MagicString) => void): void {
    const text = new MagicString(this.code);
    change(text);
    if (text.hasChanged()) this.replace(text.toString(), () => text.generateDecodedMap({ hires: "boundary" }) as never);
  }

  replace(code: string, map: () => SourceMapInput): void {
    this.pending.push({ before: this.code, map });
    this.code = code;
    this.parsed = undefined;
  }

  /** The name by which the code calls a helper. */
  helper(name: Helper): string {
    this.helpers.add(name);
    return `$${name}`;
  }

  originOf({ loc }: AnyNode): SourceOrigin | undefined {
    const traced = this.trace();
    const segment = loc && traceSegment(traced, loc.start.line - 1, loc.start.column);
    const source = segment && segment.length > 1 && this.sources[segment[1] as number];
    if (!source) return undefined;
    const [, , line, column, name] = this.inCharacters(segment) as readonly number[];
    const isExact = segment[0] === loc.start.column;
    const place = { file: source.name, line: line + 1, column: column + 1 };
    return { source, place, name: isExact ? traced.names[name] : undefined };
  }

  /** What the user called a variable. */
  nameOf(variable: Identifier): string {
    return this.originOf(variable)?.name ?? variable.name;
  }

  report(node: AnyNode, message: string): void {
    this.problems.push({ ...this.originOf(node)?.place, message });
  }

  get map(): ScriptMap {
    const { sources } = this;
    const mappings = decodedMappings(this.trace()).map((line) =>
      line.map((segment): SourceMapSegment => {
        if (!sources[segment[1] as number]) return [segment[0]];
        return this.inCharacters(segment).slice(0, 4) as SourceMapSegment;
      }),
    );
    const map = { version: 3 as const, sources: sources.map((source) => source?.name ?? ""), names: [] };
    const ignoreList = sources.flatMap((source, index) => (source?.isOwn ? [] : index));
    return { ...map, mappings: encodedMappings(presortedDecodedMap({ ...map, mappings })), ignoreList };
  }

  private trace(): TraceMap {
    for (const { before, map } of this.pending.splice(0))
      this.traced = joined(new TraceMap(map()), this.traced, before);
    return this.traced;
  }

  /** A source map counts an emoji as two columns. */
  private inCharacters(segment: Readonly<SourceMapSegment>): Readonly<SourceMapSegment> {
    const [at, source, line, column, ...name] = segment as readonly number[];
    this.lines[source] ??= (this.texts[source] ?? "").split(/\r\n?|[\n\u2028\u2029]/);
    const before = this.lines[source][line]?.slice(0, column);
    return [at, source, line, before === undefined ? column : characters(before), ...name] as SourceMapSegment;
  }
}

/** The length of a text in code points, without a BOM. */
export const characters = (text: string): number => [...text.replace(/^\ufeff/, "")].length;

/** The map from the code after a pass to the sources of `code`, which is the code before it. */
function joined(pass: TraceMap, before: TraceMap, code: string): TraceMap {
  const lines = code.split("\n");
  // Inserted code maps to the space before it, so skip spaces to find the token that it was inserted before.
  const nextToken = (line: number, column: number): number => {
    let at = column;
    while (lines[line]?.[at] === " ") at++;
    return at;
  };
  const mappings = decodedMappings(pass).map((segments) => {
    let last: Readonly<SourceMapSegment> | null = null;
    return segments.flatMap(([at, , line, column]): SourceMapSegment[] => {
      const found = line === undefined ? null : traceSegment(before, line, nextToken(line, column as number));
      if (found === last) return [];
      last = found;
      return [[at, ...(found?.slice(1) ?? [])] as SourceMapSegment];
    });
  });
  return presortedDecodedMap({ version: 3, sources: before.sources, names: before.names, mappings });
}
