export * from "./api.ts";
export type { Problem } from "./base/errors.ts";
export type { Game } from "./game/game.ts";
export type { LoadOptions } from "./game/load-options.ts";
export type { GameReport } from "./game/report.ts";
export { loadGame, parseGame } from "./platform/node/load.ts";
export { ImportedScript as Script } from "./tree/nodes/twins.ts";
export type { Emitted } from "./tree/signals/signals.ts";
