import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "../check/project.ts";
import { examples } from "./examples.ts";

const PAGE = "docs/making/testing.md";

test("the page's tests pass in a user's project, with the built package", () => {
  const tests = examples(PAGE, "ts");
  const cwd = project({
    ...Object.fromEntries(tests.map(({ name, code }) => [name, code])),
    ...Object.fromEntries(examples(PAGE, "text").map(({ name, code }) => [name, code])),
    "package.json": { type: "module" },
    "tsconfig.json": { compilerOptions: { useDefineForClassFields: false } },
  });
  const installed = (...path) => join(cwd, "node_modules", ...path);
  for (const part of ["package.json", "dist", "scenes", "levels"])
    cpSync(part, installed("gridot", part), { recursive: true });
  for (const name of ["vitest", "esbuild"])
    symlinkSync(realpathSync(`node_modules/${name}`), installed(name), "junction");
  const [{ code }] = examples(PAGE, "sh");
  execFileSync(process.execPath, [installed("gridot/dist/gridot.cjs"), ...code.trim().split(" ").slice(2)], { cwd });
  const args = ["run", "--reporter=json", "--testTimeout=60000", "--maxWorkers=1", "--no-isolate"];
  const { stdout, stderr } = spawnSync(process.execPath, [installed("vitest/vitest.mjs"), ...args], {
    cwd,
    encoding: "utf8",
  });
  const count = tests.flatMap((block) => block.code.match(/^test\(/gm) ?? []).length;
  expect(JSON.parse(stdout), stdout + stderr).toMatchObject({ success: true, numPassedTests: count });
});
