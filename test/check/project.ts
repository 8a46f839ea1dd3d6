import { readFileSync, realpathSync } from "node:fs";
import { relative } from "node:path";
import { checkFiles } from "../../src/platform/node/check/check.ts";
import { findTargets } from "../../src/platform/node/check/targets.ts";
import { folderWith } from "../support.ts";

/** The real path of a folder with these files. An object is written with an indent of 1, which columns count on. */
export function project(files) {
  const textOf = (content) => (typeof content === "string" ? content : JSON.stringify(content, null, 1));
  return realpathSync(folderWith(Object.fromEntries(Object.entries(files).map(([name, it]) => [name, textOf(it)])))());
}

/** Checks a folder with these files. Each finding gets the text of its line, and `at`, that text from its column on. */
export function check(files) {
  const folder = project(files);
  return checkFiles(findTargets([folder]).files).findings.map((finding) => {
    const source = finding.line ? readFileSync(finding.file, "utf8").split("\n")[finding.line - 1] : "";
    return { ...finding, file: relative(folder, finding.file), source, at: source.slice((finding.column ?? 1) - 1) };
  });
}

export const messages = (files) => check(files).map(({ message }) => message);
export const stones = (map, target, more = {}) => ({ version: 1, extends: "stones", map, target, ...more });
