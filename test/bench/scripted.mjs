// For the jobs that run a script of their own.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "./measure.mjs";

/** Writes a scene whose node "main" runs the class `Main` of `source`, and gives its file. */
export function sceneWith(source, keys = {}) {
  const scene = { version: 1, scripts: ["./main.ts"], nodes: [{ name: "main", script: "Main" }], ...keys };
  writeFileSync(join(scratch, "main.ts"), source);
  writeFileSync(join(scratch, "game.json"), JSON.stringify(scene));
  return join(scratch, "game.json");
}

/** The processor time that `work` takes, which a busy machine disturbs less than the clock. */
export function cpuMilliseconds(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}
