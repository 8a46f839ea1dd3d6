// What tests get from "gridot/testing". Importing it adds the matchers to vitest's `expect`.

import { expect } from "vitest";
import { type GridotMatchers, matchers } from "./matchers.ts";

export { arrange } from "./arrange.ts";
export { type TestGameOptions, testGame } from "./test-game.ts";
export { transcript } from "./transcript.ts";

declare module "vitest" {
  interface Matchers<T> extends GridotMatchers<T> {}
}

expect.extend(matchers);
