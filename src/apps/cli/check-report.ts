import stringWidth from "string-width";
import { formatProblem } from "../../base/errors.ts";
import { counted, printable } from "../../base/wording.ts";
import { collecting, type Finding } from "../../check/finding.ts";
import type { CheckResult } from "../../platform/node/check/check.ts";
import { readText } from "../../platform/node/files.ts";

const REPORT_VERSION = 1;
/** A longer line is cut to this many characters around the caret. */
const SHOWN_LENGTH = 120;

interface Shown extends Finding {
  /** The text of the line. */
  source?: string;
}

export interface CheckReport {
  readonly version: number;
  readonly ok: boolean;
  readonly files: number;
  readonly levels: number;
  /** With `--solve`: how many levels are proved winnable. */
  readonly proved?: number;
  readonly problems: readonly Shown[];
  readonly notes: readonly Shown[];
}

/** What `--json` prints. */
export function checkReport(
  { findings, notes, levels }: CheckResult,
  counts: Pick<CheckReport, "files" | "proved">,
  failures: readonly Finding[],
): CheckReport {
  const texts = new Map<string, string[]>();
  const withSource = ({ file, line, column, message, detail }: Finding): Shown => {
    if (file && line && !texts.has(file))
      texts.set(file, collecting([], {}, () => readText(file).split(/\r\n?|\n/)) ?? []);
    return { file, line, column, message, detail, source: line ? texts.get(file ?? "")?.[line - 1] : undefined };
  };
  const problems = [...failures, ...findings].map(withSource);
  return {
    version: REPORT_VERSION,
    ok: problems.length === 0,
    ...counts,
    levels,
    problems,
    notes: notes.map(withSource),
  };
}

export function reportLines({ problems, notes, files, levels, proved }: CheckReport): string[] {
  const remarks = notes.map((note) => formatProblem({ ...note, message: `note: ${note.message}` }));
  const verdict = problems.length > 0 ? counted(problems.length, "mistake") : "No mistakes";
  const summary = `${verdict} in ${counted(levels, "level")} from ${counted(files, "file")}${proved === undefined ? "" : `; ${proved} proved winnable`}.`;
  return [...problems.flatMap(problemLines), ...remarks, summary].map(printable);
}

function problemLines(problem: Shown): string[] {
  const { line, column, source, detail } = problem;
  const lines = [formatProblem(problem)];
  const gutter = " ".repeat(String(line ?? "").length);
  if (source !== undefined) {
    const at = (column ?? 1) - 1;
    const start = source.length > SHOWN_LENGTH ? Math.max(0, at - SHOWN_LENGTH / 2) : 0;
    const cut = (end: number): string => printable((start > 0 ? "…" : "") + source.slice(start, end));
    lines.push(`  ${line} | ${cut(start + SHOWN_LENGTH)}${source.length > start + SHOWN_LENGTH ? "…" : ""}`);
    if (column) lines.push(`  ${gutter} | ${" ".repeat(stringWidth(cut(at)))}^`);
  }
  if (detail) lines.push(`  ${gutter} = ${detail}`);
  return [...lines, ""];
}
