import { cpSync } from "node:fs";
import { resolve } from "node:path";
import { loadGame } from "gridot";
import { expect, test } from "vitest";
import { examples } from "../docs/examples.ts";
import { shell } from "../docs/follow.ts";
import { folderWith, GRIDOT, SHIPPED_GAMES } from "../support.ts";

test("the Python package installs with pip, and passes its tests and the manual's example", () => {
  const [example] = examples("docs/making/learning.md", "python");
  const file = folderWith({ "example.py": example.code });
  // pip builds in the folder that it is given.
  cpSync("src/python", file("source"), { recursive: true });
  shell("python3 -m pip install -q --no-deps --no-build-isolation --no-index --target site ./source", file());
  const games = SHIPPED_GAMES.filter((name) => loadGame(name).board.height > 0).join(" ");
  const python = `PYTHONPATH=site GRIDOT="${GRIDOT}" GAMES="${games}" python3 -B`;
  expect(shell(`${python} -m pytest -q -p no:cacheprovider "${resolve("test/agents")}"`, file())).toMatch(/\d+ passed/);
  expect(shell(`${python} example.py`, file())).toMatch(/^(won|lost|out of steps)/);
});
