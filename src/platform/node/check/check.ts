import { collecting, type Finding } from "../../../check/finding.ts";
import { ProjectCheck, type ProjectCheckOptions } from "../../../check/project.ts";
import type { Host } from "../../../scene/host.ts";
import { isShipped, Registry } from "../../../scene/registry.ts";
import { isScriptFile } from "../../../scene/resolve/resolver.ts";
import { compileScripts, shownPath } from "../compile.ts";
import { nodeHost } from "../host.ts";
import type { Bundle } from "../script-compiler.ts";
import { canonical } from "./targets.ts";

export interface CheckResult {
  readonly findings: readonly Finding[];
  readonly notes: readonly Finding[];
  readonly levels: number;
  /** Every file that the result depends on. */
  readonly read: ReadonlySet<string>;
}

/** Checks scenes, levels and scripts. It runs the scripts. */
export function checkFiles(files: readonly string[], onValidLevel?: ProjectCheckOptions["onValidLevel"]): CheckResult {
  const read = new Set(files);
  /** The user's own scripts without comments, and without Gridot's scripts that they import. */
  const bundles = new Map<string, Bundle>();
  const ownBundle = (ids: readonly string[]): Bundle => {
    const bundle = bundles.get(ids.join("\n")) ?? compileScripts(ids, { alone: true });
    bundles.set(ids.join("\n"), bundle);
    return bundle;
  };
  const shipped = new Map([...nodeHost.shippedScenes()].map(([name, file]) => [name, canonical(file)]));
  const host: Host = {
    ...nodeHost,
    read(file) {
      read.add(file);
      return nodeHost.read(file);
    },
    resolve: (from, reference) => canonical(nodeHost.resolve(from, reference)),
    shippedScenes: () => shipped,
    loadScripts(ids) {
      const own = ids.filter((id) => !isShipped(id));
      for (const file of own) read.add(file);
      if (own.length > 0) for (const file of ownBundle(own).files) read.add(shownPath(file));
      return nodeHost.loadScripts(ids);
    },
  };
  const project = new ProjectCheck(host, { onValidLevel, codeOf: (ids) => ownBundle(ids).code });
  project.check(files.filter((file) => !isScriptFile(file)));
  for (const file of files.filter(isScriptFile)) {
    const findings: Finding[] = [];
    const registry = collecting(findings, { file }, () => new Registry(host.loadScripts([host.scriptId(file)])));
    project.report([...findings, ...(registry?.mistakes.map((message) => ({ file, message })) ?? [])]);
  }
  const { findings, notes, levelCount } = project;
  for (const { file } of findings) if (file) read.add(file);
  return { findings, notes, levels: levelCount, read };
}
