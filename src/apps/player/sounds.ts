import type { Game } from "../../game/game.ts";
import type { Speaker } from "../../platform/browser/speaker.ts";
import type { Menu } from "../../play/menu.ts";
import type { PlayEvent } from "../../play/play.ts";
import { type Clip, soundOf, type Tone } from "../../scene/art/sound.ts";
import { START } from "../../scene/art/text.ts";

/** The moment that a change of menu is, as a scene's `sounds` name it. */
export function momentOf(before: Menu | undefined, after: Menu | undefined): string {
  if (after?.kind === "main") return "title";
  if (after?.isFinal) return "endGame";
  if (before?.kind === "message") return "closeMessage";
  return before?.kind === "main" && (!after || after.kind === "message") ? "startGame" : "";
}

/** The sounds of one game: of its signals, its actions, its start and its end, and of undo and restart. */
export class Sounds {
  readonly close: () => void;
  /** Those of the tick that is running. Each plays once, however often its signal came. */
  private readonly heard = new Map<string, Tone | Clip | undefined>();
  private position: number;

  constructor(
    private readonly game: Game,
    private readonly play: Speaker["play"],
  ) {
    this.position = game.history.position;
    this.close = game.on("*", ({ signal, source }) => {
      const sound = soundOf(game.scene, signal);
      if (sound && (sound.look ?? source.look) === source.look) this.heard.set(signal, sound);
    });
  }

  follow(event: PlayEvent): void {
    const { game, heard } = this;
    const add = (name = ""): unknown => heard.set(name, soundOf(game.scene, name));
    if (event.type === "cut" && game.tick === 0) add(START);
    if (event.type === "tick") {
      const { position } = game.history;
      if (position < this.position) add("undo");
      if (position > this.position && game.tick === 0) add("restart");
      this.position = position;
      add(event.line?.replace(/^press /, "").split(" ")[0]);
      add(game.status);
    }
    if (event.type === "hold") return;
    // What is left over at a plain change was heard in a tick that failed.
    if (event.type !== "changed") for (const sound of heard.values()) this.play(sound);
    heard.clear();
  }
}
