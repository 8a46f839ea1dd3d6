import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { follow, shell } from "../docs/follow.ts";
import { folderWith } from "../support.ts";

// The repository to install from. The tarball is packed there too, with this checkout's build.
const copy = mkdtempSync(join(tmpdir(), "gridot-package-"));
const TSC = `node "${resolve("node_modules/typescript/bin/tsc")}"`;
let tarball = "";

beforeAll(() => {
  const files = shell("git ls-files -z --cached --others --exclude-standard", ".").split("\0");
  for (const file of files.filter(existsSync)) cpSync(file, join(copy, file));
  shell("git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm copy", copy);
  cpSync("dist", join(copy, "dist"), { recursive: true });
  tarball = join(copy, shell("npm pkg delete scripts.prepare && npm pack --silent", copy).trim().split("\n").at(-1));
});

afterAll(() => rmSync(copy, { recursive: true, force: true }));

function expectToWork(folder) {
  expect(shell("npx gridot run pacman --ticks 8", folder)).toContain("playing, tick 8");
  follow("docs/reference/api.md", folder);
  // Without skipLibCheck, the package's own declarations are checked too: they may need nothing that is not installed.
  shell(`${TSC} --noEmit --strict --target es2022 --module preserve --useDefineForClassFields false *.ts`, folder);
}

test("from the tarball, the tutorial works in an empty folder, with types", () => {
  const folder = folderWith()();
  shell(`npm install "${tarball}" && npx gridot init . && npm install`, folder);
  follow("docs/making/tutorial.md", folder);
  follow("docs/making/godot.md", folder);
  shell(TSC, folder);
});

test.each([
  ["the tarball", () => tarball],
  ["a git URL", () => `git+file://${copy}`],
])("installed from %s, the program runs and the library has types", (_, source) => {
  const folder = folderWith({ "package.json": { type: "module" } })();
  shell(`npm install "${source()}"`, folder);
  expectToWork(folder);
});

test("installed globally, init starts a project that passes its test", () => {
  const folder = folderWith()();
  mkdirSync(join(folder, "global"));
  shell(`npm install --global --prefix global "${tarball}" && global/bin/gridot init game`, folder);
  rmSync(join(folder, "global"), { recursive: true });
  expect(shell("npm install && npm test && npx gridot check .", join(folder, "game"))).toContain("3 passed");
});
