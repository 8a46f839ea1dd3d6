import { LIMITS } from "../../base/limits.ts";
import { Connection } from "../../ecs/builtin.ts";
import { Game } from "../../game/game.ts";
import type { Report } from "../../scene/json/shapes.ts";
import type { Scene } from "../../scene/scene.ts";
import { warningsOf } from "../../scene/warnings.ts";
import { collecting, distinct, type Finding } from "../finding.ts";
import { Replays } from "../replay/replays.ts";
import { abilitiesOf, type CodeOf } from "./abilities.ts";
import { checkCollectibles } from "./collect.ts";
import { Layout } from "./layout.ts";
import { checkNames, checkPaths } from "./names.ts";
import { checkSolution, storedMoves } from "./solution.ts";
import { checkTarget } from "./target.ts";
import { checkTurns } from "./turns.ts";
import { checkUnused } from "./unused.ts";

export interface CheckOptions {
  /** False leaves out all that plays the level, which is the slow part. */
  readonly play?: boolean;
  /** Without it, a level with scripts is never called impossible. */
  readonly codeOf?: CodeOf;
  /** Takes remarks that are not mistakes. */
  readonly onNote?: (note: Finding) => void;
}

/** The mistakes of a level beyond those that loading throws. */
export function checkLevel(scene: Scene, { play = true, codeOf, onNote }: CheckOptions = {}): Finding[] {
  const findings: Finding[] = warningsOf(scene);
  const report: Report = (path, message) => {
    if (findings.length < LIMITS.problems) findings.push({ ...scene.locate(path), message });
    else if (findings.length === LIMITS.problems)
      findings.push({
        ...scene.locate([]),
        message: `this level has more mistakes, past the limit of ${LIMITS.problems}`,
      });
  };
  const attempt = <T>(action: () => T): T | undefined => collecting(findings, scene.locate([]), action);
  checkNames(scene, report);
  checkUnused(scene, report, codeOf);
  const solution = storedMoves(scene, "solution", report);
  storedMoves(scene, "progress", report);
  const hasScripts = (scene.data.scripts ?? []).length > 0;
  const replay = (): void =>
    attempt(() => {
      const replays = new Replays(scene);
      findings.push(...replays.check(solution));
      for (const note of replays.notes) onNote?.(note);
    });
  // First of all, since a cache that changes a result may show only between a scene's first game and its second.
  if (play && hasScripts) replay();
  const game = attempt(() => new Game(scene));
  if (!game) return distinct(findings);
  if (play && !hasScripts && (scene.data.rules || game.tree.count(Connection) > 0)) replay();
  if (play && findings.length === 0) attempt(() => checkTurns(game, report));
  const abilities = abilitiesOf(scene, codeOf);
  checkPaths(game, abilities, report);
  const isProved = play && solution.length > 0 && attempt(() => checkSolution(game.clone(), solution, report));
  if (isProved || game.board.height === 0) return distinct(findings);
  const layout = new Layout(game);
  const before = findings.length;
  checkTarget(game, layout, abilities, report);
  checkCollectibles(game, layout, abilities, report);
  if (game.status === "lost" && findings.length === before)
    report(["map"], "this level is lost before the first move; give the player a way to go");
  return distinct(findings);
}
