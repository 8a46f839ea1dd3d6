import type { Finding } from "../../../check/finding.ts";
import { seededRandom } from "../../../ecs/random.ts";
import { compileScripts, shownPath } from "../compile.ts";

const CHANCE = "is not seeded, so undo, saves and replays would go wrong; use tree.random() or tree.randomInt(n)";
const CLOCK = "reads the clock, so undo, saves and replays would go wrong; count ticks with tree.tick";
const LATER =
  "runs outside any tick, where the game cannot change; use startTimer, callDeferred or await tree.wait(ticks)";

const FORBIDDEN = Object.entries({
  "Math.random": CHANCE,
  "crypto.getRandomValues": CHANCE,
  "crypto.randomUUID": CHANCE,
  "Date.now": CLOCK,
  // Only without arguments does a date read the clock.
  "Date()": CLOCK,
  "performance.now": CLOCK,
  "process.hrtime": CLOCK,
  setTimeout: LATER,
  setInterval: LATER,
  requestAnimationFrame: LATER,
  queueMicrotask: LATER,
});

const TIMERS = FORBIDDEN.filter(([, advice]) => advice === LATER).map(([name]) => name);

export interface Scan {
  /** The scripts' code without comments, and without Gridot's own scripts that they import. */
  readonly code: string;
  /** Every file that they consist of. */
  readonly files: readonly string[];
  readonly findings: readonly Finding[];
}

/** Reads scripts without running them. A library may hold a use that the game never reaches, so its uses do not count. */
export function scanScripts(ids: readonly string[]): Scan {
  const { code, files, globals } = compileScripts(ids, { alone: true });
  const findings = globals.flatMap(({ name, place }) => {
    const found = FORBIDDEN.find(([start]) => name.startsWith(start) && !/^\w/.test(name.slice(start.length)));
    return found ? { ...place, message: `${found[0].replace("()", "")} ${found[1]}` } : [];
  });
  return { code, files: files.map(shownPath), findings };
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
