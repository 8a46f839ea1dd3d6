import type { SceneTree } from "../tree/tree.ts";
import type { Menu } from "./menu.ts";
import { showMessages } from "./menus/messages.ts";
import type { Play } from "./play.ts";
import type { Session } from "./session/session.ts";

/** Shows what a game says while it is played: a script's dialog, which waits for an answer, or a rule's message. */
export class Dialogs {
  /** The dialog that was shown last, and the session's count of changes then. */
  private shown: { menu?: Menu; changes: number } | undefined;

  constructor(
    private readonly play: Play,
    private readonly session: Session,
  ) {}

  /** Shows what is due, and closes a dialog that the game no longer has. */
  check(): void {
    const { play, session, shown } = this;
    const { game, changes, localize } = session;
    const hasChanged = shown?.changes !== changes;
    if (hasChanged && shown?.menu && play.menu === shown.menu) play.show();
    if (play.menu || session.isAnimating) return;
    const { dialog } = game.tree;
    const messages = session.messages.splice(0);
    if (dialog && game.status !== "playing" && hasChanged) {
      // No tick can answer it any more.
      messages.push(dialog.text);
      this.shown = { changes };
    }
    if (messages.length > 0) showMessages(play, "", messages.map(localize), () => play.show());
    else if (dialog && game.status === "playing" && !session.opponent.isToMove) {
      this.shown = { changes, menu: this.menuOf(dialog) };
      play.show(this.shown.menu);
    }
  }

  private menuOf({ text, choices }: NonNullable<SceneTree["dialog"]>): Menu {
    const { play, session } = this;
    const answer = (line: string): void => {
      session.hurry();
      session.change((game) => game.step(line));
    };
    const items = choices.map((choice, index) => ({
      key: String(index + 1),
      label: session.localize(choice),
      run: () => answer(`answer ${choice}`),
    }));
    if (items.length === 0) items.push({ key: "Enter", label: play.words.goOn, run: () => answer("answer") });
    return { kind: "dialog", title: "", text: [session.localize(text)], items, back: () => play.run("menu") };
  }
}
