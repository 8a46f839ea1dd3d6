// Plays a game at random, to find mistakes in its turns and in the actions that its scripts list.

import { quote } from "../../base/wording.ts";
import { seededRandom } from "../../ecs/random.ts";
import type { Game } from "../../game/game.ts";
import { Simulator, START } from "../../game/simulator.ts";
import { listChoices } from "../../scene/input/actions.ts";
import type { Report } from "../../scene/json/shapes.ts";
import { describeActions } from "../../solver/notation.ts";
import { TranspositionTable } from "../../solver/shared/transposition-table.ts";

const GAMES = 20;
const LONGEST_GAME = 200;
/** For all games together, so that a large board takes no longer than a small one. */
const TICKS = 5000;

export function checkTurns(game: Game, report: Report): void {
  const { players, actionList, isRealTime, listsEveryInput } = game.scene;
  if (isRealTime || !listsEveryInput || (players.length === 0 && !actionList)) return;
  const simulator = new Simulator(game);
  const mistake = simulator.run(() => new RandomGames(simulator).findMistake());
  if (mistake) report(players.length > 0 ? ["players"] : ["input"], mistake);
}

class RandomGames {
  private readonly table: TranspositionTable;
  private readonly random = seededRandom(1);
  private ticks = 0;

  constructor(private readonly simulator: Simulator) {
    this.table = new TranspositionTable(simulator, { mergesLikeNodes: false });
  }

  findMistake(): string | undefined {
    const { simulator } = this;
    const { scene } = simulator.game;
    const movers = new Set<string>();
    for (let round = 0; round < GAMES && this.ticks < TICKS; round++) {
      simulator.load(START);
      const path: string[] = [];
      const when = (): string => (path.length > 0 ? describeActions(path) : "at the start");
      while (simulator.status === "playing" && path.length < LONGEST_GAME && this.ticks < TICKS) {
        movers.add(simulator.tree.player);
        simulator.commit();
        const listed = this.outcomesOf(simulator.actions());
        const missing = scene.actionList && simulator.tree.dialog === null ? this.unlisted(listed) : undefined;
        if (missing !== undefined)
          return `_legalActions leaves out ${quote(simulator.lineOf(missing))}, which does what no listed action does (${when()}); list it, or refuse it`;
        if (listed.size === 0 && scene.players.length > 0)
          return `${quote(simulator.tree.player)} has no legal action (${when()}); a script must then call endTurn(), win(player) or draw()`;
        if (listed.size === 0) break;
        const action = [...listed.values()][Math.floor(this.random() * listed.size)];
        simulator.step(action);
        path.push(simulator.lineOf(action));
      }
      movers.add(simulator.tree.player);
    }
    const passesTurn = movers.size > 1 || scene.registry.modules.code?.includes("endTurn");
    return scene.players.length > 0 && !passesTurn
      ? "the turn never passes; a script must call tree.endTurn()"
      : undefined;
  }

  /** An action for each other position that these lead to. */
  private outcomesOf(actions: readonly number[]): Map<number, number> {
    const { simulator, table } = this;
    const outcomes = new Map<number, number>();
    const here = table.add();
    for (const action of actions) {
      this.ticks++;
      if (simulator.step(action) === "changed") outcomes.set(table.add(), action);
      simulator.revert();
    }
    outcomes.delete(here);
    return outcomes;
  }

  private unlisted(listed: ReadonlyMap<number, number>): number | undefined {
    const { game, tree } = this.simulator;
    const events = listChoices(game.actions, tree).filter(({ args }) => !args.includes(""));
    const all = this.outcomesOf(events.slice(0, TICKS).map((event) => game.history.inputs.codeOf([event])));
    return [...all].find(([position]) => !listed.has(position))?.[1];
  }
}
