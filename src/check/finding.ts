import { GridotError, type Place, type Problem } from "../base/errors.ts";

export interface Finding extends Problem {
  /** What was seen in play. It may differ between levels that have the same mistake. */
  detail?: string;
}

/**
 * Runs `action`. The problems of a GridotError that it throws are added to `findings`, at `place` if they have none.
 */
export function collecting<T>(findings: Finding[], place: Place, action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof GridotError)) throw error;
    findings.push(...error.problems.map((problem) => (problem.file ? problem : { ...problem, ...place })));
    return undefined;
  }
}

/** A key for removing duplicate findings. */
export const keyOf = ({ file, line, column, message }: Finding): string => [file, line, column, message].join("\n");

export function distinct(findings: readonly Finding[]): Finding[] {
  const seen = new Set<string>();
  return findings.filter((finding) => seen.size < seen.add(keyOf(finding)).size);
}
