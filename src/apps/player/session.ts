import { Refusal } from "../../base/errors.ts";
import type { Game } from "../../game/game.ts";
import { Controlled } from "../../rules/common/controlled.ts";
import { Mover } from "../../rules/common/mover.ts";
import type { SoundData } from "../../scene/art/pixel-schema.ts";
import { START } from "../../scene/art/text.ts";
import { Show } from "../../view/pixel/show.ts";
import { NOWHERE } from "../../view/pixel/stage.ts";

interface SessionListener {
  changed(): void;
  sound(sound: SoundData): void;
  failed(error: unknown): void;
  /** The game is over, and its last move has been seen. */
  ended(): void;
}

/** In milliseconds. After a longer stall the game goes on from where it was, and does not race to catch up. */
const LONGEST_FRAME = 250;
const ENDING_DELAY = 500;
const MOST_WAITING = 3;

/** One game being played: its clock, the player's input and its sounds. It knows nothing of the page. */
export class Session {
  readonly show: Show;
  /** Only a real-time game is ever paused. */
  isPaused = false;
  /** The actions for the coming ticks, one each. */
  private waiting: string[] = [];
  private lastAction: string | undefined;
  private endsAt: number | undefined;
  private readonly sounds = new Set<SoundData>();
  private readonly stopHearing: () => void;

  constructor(
    readonly game: Game,
    private readonly listener: SessionListener,
  ) {
    this.show = new Show(game, NOWHERE);
    this.stopHearing = game.on("*", ({ signal, source }) => {
      const sound = this.soundOf(signal);
      if (sound && (sound.look ?? source.look) === source.look) this.sounds.add(sound);
    });
    this.show.begin();
  }

  greet(): void {
    const sound = this.game.tick === 0 && !this.isPaused && this.soundOf(START);
    if (sound) this.listener.sound(sound);
  }

  /** A line such as "left" or "attack A|B". Returns whether the game took it. */
  act(line: string, isRepeat = false): boolean {
    if (!this.game.scene.isRealTime) return this.change(() => this.step(line));
    // A mover remembers its way, and each repeat of a held key would cost a press of undo.
    if (isRepeat && line === this.lastAction && this.game.tree.query(Controlled, Mover).length > 0) return true;
    this.waiting = this.show.hold ? [line] : [...this.waiting, line].slice(-MOST_WAITING);
    this.lastAction = line;
    this.isPaused = false;
    return true;
  }

  /** In real time the game then stands still until the next key. */
  travel(command: "back" | "redo" | "restart"): void {
    const { game } = this;
    if (!this.change(() => game[command]())) return;
    if (game.scene.isRealTime || command === "restart") this.jump();
    this.isPaused = game.scene.isRealTime && command !== "restart";
    if (command === "restart") this.greet();
  }

  /** Shows the game as it is now, with nothing left over from before. */
  jump(): void {
    this.waiting = [];
    this.endsAt = undefined;
    this.show.begin();
  }

  pass(milliseconds: number): void {
    const { show, game } = this;
    if (this.isPaused && game.status === "playing") return;
    const wasBehind = show.isBehind;
    show.pass(Math.min(milliseconds, LONGEST_FRAME), () => this.tick());
    if (wasBehind && !show.isBehind) this.listener.changed();
    if (show.hold) this.lastAction = undefined;
    if (game.status === "playing" || show.hold) this.endsAt = undefined;
    else this.endsAt ??= show.time + ENDING_DELAY;
    if (this.endsAt === undefined || show.time < this.endsAt) return;
    this.endsAt = Infinity;
    this.listener.ended();
  }

  close(): void {
    this.show.close();
    this.stopHearing();
  }

  private tick(): boolean {
    return this.change(() => this.step(this.waiting.shift()), false);
  }

  private step(line: string | undefined): boolean {
    const sound = line && this.soundOf(line.split(" ")[0]);
    if (sound) this.sounds.add(sound);
    return this.game.step(line);
  }

  private change(step: () => boolean, showsAtOnce = true): boolean {
    this.sounds.clear();
    try {
      if (!step()) return false;
    } catch (error) {
      this.isPaused = this.game.scene.isRealTime && !(error instanceof Refusal);
      this.listener.failed(error);
      return false;
    }
    if (showsAtOnce) this.show.catchUp();
    for (const sound of [...this.sounds, this.soundOf(this.game.status)]) if (sound) this.listener.sound(sound);
    this.listener.changed();
    return true;
  }

  private soundOf(name: string): SoundData | undefined {
    const { sounds = {} } = this.game.scene.data;
    const sound = Object.hasOwn(sounds, name) ? sounds[name] : undefined;
    return typeof sound === "object" && "pitches" in sound ? sound : undefined;
  }
}
