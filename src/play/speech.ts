import type { Menu } from "./menu.ts";
import { tell } from "./menus/messages.ts";
import type { Play } from "./play.ts";
import type { Session } from "./session/session.ts";

const MESSAGE = "message";

/** What a game says while it is played: a script's dialog, which waits for an answer, or a rule's message. */
export class Speech {
  private readonly messages: string[] = [];
  /** The dialog that is being shown, and the session's count of changes then. */
  private open: { menu?: Menu; changes: number } | undefined;

  constructor(
    private readonly play: Play,
    private readonly session: Session,
  ) {
    const { game } = session;
    // By lines, a message is read in the log.
    if (!game.scene.data.rules || !game.scene.signals.has(MESSAGE) || play.options.byLines) return;
    if (game.tick === 0) this.messages.push(...game.log);
    game.on(MESSAGE, ({ args }) => this.messages.push(String(args[0])));
  }

  /** Shows what is due, and takes away a dialog that the game has left behind. */
  check(): void {
    const { play, session, open } = this;
    const { game, changes, say } = session;
    const isStale = open?.changes !== changes;
    if (isStale && open?.menu && play.menu === open.menu) play.show();
    if (play.menu || session.isAnimating) return;
    const { dialog } = game.tree;
    if (dialog && game.status !== "playing" && isStale) {
      // No tick can answer it any more.
      this.messages.push(dialog.text);
      this.open = { changes };
    }
    if (this.messages.length > 0) tell(play, "", this.messages.splice(0).map(say), () => play.show());
    else if (dialog && game.status === "playing") {
      const answer = (line: string) => (): void => void session.change(() => game.step(line), line);
      const choices = dialog.choices.map((choice, index) => {
        return { key: String(index + 1), label: say(choice), run: answer(`answer ${choice}`) };
      });
      const items = choices.length > 0 ? choices : [{ key: "Enter", label: play.words.goOn, run: answer("answer") }];
      this.open = {
        changes,
        menu: { kind: "say", title: "", text: [say(dialog.text)], items, back: () => play.run("menu") },
      };
      play.show(this.open.menu);
    }
  }
}
