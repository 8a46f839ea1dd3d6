import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { shell } from "../docs/follow.ts";
import { folderWith } from "../support.ts";

/** The build uses none of these, and they are most of what npm would unpack for it. */
const TEST_TOOLS = ["@biomejs/biome", "dependency-cruiser", "playwright-core", "puppeteer-core", "vite", "vitest"];

test("installed from a git URL, the package builds itself, with the types that the tarball has", () => {
  const path = folderWith({ "user/package.json": { type: "module" } });
  const files = shell("git ls-files -z --cached --others --exclude-standard -- . ':!test'", ".").split("\0");
  for (const file of files.filter(existsSync)) cpSync(file, path(`source/${file}`));
  shell(`npm pkg delete ${TEST_TOOLS.map((name) => `devDependencies.${name}`).join(" ")}`, path("source"));
  shell("git init -q && git add -A && git -c user.name=a -c user.email=a@example.com commit -qm copy", path("source"));

  shell(`npm install "git+file://${path("source")}"`, path("user"));
  expect(shell("node_modules/.bin/gridot run pacman --ticks 8", path("user"))).toContain("playing, tick 8");
  const title = `node -e 'import("gridot").then(({ loadGame }) => console.log(loadGame("stones").title))'`;
  expect(shell(title, path("user"))).toContain("First push");
  const installed = path("user/node_modules/gridot/dist/types");
  const types = readdirSync(installed, { recursive: true }).filter((file) => file.endsWith(".d.ts"));
  const differs = (file) => !readFileSync(join(installed, file)).equals(readFileSync(join("dist/types", file)));
  expect([types.includes("src/index.d.ts"), types.filter(differs)]).toEqual([true, []]);
});
