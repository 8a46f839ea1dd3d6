// `gridot run` on a small level, from the start of the process to its end, beside a Node that does nothing.

import { GRIDOT, here, median, report, rounded, run, times } from "../measure.mjs";

const level = here("../../levels/stones/02-round-the-back.json");
const rounds = times(31, () =>
  [
    [GRIDOT, "run", level, "--moves", "r"],
    ["-e", "0"],
  ].map((args) => run(process.execPath, args).ms),
);
const [ours, bare] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
report("start of gridot run", ours / bare, "× node -e 0", ["<=", 3.5], `${rounded(ours)} and ${rounded(bare)} ms`);
