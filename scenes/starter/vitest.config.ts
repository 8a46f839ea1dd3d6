import { gridot } from "gridot/vitest";
import { defineConfig } from "vitest/config";

// The plugin lets a script that a test imports use await.
export default defineConfig({ plugins: [gridot()] });
