import { uses } from "../base/uses.ts";
import { tell } from "./menus/messages.ts";
import type { Play } from "./play.ts";
import type { Session } from "./session/session.ts";

const MESSAGE = "message";

/** What a game says while it is played: a script's dialog, which waits for an answer, or a rule's message. */
export class Speech {
  private readonly messages: string[] = [];

  constructor(
    private readonly play: Play,
    private readonly session: Session,
  ) {
    const { game } = session;
    // By lines, a message is read in the log.
    if (!uses("rewrite") || !game.scene.data.rules || !game.scene.signals.has(MESSAGE) || play.options.byLines) return;
    if (game.tick === 0) this.messages.push(...game.log);
    game.on(MESSAGE, ({ args }) => this.messages.push(String(args[0])));
  }

  check(): void {
    const { play, session, messages } = this;
    if (!play.menu && !session.isAnimating && messages.length > 0)
      tell(play, "", messages.splice(0).map(session.say), () => play.show());
  }
}
