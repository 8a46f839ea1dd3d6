import { existsSync, type FSWatcher, statSync, watch } from "node:fs";
import { dirname } from "node:path";
import { findTargets } from "./targets.ts";

/** An editor saves in several steps. */
const SETTLE_MS = 100;

/** Calls `check` now, and whenever what `names` stand for changes, or a file that it says it has read. */
export function watchTargets(names: readonly string[], check: () => Iterable<string>): void {
  let read: string[] = [];
  let checked = "";
  let watchers: FSWatcher[] = [];
  let timer: NodeJS.Timeout | undefined;

  function stamp(file: string): string {
    const stats = existsSync(file) ? statSync(file) : undefined;
    return `${file} ${stats?.mtimeMs} ${stats?.size}`;
  }

  function schedule(): void {
    clearTimeout(timer);
    timer = setTimeout(look, SETTLE_MS);
  }

  function look(): void {
    const { files, folders } = findTargets(names);
    const stamps = new Map([...files, ...read].map((file) => [file, stamp(file)]));
    // Other files in these folders change too, and one may be where the output goes.
    const signature = (): string => [...files, ...read].map((file) => stamps.get(file) ?? stamp(file)).join("\n");
    const isChanged = signature() !== checked;
    if (isChanged) read = [...check()];
    checked = signature();
    for (const watcher of watchers) watcher.close();
    // Folders, since an editor may replace a file rather than write to it.
    const watched = new Set([...folders, ...[...names, ...read].map((file) => dirname(file))]);
    watchers = [...watched].filter(existsSync).map((folder) => watch(folder, schedule).on("error", schedule));
    // No watcher was active while the check ran, so look again.
    if (isChanged) schedule();
  }

  look();
}
