// Finds the line of a script behind a line of its compiled bundle.

import { SourceMap } from "node:module";
import { resolve } from "node:path";
import { GridotError, type Place } from "../../base/errors.ts";
import { type Bundle, SHIPPED_SCRIPTS_FOLDER, shownPath } from "./compile.ts";

/** The name of a bundle's code in stack traces. */
export const BUNDLE_NAME = "gridot-scripts";
const BUNDLE_FRAME = new RegExp(`${BUNDLE_NAME}:(\\d+):(\\d+)`, "g");

/** How esbuild prints the declaration of a private field, and of an async method. */
const HIDDEN_STATE = /^ +(?:static )?(?:(#[\w$]+)(?:;$| = )|async \*?([\w$]+)\()/g;

type SourcePlace = Place & { file: string };

/** The whole path of a source in a bundle's map; none for the entry that the compiler made up. */
const pathOf = ({ folder }: Bundle, source: string): string | undefined =>
  source === "<stdin>" ? undefined : resolve(folder, decodeURI(source));

/** Every file that went into a bundle, as the user would type it. */
export function filesOf(bundle: Bundle): string[] {
  const { sources } = JSON.parse(bundle.map()) as { sources: string[] };
  return sources.flatMap((source) => pathOf(bundle, source) ?? []).map(shownPath);
}

/** Lines and columns of the bundle count from 0. */
function sourceFinder(bundle: Bundle): (line: number, column: number) => SourcePlace | undefined {
  let map: SourceMap | undefined;
  return (line, column) => {
    map ??= new SourceMap(JSON.parse(bundle.map()));
    const entry = map.findEntry(line, column);
    if (!("originalSource" in entry)) return undefined;
    const file = pathOf(bundle, entry.originalSource);
    return file ? { file, line: entry.originalLine + 1, column: entry.originalColumn + 1 } : undefined;
  };
}

const shown = (place: SourcePlace): Place => ({ ...place, file: shownPath(place.file) });

const isForeign = ({ file }: SourcePlace): boolean =>
  file.startsWith(SHIPPED_SCRIPTS_FOLDER) || file.includes("node_modules");

/** The innermost script line of an error's stack; a user's own, if there is one. */
export function locateInBundle(error: unknown, bundle: Bundle): Place | undefined {
  const find = sourceFinder(bundle);
  const frames = [...(error instanceof Error ? (error.stack ?? "") : "").matchAll(BUNDLE_FRAME)];
  const places = frames.flatMap(([, line, column]) => find(Number(line) - 1, Number(column) - 1) ?? []);
  const place = places.find((each) => !isForeign(each)) ?? places[0];
  return place && shown(place);
}

/** The matches of a global `pattern` in a bundle's lines that stem from the user's own files, each with its place. */
export function findInOwnCode(bundle: Bundle, pattern: RegExp): { match: RegExpMatchArray; place: Place }[] {
  const find = sourceFinder(bundle);
  return bundle.code.split("\n").flatMap((text, line) =>
    [...text.matchAll(pattern)].flatMap((match) => {
      const place = find(line, match.index + match[0].search(/\S/));
      return place && !isForeign(place) ? { match, place: shown(place) } : [];
    }),
  );
}

/** A private field evades the freezing of nodes, and a suspended method is state too: undo would miss both. */
export function refuseHiddenState(bundle: Bundle): void {
  const problems = findInOwnCode(bundle, HIDDEN_STATE).map(({ match: [, field, method], place }) => {
    const message = field
      ? `undo and saves would miss the private field ${field}; declare it in Script({ … })`
      : `${method} is async, but a tick cannot wait; use startTimer or a signal`;
    return { ...place, message };
  });
  if (problems.length > 0) throw new GridotError(problems);
}
