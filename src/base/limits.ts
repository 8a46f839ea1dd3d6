/** Input past any of these is refused. docs/reference/command-line.md lists them for users. */
export const LIMITS = {
  boardSide: 1000,
  fileBytes: 64 * 1024 * 1024,
  ticks: 10_000_000,
  /** The depth of JSON values, `extends`, instances and repeats. */
  nesting: 64,
  /** Mistakes reported from one file. */
  problems: 100,
  /** Signals emitted inside one another. */
  signalDepth: 200,
  /** Deferred calls, cell signals or settling passes in one tick. */
  tickWork: 100_000,
  /** Iterations of all loops in users' scripts together, in one tick. */
  loopRounds: 100_000_000,
  /** Alive at one time. */
  entities: 4_000_000,
  /** In one list or dictionary. */
  items: 1_000_000,
  tileKinds: 65_535,
  tileLayers: 255,
  /** Uses of `instance` in one scene, nested ones included. */
  instances: 10_000,
} as const;
