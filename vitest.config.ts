import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { filesLeftOut } from "./test/groups.ts";

const source = (path: string) => fileURLToPath(new URL(`src/${path}`, import.meta.url));

// They install from the registry, so only `--mode all` runs them.
const PACKAGE_TESTS = "test/package/**";

export default defineConfig(({ mode }) => ({
  resolve: {
    alias: {
      "gridot/testing": source("testing/index.ts"),
      "gridot/agents": source("agents.ts"),
      gridot: source("index.ts"),
    },
  },
  test: {
    include: ["test/**/*.test.ts"],
    exclude: mode === "all" ? filesLeftOut(true) : [PACKAGE_TESTS, ...filesLeftOut(false)],
    // Each worker loads the engine once, not once for each file.
    isolate: false,
    // Many tests wait for another process.
    maxWorkers: availableParallelism() + 1,
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
}));
