#!/usr/bin/env node
// Runs the bundled program with V8's code cache, if the build made one. Another version of Node ignores it.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

const filename = join(import.meta.dirname, "program.js");
const cache = `${filename}.cache`;
const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
const program = new Script(readFileSync(filename, "utf8"), { filename, cachedData });

// The build sets this for one run. At its end, the cache holds every function that was needed.
if (process.env.GRIDOT_WRITE_CODE_CACHE) process.on("exit", () => writeFileSync(cache, program.createCachedData()));

program.runInThisContext()(require, import.meta.dirname);
