import { collecting, type Finding } from "../../../check/finding.ts";
import { Survey, type SurveyOptions } from "../../../check/survey.ts";
import type { Host } from "../../../scene/host.ts";
import { isShipped, Registry } from "../../../scene/registry.ts";
import { isScriptFile } from "../../../scene/resolve/resolver.ts";
import { nodeHost } from "../host.ts";
import { type Scan, scanScripts, withSteadyOutside } from "./scripts.ts";
import { canonical } from "./targets.ts";

export interface CheckResult {
  readonly findings: readonly Finding[];
  readonly notes: readonly Finding[];
  readonly levels: number;
  /** Every file that the result depends on. */
  readonly read: ReadonlySet<string>;
}

/** Checks scenes, levels and scripts. It runs the scripts. */
export function checkFiles(files: readonly string[], onSound?: SurveyOptions["onSound"]): CheckResult {
  const read = new Set(files);
  const scans = new Map<string, Scan>();
  const scan = (ids: readonly string[]): Scan => {
    const found = scans.get(ids.join("\n")) ?? scanScripts(ids);
    scans.set(ids.join("\n"), found);
    return found;
  };
  const findingsIn = (ids: readonly string[]): readonly Finding[] => {
    const own = ids.filter((id) => !isShipped(id));
    for (const file of own) read.add(file);
    if (own.length === 0) return [];
    for (const file of scan(own).files) read.add(file);
    return scan(own).findings;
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
      const known = findingsIn(ids);
      survey.report(known);
      return known.length > 0 ? withSteadyOutside(() => nodeHost.loadScripts(ids)) : nodeHost.loadScripts(ids);
    },
  };
  const survey = new Survey(host, {
    onSound,
    codeOf: (ids) => scan(ids).code,
    around(scene, check) {
      const known = findingsIn(scene.data.scripts ?? []);
      return known.length > 0 ? [...known, ...withSteadyOutside((beforeTick) => check({ beforeTick }))] : check({});
    },
  });
  survey.check(files.filter((file) => !isScriptFile(file)));
  for (const file of files.filter(isScriptFile)) {
    const findings: Finding[] = [];
    const registry = collecting(findings, { file }, () => new Registry(host.loadScripts([host.scriptId(file)])));
    survey.report([...findings, ...(registry?.mistakes.map((message) => ({ file, message })) ?? [])]);
  }
  const { findings, notes, levelCount } = survey;
  for (const { file } of findings) if (file) read.add(file);
  return { findings, notes, levels: levelCount, read };
}
