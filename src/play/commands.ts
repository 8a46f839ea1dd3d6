import { dealAnew, dealsAnew, undoDeal } from "./deals.ts";
import type { Command } from "./input/controls.ts";
import { giveUp, newBoard } from "./menus/end.ts";
import { helpMenu } from "./menus/help.ts";
import { askOpponent } from "./menus/opponent.ts";
import { pauseMenu } from "./menus/pause.ts";
import { askSaveName, savesMenu } from "./menus/saves.ts";
import type { Play } from "./play.ts";
import type { Seating } from "./seating.ts";
import type { Session } from "./session/session.ts";

/** What each command does to the game in play. `name` is that of a save. */
export function runCommand(play: Play, session: Session, command: Command, name?: string): void {
  const { words, options } = play;
  const resume = (): void => play.resume();
  const seat = (seating: Seating): void => {
    play.seat(seating);
    play.resume();
  };
  // The command may have been chosen from the pause menu.
  play.show();
  switch (command) {
    case "pause":
      if (session.isPaused) session.resume();
      else session.pause();
      break;
    case "undo":
    case "redo":
      if (command === "undo") undoDeal(play, session);
      if (play.session?.moveInHistory(command)) break;
      play.notify(
        command === "undo" && session.game.history.isAtUndoLimit ? words.undoLimit : words.nothingTo[command],
      );
      break;
    case "restart":
      if (session.moveInHistory(command)) play.notify(session.can("undo") ? words.restarted : undefined);
      else if (session.game.tick === 0 && dealsAnew(session)) dealAnew(play, session);
      break;
    case "newBoard":
      newBoard(play, session);
      break;
    case "hint":
      if (options.hint && session.can(command)) session.askHint(options.hint).then(() => play.attempt(() => {}));
      break;
    case "opponent":
      askOpponent(play, session.game.scene, session.opponent.seating, seat, resume);
      break;
    case "save":
      askSaveName(play, session, resume, name);
      break;
    case "load":
      play.show(savesMenu(play, resume));
      break;
    case "type":
      options.type?.();
      break;
    case "giveUp":
      giveUp(play, session);
      break;
    case "help":
      play.show(helpMenu(play, session.game.scene, session.title, resume));
      break;
    case "menu":
      if (options.byLines) play.home();
      else play.show(pauseMenu(play, session));
  }
}
