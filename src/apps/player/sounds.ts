import { Speaker } from "../../platform/browser/speaker.ts";
import type { Menu } from "../../play/menu.ts";
import type { Play } from "../../play/play.ts";
import type { Session } from "../../play/session/session.ts";
import { musicOf, soundOf } from "../../scene/art/sound.ts";
import { START } from "../../scene/art/text.ts";
import { pageWords } from "./words.ts";

/** The name that a scene's `sounds` have for a change of menu. */
function momentOf(before: Menu | undefined, after: Menu | undefined): string | undefined {
  if (after?.kind === "main") return "title";
  if (after?.isFinal) return "endGame";
  if (before?.kind === "message") return "closeMessage";
  return before?.kind === "main" && (!after || after.kind === "message") ? "startGame" : undefined;
}

/** Plays a game's music, and the sounds of its signals, its actions, its menus, and of undo and restart. */
export class Sounds {
  private readonly speaker: Speaker;
  /** The names of the running tick's sounds. Each plays once, however often its signal came. */
  private readonly due = new Set<string>();
  private session: Session | undefined;
  private stopListening: (() => void) | undefined;
  private menu: Menu | undefined;
  /** The history's position after the last tick. */
  private position = 0;

  constructor(private readonly play: Play) {
    this.speaker = new Speaker(() => play.attempt(() => play.notify(pageWords(play).undecodable, "bad")));
    play.events.on("cut", () => this.onCut());
    play.events.on("tick", ({ line }) => this.onTick(line));
    play.events.on("changed", () => this.onChanged());
  }

  playMusic(isWanted: boolean): void {
    const { session, isMuted } = this.play;
    this.speaker.loop(session && isWanted && !isMuted ? musicOf(session.game.scene) : undefined);
  }

  close(): void {
    this.stopListening?.();
    this.speaker.close();
  }

  /** Every session begins with a cut. */
  private onCut(): void {
    const { session } = this.play;
    if (session && session !== this.session) this.listenTo(session);
    if (session?.game.tick === 0) this.due.add(START);
    this.playDue();
  }

  private listenTo(session: Session): void {
    const { game } = session;
    this.stopListening?.();
    this.session = session;
    this.position = game.history.position;
    this.stopListening = game.on("*", ({ signal, source }) => {
      const sound = soundOf(game.scene, signal);
      if (sound && (sound.look === undefined || sound.look === source.look)) this.due.add(signal);
    });
  }

  private onTick(line: string | undefined): void {
    if (!this.session) return;
    const { history, tick, status } = this.session.game;
    if (history.position < this.position) this.due.add("undo");
    if (history.position > this.position && tick === 0) this.due.add("restart");
    this.position = history.position;
    if (line) this.due.add(line.replace(/^press /, "").split(" ")[0]);
    this.due.add(status);
    this.playDue();
  }

  private onChanged(): void {
    const { menu, source, session, isMuted } = this.play;
    const moment = menu === this.menu ? undefined : momentOf(this.menu, menu);
    this.menu = menu;
    // What is left over was heard in a tick that failed.
    this.due.clear();
    if (!moment || !source?.data.sounds?.[moment] || isMuted) return;
    this.speaker.play(soundOf(session?.game.scene ?? source.scene(1), moment));
  }

  private playDue(): void {
    const { session, isMuted } = this.play;
    if (session && !isMuted) for (const name of this.due) this.speaker.play(soundOf(session.game.scene, name));
    this.due.clear();
  }
}
