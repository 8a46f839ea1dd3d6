// The globals that a script cannot use. The compiler reports them in a user's own files; an alias or a library fails
// when it makes the call.

export const READS_CLOCK = "reads the clock, so undo, saves and replays would go wrong; count ticks with tree.tick";
export const RUNS_LATER =
  "runs outside any tick, where the game cannot change; use startTimer, callDeferred or await tree.wait(ticks)";

export const TIMERS = [
  "setTimeout",
  "setInterval",
  "setImmediate",
  "queueMicrotask",
  "requestAnimationFrame",
  "requestIdleCallback",
];

/** What is wrong with each. Only without arguments does `Date` read the clock. */
export const REFUSED: Readonly<Record<string, string>> = {
  "Date.now": READS_CLOCK,
  "Date()": READS_CLOCK,
  "performance.now": READS_CLOCK,
  "process.hrtime": READS_CLOCK,
  crypto: "is not seeded, so undo, saves and replays would go wrong; use Math.random() or tree.randomInt(n)",
  Intl: "differs between machines; build the text yourself, as with toFixed and padStart",
  ...Object.fromEntries(TIMERS.map((name) => [name, RUNS_LATER])),
};

/** The same, outside any function. */
export const REFUSED_AT_TOP: Readonly<Record<string, string>> = {
  ...REFUSED,
  "Math.random()":
    "would give every game the same number here, since a file loads before any game begins; call it in _ready",
};
