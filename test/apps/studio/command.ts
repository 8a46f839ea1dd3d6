import { spawn, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

const GRIDOT = fileURLToPath(new URL("../../../dist/gridot.cjs", import.meta.url));

export const gridot = (cwd, ...args) =>
  spawnSync(process.execPath, [GRIDOT, ...args], { cwd, encoding: "utf8", timeout: 60_000 });

/** Starts `gridot serve` or `gridot edit` on a free port, until the test ends. */
export function startStudio(cwd, ...args) {
  const port = args.includes("--port") ? [] : ["--port", "0"];
  const child = spawn(process.execPath, [GRIDOT, ...args, ...port], { cwd });
  const ended = new Promise((resolve) => child.on("close", resolve));
  const stop = () => {
    child.kill();
    return ended;
  };
  onTestFinished(stop);
  return new Promise((resolve, reject) => {
    let errors = "";
    child.stderr.on("data", (text) => {
      errors += text;
    });
    child.stdout.once("data", (text) => resolve({ url: /http:\S+/.exec(text)[0], said: String(text), stop }));
    ended.then(() => reject(new Error(errors)));
  });
}
