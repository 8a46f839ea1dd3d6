import { Speaker } from "../../platform/browser/speaker.ts";
import type { Menu } from "../../play/menu.ts";
import type { Play } from "../../play/play.ts";
import { musicOf, soundOf } from "../../scene/art/sound.ts";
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
  private menu: Menu | undefined;
  /** The history's position after the last tick. */
  private position = 0;
  private volume: number;

  constructor(private readonly play: Play) {
    this.speaker = new Speaker(() => play.attempt(() => play.notify(pageWords(play).undecodable, "bad")));
    this.volume = play.settings.sound.sounds;
    play.events.on("sound", (name) => this.playSound(name));
    play.events.on("cut", () => {
      this.position = play.session?.game.history.position ?? 0;
    });
    play.events.on("tick", () => this.onTick());
    play.events.on("changed", () => this.onChanged());
  }

  playMusic(isWanted: boolean): void {
    const { session, settings } = this.play;
    const { isMuted, music } = settings.sound;
    this.speaker.loop(session && isWanted && !isMuted ? musicOf(session.game.scene) : undefined, music);
  }

  close(): void {
    this.speaker.close();
  }

  /** The timeline has the sounds of a tick. These are for going through the history. */
  private onTick(): void {
    const { game } = this.play.session ?? {};
    if (!game) return;
    const { position } = game.history;
    if (position < this.position) this.playSound("undo");
    if (position > this.position && game.tick === 0) this.playSound("restart");
    this.position = position;
  }

  private onChanged(): void {
    const { menu, source, session, isMuted, settings } = this.play;
    // A new volume is heard at once, in the first of the game's sounds.
    const sample = settings.sound.sounds === this.volume ? undefined : Object.keys(source?.data.sounds ?? {})[0];
    const moment = menu === this.menu ? sample : momentOf(this.menu, menu);
    this.menu = menu;
    this.volume = settings.sound.sounds;
    if (!moment || !source?.data.sounds?.[moment] || isMuted) return;
    this.speaker.play(soundOf(session?.game.scene ?? source.scene(1), moment), this.volume);
  }

  private playSound(name: string): void {
    const { session, isMuted } = this.play;
    // The computer's win is the player's loss.
    const heard = name === "won" && session?.opponent.plays(session.game.winner) ? "lost" : name;
    if (session && !isMuted) this.speaker.play(soundOf(session.game.scene, heard), this.volume);
  }
}
