import { GridotError, type Place, type Problem } from "../base/errors.ts";

export interface Finding extends Problem {
  /** What was seen in play. It differs from level to level, though the mistake is the same. */
  detail?: string;
}

/** Runs `action`. If it throws mistakes of the user's, they join `findings`, at `place` unless they have their own. */
export function collecting<T>(findings: Finding[], place: Place, action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof GridotError)) throw error;
    findings.push(...error.problems.map((problem) => (problem.file ? problem : { ...problem, ...place })));
    return undefined;
  }
}

/** What tells one mistake from another. */
export const keyOf = ({ file, line, column, message }: Finding): string => [file, line, column, message].join("\n");

export function distinct(findings: readonly Finding[]): Finding[] {
  const seen = new Set<string>();
  return findings.filter((finding) => seen.size < seen.add(keyOf(finding)).size);
}
