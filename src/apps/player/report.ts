// What a page that draws its own interface is told: all that the player's own screens show, as plain data.

import { capitalized } from "../../base/wording.ts";
import type { Status } from "../../ecs/builtin.ts";
import type { Value } from "../../game/report.ts";
import { actionTitle } from "../../play/input/key-hints.ts";
import type { Menu } from "../../play/menu.ts";
import type { Play } from "../../play/play.ts";
import type { Session } from "../../play/session/session.ts";

/** A dialog of the game, or one of the player's own menus. The game waits until it is answered. */
export interface DialogView {
  /** "dialog" is a script's, "message" a rule's or a level's, and "end" follows a win or a loss. */
  readonly kind: string;
  readonly title: string;
  /** Paragraphs. */
  readonly text: readonly string[];
  /** Names with their values, such as those of a game that has ended. */
  readonly rows: readonly (readonly string[])[];
  readonly choices: readonly string[];
  /** Set if the answer is a line of text, such as a name for the scoreboard. */
  readonly prompt?: string;
}

/** A button for an action without arguments, or for one of the player's commands. */
export interface ButtonView {
  readonly name: string;
  readonly label: string;
  readonly isEnabled: boolean;
}

/** A level at the moment that the board shows, which during an animation is behind the game. */
export interface LevelView {
  readonly title: string;
  readonly status: Status;
  /** Whose turn it is; "" in a scene without players. */
  readonly player: string;
  readonly state: Readonly<Record<string, Value>>;
  /** The lines that the last tick printed. */
  readonly printed: readonly string[];
  readonly actions: readonly ButtonView[];
  readonly commands: readonly ButtonView[];
}

/** Its texts are in the player's language. */
export interface PlayerView {
  /** There is none at the title menu. */
  readonly level?: LevelView;
  readonly dialog?: DialogView;
  /** A hint, or why an action was refused; otherwise "". */
  readonly notice: string;
}

function dialogView({ kind, title, text = [], tables = [], items, field }: Menu): DialogView {
  const rows = tables.flatMap(({ rows }) => rows);
  return { kind, title, text, rows, choices: items.map(({ label }) => label), prompt: field?.prompt };
}

function levelView(session: Session): LevelView {
  const { game, title, controls, availability, words, localize } = session;
  const { status, player, state } = game;
  const actions = game.actions
    .filter((action) => action.args.length === 0 && !availability.isHidden(action))
    .map((action) => {
      const label = capitalized(actionTitle(session, action));
      return { name: action.name, label, isEnabled: availability.has(action) };
    });
  const commands = controls.commands.map((name) => {
    return { name, label: capitalized(words.commands[name]), isEnabled: session.can(name) };
  });
  return { title, status, player, state, printed: game.tree.log.linesOf(game.tick).map(localize), actions, commands };
}

/** @internal */
export function playerView({ session, menu, notice }: Play): PlayerView {
  const read = (): PlayerView => ({
    level: session && levelView(session),
    dialog: menu && dialogView(menu),
    notice: notice?.text ?? session?.note ?? "",
  });
  return session ? session.drawn(read) : read();
}
