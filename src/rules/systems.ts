import type { System } from "../tree/tick/system.ts";
import { combat } from "./combat/combat.ts";
import { input } from "./common/input.ts";
import { scripts } from "./common/scripts.ts";
import { teleport } from "./common/teleport.ts";
import { fright } from "./maze/fright.ts";
import { ghostAi } from "./maze/ghost-ai.ts";
import { walk } from "./maze/walk.ts";
import { changeKind } from "./push/change-kind.ts";
import { matchTarget } from "./push/match-target.ts";
import { push } from "./push/push.ts";
import { stuck } from "./push/stuck.ts";
import { rewrite } from "./rewrite/rewrite.ts";

/** The systems that every scene can list. */
export const BUILTIN_SYSTEMS: readonly System[] = [
  input,
  push,
  changeKind,
  teleport,
  combat,
  scripts,
  matchTarget,
  stuck,
  walk,
  fright,
  ghostAi,
  rewrite,
];
