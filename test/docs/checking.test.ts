import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { project } from "../check/project.ts";
import { examples } from "./examples.ts";

const PAGE = "docs/making/checking.md";
const files = Object.fromEntries(examples(PAGE).flatMap(({ name, code }) => (name ? [[name, code]] : [])));
const sessions = examples(PAGE, "console").map(({ code }) => /^\$ gridot (.*)\n([\s\S]*)/.exec(code).slice(1));

test.each(sessions)("gridot %s prints what the page shows", (args, shown) => {
  const options = { cwd: project(files), encoding: "utf8" };
  expect(spawnSync(process.execPath, [resolve("dist/gridot.cjs"), ...args.split(" ")], options).stdout).toBe(shown);
});
