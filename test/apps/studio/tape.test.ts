import fc from "fast-check";
import { expect, test } from "vitest";
import { SignalLog } from "../../../src/apps/studio/inspector/signal-log.ts";
import { replayTape, tapeOf } from "../../../src/apps/studio/inspector/tape.ts";
import { loadGame, parseGame } from "../../../src/index.ts";
import { LEVEL } from "./folders.ts";

const line = fc.constantFrom("left", "right", "up", "down", "wait 7", "undo", "redo", "back", "restart");

test.each(["stones", "pacman"])("in %s, a replayed tape leads to the same state and the same signals", (name) => {
  const start = loadGame(name, { seed: 5 });
  const property = (lines) => {
    const game = start.clone();
    game.input(lines.join("\n"));
    const tape = tapeOf(game);
    const logs = [];
    const listen = (fresh) => logs.push(new SignalLog(fresh));
    const replayed = replayTape(game.scene, tape, listen).game;
    expect([replayed.tick, replayed.hash]).toEqual([game.tick, game.hash]);
    expect(tapeOf(replayed)).toEqual(tape);
    replayTape(game.scene, { ...tape, ticks: tape.ticks.slice(0, tape.position) }, listen);
    logs[0].dropUndone();
    expect(logs[0].entries).toEqual(logs[1].entries);
  };
  fc.assert(fc.property(fc.array(line, { maxLength: 25 }), property), { seed: 6, numRuns: 25 });
});

test("a replay stops at an action that the scene no longer has, and says so", () => {
  const game = parseGame(LEVEL);
  game.play("dru");
  const replayed = replayTape(parseGame({ ...LEVEL, input: { up: null } }).scene, tapeOf(game));
  expect(replayed.game.tick).toBe(2);
  expect(replayed.problems[0].message).toContain('unknown action "up"');
});
