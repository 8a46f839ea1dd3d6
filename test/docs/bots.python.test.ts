import { execFileSync } from "node:child_process";
import { loadGame } from "gridot";
import "gridot/testing";
import { expect, test } from "vitest";
import { GRIDOT } from "../support.ts";
import { examples } from "./examples.ts";

test("the Python bot wins over a pipe", () => {
  const [{ code }] = examples("docs/making/bots.md", "python");
  const game = loadGame("stones");
  game.input(execFileSync("python3", ["-c", code, process.execPath, GRIDOT], { encoding: "utf8", timeout: 100_000 }));
  expect(game).toBeWon();
});
