// "gridot/web": the player and the engine for a page. A bundler that builds for browsers gets this for "gridot" too.

/// <reference path="./apps/plugin/modules.ts" preserve="true" />

export * from "./api.ts";
export { type Mounted, type MountOptions, mount } from "./apps/player/mount.ts";
export type { PlayerView } from "./apps/player/report.ts";
export type { Problem } from "./base/errors.ts";
export type { Game } from "./game/game.ts";
export type { GameReport } from "./game/report.ts";
export { explainRule, type RuleQuestion } from "./game/rules.ts";
export { type ImportedGame, loadGame, type WebLoadOptions } from "./platform/browser/load.ts";
export { type SolveOptions, type SolveProgress, solve } from "./platform/solve.ts";
export type { RuleExplanation } from "./rules/rewrite/explain/explain.ts";
export type { Solution } from "./solver/outcome.ts";
export type { Emitted } from "./tree/signals/signals.ts";
