import type { Command } from "./controls.ts";
import { giveUp } from "./menus/end.ts";
import { helpMenu } from "./menus/help.ts";
import { pauseMenu } from "./menus/pause.ts";
import { askSaveName, savesMenu } from "./menus/saves.ts";
import type { Play } from "./play.ts";
import type { Session } from "./session/session.ts";

/** What each command does to the game in play. `name` is that of a save. */
export function runCommand(play: Play, session: Session, command: Command, name?: string): void {
  const resume = (): void => play.resume();
  if (command === "pause") session.pause(!session.isPaused);
  else if (command === "type") play.options.type?.();
  else if (command === "menu" && play.options.byLines) play.home();
  else if (command === "menu") play.show(pauseMenu(play, session));
  else if (command === "save") askSaveName(play, session, resume, name);
  else if (command === "load") play.show(savesMenu(play, resume));
  else if (command === "help") play.show(helpMenu(play, session.game.scene, session.title, resume));
  else if (command === "giveUp") giveUp(play, session);
  else {
    play.show();
    if (command === "undo" || command === "redo" || command === "restart") session.travel(command);
    else session.askHint();
  }
}
