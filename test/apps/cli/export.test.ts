import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { useFolder } from "../player/page.ts";

const { cwd, gridot, path, write } = useFolder();

function page(...args) {
  const { status, stdout, stderr } = gridot("export", ...args);
  expect([status, stderr]).toEqual([0, ""]);
  return readFileSync(path(stdout.trim()), "utf8");
}

test("a page is the prebuilt player and the game, in GAME.html", () => {
  expect(page("pacman").includes(readFileSync("dist/page.js", "utf8"))).toBe(true);
  expect(existsSync(path("pacman.html"))).toBe(true);
});

test("a level costs little more than its map, and its solution stays out", () => {
  const board = (index) => `Title: Room ${index}\n######\n#@$ .#\n######\nSolution: RR\n`;
  const collection = (count) =>
    write(`rooms${count}.sok`, Array.from({ length: count }, (_, index) => board(index)).join("\n"));
  const [few, many] = [2, 102].map((count) => page(collection(count)));
  expect((many.length - few.length) / 100).toBeLessThan(150);
  expect(many).toContain("<title>rooms102</title>");
  expect(page("stones")).not.toContain('"solution":');
});

test("a page names no folder of the machine, and is the same from wherever it is made", () => {
  write("private-folder/lib/count.ts", "export const start = () => 41;");
  write(
    "private-folder/hero.ts",
    `import { int, Script } from "gridot"; import { start } from "./lib/count.ts";
    export class Hero extends Script({ count: int(start()) }) {}`,
  );
  const legend = { "*": { script: "./hero.ts" } };
  const game = write("private-folder/game.json", { $schema: path("schema.json"), extends: "stones", legend });
  const html = page(path(game), "--out", "one.html");
  for (const secret of ["private-folder", cwd, resolve(".")]) expect(html).not.toContain(secret);
  expect(page(game, "--out", "two.html") === html).toBe(true);
});

test("what cannot be exported is refused, and nothing is written over", () => {
  const good = { map: ["*A."], target: ["..A"] };
  const game = write("good.json", { extends: "stones", ...good });
  const before = readFileSync(path(game), "utf8");
  gridot("run", game, "--save", "game.save");
  const cases = [
    [[write("bad.json", { extends: "stones", levels: [good, { ...good, map: ["*A?"] }] })], /^bad\.json:1:\d+: /],
    [["game.save"], /this is a save/],
    [["pacmn"], /did you mean "pacman"/],
    [[game, "--out", `./${game}`], /would overwrite.*--out/],
    [[game, "--out", "missing/page.html"], /^missing\/page\.html: cannot write/],
    [[game, "--out", `${game}/page.html`], /^good\.json\/page\.html: cannot write/],
  ];
  for (const [args, reason] of cases)
    expect(gridot("export", ...args)).toMatchObject({ status: 2, stderr: expect.stringMatching(reason) });
  expect([existsSync(path("bad.html")), readFileSync(path(game), "utf8")]).toEqual([false, before]);
});
