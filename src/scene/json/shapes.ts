// Building blocks for the schemas of scenes and saves, and readable messages for their errors.

import * as z from "zod/mini";
import { quote, suggest } from "../../base/wording.ts";
import type { Path } from "./document.ts";

export type Report = (path: Path, message: string) => void;

const KEY_SEPARATOR = "\n";

/** An object whose keys are all optional, and where an unknown key is a mistake. */
export function options<S extends z.core.$ZodLooseShape>(shape: S) {
  return z.partial(exactly(shape));
}

export function exactly<S extends z.core.$ZodLooseShape>(shape: S) {
  // The message carries the known keys to `reportIssue`, which has no other way to them.
  const error = (issue: { code?: string }): string | undefined =>
    issue.code === "unrecognized_keys" ? Object.keys(shape).join(KEY_SEPARATOR) : undefined;
  return z.strictObject(shape, { error });
}

export const byName = <T extends z.ZodMiniType>(value: T) => z.record(z.string(), value);
export const texts = z.array(z.string());

/** Reports every mistake. Returns whether the data is still safe to read: unknown keys do no harm. */
export function checkShape(schema: z.ZodMiniType, data: unknown, report: Report): boolean {
  const issues = schema.safeParse(data).error?.issues ?? [];
  return issues.map((issue) => reportIssue(issue, [], report)).every(Boolean);
}

const TYPE_WORDS: Record<string, string> = {
  string: "text in quotes",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list in [ ]",
  tuple: "a list in [ ]",
  object: "an object in { }",
  record: "an object in { }",
};

function expectation(issue: z.core.$ZodIssue): string | undefined {
  if (issue.code === "invalid_type") return TYPE_WORDS[issue.expected] ?? issue.expected;
  if (issue.code === "invalid_value") return issue.values.map((value) => JSON.stringify(value)).join(" or ");
  if (issue.code === "too_small") return `at least ${issue.minimum}${issue.origin === "number" ? "" : " long"}`;
  if (issue.code === "too_big") return `at most ${issue.maximum}${issue.origin === "number" ? "" : " long"}`;
  return undefined;
}

function reportIssue(issue: z.core.$ZodIssue, base: Path, report: Report): boolean {
  const path = [...base, ...(issue.path as Path)];
  const key = path.findLast((step) => typeof step === "string");
  const subject =
    key === undefined ? "the file" : `${typeof path.at(-1) === "number" ? "each item of " : ""}${quote(key)}`;
  if (issue.code === "unrecognized_keys") {
    const known = issue.message.split(KEY_SEPARATOR);
    for (const unknown of issue.keys)
      report([...path, unknown], `unknown key ${quote(unknown)}; ${suggest(unknown, known)}`);
    return true;
  }
  if (issue.code === "invalid_union") {
    const isOtherType = ({ code, path }: z.core.$ZodIssue): boolean =>
      path.length === 0 && (code === "invalid_type" || code === "invalid_value");
    const meant = issue.errors.filter((issues) => !issues.some(isOtherType)).sort((a, b) => a.length - b.length)[0];
    if (meant) return meant.map((inner) => reportIssue(inner, path, report)).every(Boolean);
    report(path, `${subject} must be ${[...new Set(issue.errors.map(([first]) => expectation(first)))].join(", or ")}`);
    return false;
  }
  const expected = expectation(issue);
  report(path, expected ? `${subject} must be ${expected}` : `${subject} ${issue.message}`);
  return false;
}
