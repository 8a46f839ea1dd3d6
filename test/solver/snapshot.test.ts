import fc from "fast-check";
import { loadGame } from "gridot";
import { expect, test } from "vitest";
import { Snapshots } from "../../src/ecs/snapshot.ts";
import { captureState } from "../../src/game/state.ts";
import { tickInput } from "../../src/tree/tick/tick-input.ts";

const direction = fc.constantFrom("left", "right", "up", "down");

test.each([
  ["stones", 12],
  ["dungeon", 5],
  ["pacman", 1],
])("positions of %s come back in any order, and have equal bytes just when they are equal", (name, level) => {
  const start = loadGame(name, { level });
  const jumps = fc.array(fc.tuple(fc.nat(), fc.array(direction, { maxLength: 6 })), { minLength: 20 });
  fc.assert(
    fc.property(jumps, (plan) => {
      const { tree } = start.clone();
      const snapshots = new Snapshots(tree.world);
      const stateOf = () => JSON.stringify([{ ...captureState(tree.world), tally: null }, tree.board.rows()]);
      const known = [{ bytes: new Uint8Array(), state: stateOf() }];
      for (const [choice, actions] of plan) {
        const from = known[choice % known.length];
        snapshots.restore(from.bytes, 0, from.bytes.length);
        expect(stateOf()).toBe(from.state);
        for (const action of actions) tree.runner.tick(tickInput([{ action, args: [] }]));
        snapshots.capture();
        const reached = { bytes: snapshots.bytes.slice(0, snapshots.length), state: stateOf() };
        for (const other of known) expect(`${other.bytes}` === `${reached.bytes}`).toBe(other.state === reached.state);
        known.push(reached);
      }
    }),
    { seed: 3, numRuns: 4 },
  );
});
