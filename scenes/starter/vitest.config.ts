import { gridot } from "gridot/vitest";
import { defineConfig } from "vitest/config";

export default defineConfig({
  // The plugin lets a script that a test imports use await.
  plugins: [gridot()],
  // A copy of the engine may lie in .gridot, with a test of its own.
  test: { exclude: ["**/node_modules/**", ".gridot/**"] },
});
