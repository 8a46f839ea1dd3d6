// Plays an input on a copy of a game, in such a way that the result gives none of the game's secrets away.

import { messageOf, Refusal, unlessBroken } from "../base/errors.ts";
import { ROOT } from "../ecs/builtin.ts";
import type { Game } from "../game/game.ts";
import { fogOf, UNSEEN } from "../rules/sight/fog.ts";
import { checkedEvent, readEvent } from "../scene/input/actions.ts";
import { tickInput } from "../tree/tick/tick-input.ts";
import type { SceneTree } from "../tree/tree.ts";
import { TickRecording } from "./timeline/recording.ts";
import type { Recorded } from "./timeline/segments.ts";

/** The part of a tick that the player may know beforehand. */
interface Known {
  readonly cues: readonly Recorded[];
  readonly printed: readonly string[];
  /** The journal's length at its end. */
  readonly mark: number;
}

export interface Trial extends Omit<Known, "mark"> {
  /** The copy, at the end of the tick or where its preview ends. */
  readonly tree: SceneTree;
  /** Why the game would not take the input. */
  readonly refusal?: string;
  /** Whether the tick went on to draw a random number. */
  readonly isUncertain: boolean;
  /** Whether it may change, print or show anything. */
  readonly hasResult: boolean;
}

/** A copy without the coming random numbers, and without the nodes and tiles that fog hides. */
function copyAsSeen(game: Game): SceneTree {
  const { tree } = game.clone();
  const { world, tiles, runner } = tree;
  const fog = fogOf(tree);
  world.globals.fields.random.write(ROOT, 0);
  if (!fog) return tree;
  runner.edit(() => {
    for (let id = world.lastId; id > 0; id--) if (world.isAlive(id) && !fog.shows(id)) world.nodeOf(id).free();
    for (const column of tiles.columns)
      for (let cell = 0; cell < column.data.length; cell++) if (fog.column.data[cell] === UNSEEN) column.write(cell, 0);
  });
  return tree;
}

function play(tree: SceneTree, game: Game, line: string): Trial {
  const { world, log } = tree;
  const { action, args } = readEvent(line);
  const [start, logged] = [world.journal.length, log.lines.length];
  const recording = new TickRecording(tree);
  const soFar = (): Known => ({
    cues: [...recording.finish()],
    printed: log.lines.slice(logged),
    mark: world.journal.length,
  });
  /** Set at the first random number, or at `tree.endPreview()`. */
  let cut: (Known & { readonly isUncertain: boolean }) | undefined;
  const cutHere = (isUncertain: boolean): void => {
    cut ??= { ...soFar(), isUncertain };
  };
  const dropWrites = (): void => {
    cut &&= { ...cut, cues: [], mark: start };
  };
  world.globals.fields.random.listen(() => cutHere(true));
  tree.signals.observe("*", ({ signal, source, args }) =>
    recording.add({ type: "signal", signal, id: source.$entity, args }),
  );
  tree.watcher = {
    begin() {},
    add: (cue) => recording.add(cue),
    replace: (mark, cues) => recording.replace(mark, cues),
    endPreview: () => cutHere(false),
    cancel() {
      recording.cancel();
      dropWrites();
    },
    end() {},
  };
  world.tickWasRead = false;
  try {
    tree.runner.tick(tickInput([checkedEvent(game.actions, action, args)]));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // A refusal after the cut may depend on what the player must not know.
    if (!cut) return { tree, cues: [], printed: [], refusal: messageOf(error), isUncertain: false, hasResult: false };
    dropWrites();
  }
  const { mark, cues, printed } = cut ?? soFar();
  const hasResult = Boolean(cut) || cues.length + printed.length > 0 || world.tickWasRead || tree.restartTick > 0;
  world.rewind(mark);
  return { tree, cues, printed, isUncertain: cut?.isUncertain ?? false, hasResult };
}

/** Undefined if a script fails. If that is a mistake in the script, the player meets it by really playing. */
export function tryInput(game: Game, line: string): Trial | undefined {
  return unlessBroken(() => play(copyAsSeen(game), game, line));
}
