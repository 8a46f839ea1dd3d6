import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { folderWith, gridot } from "../../support.ts";

test("writes a game that checks, with a copy of the engine to install", () => {
  const file = folderWith();
  expect(gridot(["init", "my game"], { cwd: file() })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('cd "my game"'),
  });
  expect(gridot(["check", file("my game"), "--solve"]).status).toBe(0);
  expect(JSON.parse(readFileSync(file("my game/package.json"), "utf8")).dependencies).toEqual({
    gridot: "file:.gridot",
  });
  expect(existsSync(file("my game/.gridot/dist/index.js"))).toBe(true);
});

test("adds to a project's own settings, and replaces none", () => {
  const own = { name: "mine", scripts: { test: "make test" }, devDependencies: { gridot: "1" } };
  const file = folderWith({ "package.json": own, "README.md": "Mine" });
  gridot(["init", file()]);
  expect(JSON.parse(readFileSync(file("package.json"), "utf8"))).toEqual({
    ...own,
    devDependencies: { gridot: "1", vitest: expect.any(String) },
  });
  expect(readFileSync(file("README.md"), "utf8")).toBe("Mine");
});

test("writes nothing where a file of the game exists", () => {
  const file = folderWith({ "game.test.ts": "mine" });
  expect(gridot(["init", file()])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("game.test.ts: this file exists"),
  });
  expect(existsSync(file("game.json"))).toBe(false);
});
