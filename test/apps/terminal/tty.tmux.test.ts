import { expect, test } from "vitest";
import { BOARD, playerFolder } from "./folder.ts";
import { byLines } from "./terminal.ts";
import { openTerminal } from "./tmux.ts";

async function midGame(nodeFlags = "") {
  const crash = 'process.on("SIGUSR2", () => { throw new Error("boom"); });';
  const folder = playerFolder({ "board.txt": BOARD, "crash.cjs": crash });
  const terminal = openTerminal(folder, { rows: 40 });
  await terminal.start("play board.txt", nodeFlags);
  await terminal.sees("Moves 0");
  terminal.press("Right");
  await terminal.sees("Moves 1");
  return { folder, terminal };
}

test.each([
  ["X", (terminal) => terminal.press("X"), /exit=0/],
  ["Ctrl-C", (terminal) => terminal.press("C-c"), /exit=130/],
  ["SIGTERM", (terminal) => terminal.signal("SIGTERM"), /exit=143/],
  ["a crash", (terminal) => terminal.signal("SIGUSR2"), /boom[\s\S]*exit=1/],
])("after %s the terminal is restored, and the game is offered next time", async (_way, leave, ending) => {
  const { terminal, folder } = await midGame("--require ./crash.cjs");
  leave(terminal);
  await terminal.sees(ending);
  await terminal.isRestored();
  expect(await byLines(folder, undefined, ["c", "z"])).toMatch(/C\. Continue[\s\S]*Moves 1[\s\S]*Moves 0/);
});

test("Ctrl-Z gives the terminal back, and fg the game", async () => {
  const { terminal } = await midGame();
  terminal.press("C-z");
  await terminal.sees("Stopped");
  await terminal.isRestored();
  terminal.enter("fg");
  await terminal.sees("Moves 1");
  terminal.press("z");
  await terminal.sees("Moves 0");
});

test("a closed window keeps the game", async () => {
  const { terminal, folder } = await midGame();
  terminal.tmux("respawn-pane", "-k", "cat");
  // The game's progress is the last thing to be written.
  await expect.poll(() => folder.stored("progress"), { timeout: 60_000 }).toHaveLength(1);
  expect(folder.stored("saves")).toMatchObject([{ tick: 1 }]);
});

test("if the game cannot be kept, the player is told why and may stay", async () => {
  const folder = playerFolder({ "board.txt": BOARD, data: "a file where the folder should be" });
  const terminal = openTerminal(folder);
  await terminal.start("play board.txt");
  await terminal.sees("Moves 0");
  terminal.press("p", "x");
  await terminal.sees(/Not saved[\s\S]*directory[\s\S]*Leave anyway/);
  terminal.press("Enter", "z");
  await terminal.sees("Moves 0");
});

test.each([
  [{}, true],
  [{ NO_COLOR: "1" }, false],
])("with %o, colour is %s", async (env, isColored) => {
  const terminal = openTerminal(playerFolder(), { env });
  await terminal.start();
  await terminal.sees("Scoreboard");
  expect(/\[([349][0-8]|10\d)[;m]/.test(terminal.screen("-e"))).toBe(isColored);
});

test("a paste is no keys, and the screen follows the window's size", async () => {
  const { terminal } = await midGame();
  terminal.tmux("set-buffer", "hello mr fox, see you", ";", "paste-buffer", "-p");
  terminal.tmux("resize-window", "-x", "30", "-y", "20");
  await terminal.sees(/Moves 1[\s\S]*Board\n[\s\S]*\n *Target\n/);
});

test("a script's endless loop is named, and Ctrl-C or SIGTERM within it restores the terminal", async () => {
  const script = 'import { Script } from "gridot"; export class Loop extends Script({}) { _input() { for (;;); } }';
  const game = { version: 1, extends: "stones", nodes: [{ script: "./loop.ts" }], map: ["*A."], target: ["..A"] };
  const terminal = openTerminal(playerFolder({ "a.json": game, "loop.ts": script }));
  await terminal.start("play a.json");
  await terminal.sees("Moves 0");
  terminal.press("Right");
  await terminal.sees(/loop.ts:1:\d+: this loop does not end/);
  terminal.press("Right");
  terminal.signal("SIGTERM");
  await terminal.sees("exit=143");
  await terminal.isRestored();
  await terminal.start("play a.json");
  await terminal.sees("Moves 0");
  terminal.press("Right", "C-c");
  await terminal.sees("exit=130");
  await terminal.isRestored();
});
