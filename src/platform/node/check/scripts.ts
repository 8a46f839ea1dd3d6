import type { Finding } from "../../../check/finding.ts";
import { seededRandom } from "../../../ecs/random.ts";
import { compileScripts } from "../compile.ts";
import { filesOf, findInOwnCode } from "../script-lines.ts";

const CHANCE = "is not seeded, so undo, saves and replays would go wrong; use tree.random() or tree.randomInt(n)";
const CLOCK = "reads the clock, so undo, saves and replays would go wrong; count ticks with tree.tick";
const LATER = "runs outside any tick, where the game cannot change; use startTimer or callDeferred";

const FORBIDDEN = Object.entries({
  "Math.random": CHANCE,
  "crypto.getRandomValues": CHANCE,
  "crypto.randomUUID": CHANCE,
  "Date.now": CLOCK,
  Date: CLOCK,
  "performance.now": CLOCK,
  "process.hrtime": CLOCK,
  setTimeout: LATER,
  setInterval: LATER,
  requestAnimationFrame: LATER,
  queueMicrotask: LATER,
});

const TIMERS = FORBIDDEN.filter(([, advice]) => advice === LATER).map(([name]) => name);

const MARK = "__outside";
const MARKED = new RegExp(`(new )?${MARK}(\\d+)\\b(\\(\\)?)?`, "g");

export interface Scan {
  /** The scripts' code without comments, and without Gridot's own scripts that they import. */
  readonly code: string;
  /** Every file that they consist of. */
  readonly files: readonly string[];
  readonly findings: readonly Finding[];
}

/** The compiler marks each use, so one in a comment, in a text or of a local variable is none. Nothing is run. */
export function scanScripts(ids: readonly string[]): Scan {
  const names = FORBIDDEN.flatMap(([name], index) => [name, `globalThis.${name}`].map((each) => [each, MARK + index]));
  const bundle = compileScripts(ids, {
    define: Object.fromEntries(names),
    alias: {},
    external: ["gridot", "gridot/*"],
    minifyWhitespace: true,
    legalComments: "none",
  });
  // A library may hold a use that the game never reaches; the replays find one that it does.
  const findings = findInOwnCode(bundle, MARKED).flatMap(({ match: [, made, number, call], place }) => {
    const [name, advice] = FORBIDDEN[Number(number)];
    // Only without arguments does a date read the clock.
    if (name === "Date" && call !== "()" && !(made && !call)) return [];
    return { ...place, message: `${name} ${advice}` };
  });
  return { code: bundle.code, files: filesOf(bundle), findings };
}

/** Makes chance and the clock depend on the tick alone while `play` runs, so that they hide no other mistake. */
export function withSteadyOutside<T>(play: (beforeTick: (tick: number) => void) => T): T {
  const real = { random: Math.random, Date, now: performance.now };
  const timers = TIMERS.map((name) => [name, Reflect.get(globalThis, name)] as const);
  let random = seededRandom(0);
  let time = 0;
  const now = (): number => time++;
  Math.random = () => random();
  performance.now = now;
  // What a timer would do comes after the check, where it could only crash it.
  for (const name of TIMERS) Reflect.set(globalThis, name, () => 0);
  globalThis.Date = new Proxy(Date, {
    construct: (target, args) => Reflect.construct(target, args.length > 0 ? args : [now()]),
    get: (target, key) => (key === "now" ? now : Reflect.get(target, key)),
  });
  try {
    return play((tick) => {
      random = seededRandom(tick);
      time = tick * 1000;
    });
  } finally {
    Math.random = real.random;
    performance.now = real.now;
    globalThis.Date = real.Date;
    for (const [name, timer] of timers) Reflect.set(globalThis, name, timer);
  }
}
