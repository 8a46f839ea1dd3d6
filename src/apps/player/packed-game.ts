export type { GameSource } from "../../platform/browser/packed-game.ts";
