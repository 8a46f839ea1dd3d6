import { messageOf, placed, Refusal } from "../../base/errors.ts";
import { capitalized } from "../../base/wording.ts";
import { Game } from "../../game/game.ts";
import type { GameSource } from "../../platform/browser/packed-game.ts";
import type { Scene } from "../../scene/scene.ts";
import type { Overlay } from "./board-view.ts";
import { Dialogs } from "./dialogs.ts";
import { el, fill } from "./dom.ts";
import { endMenu } from "./end-menu.ts";
import { Hints } from "./hints.ts";
import { pressKey } from "./keyboard.ts";
import type { Command } from "./keys.ts";
import { Memory } from "./memory.ts";
import { mainMenu, pauseMenu, tellStory } from "./menus.ts";
import { isLevelOf, openSave } from "./open-save.ts";
import { PlayScreen } from "./play-screen.ts";
import { keptSave, savesMenu } from "./saves-menu.ts";
import { Session } from "./session.ts";
import { Speaker } from "./sound.ts";
import { STYLES } from "./styles.ts";

export interface PlayerOptions {
  /** Starts in this game, not in the menu. */
  readonly game?: Game;
  /** A worker that runs dist/player-hints.js. Without it there are no hints. */
  hintWorker?(): Worker;
  /** False keeps progress, saves and scores out of the browser's storage. */
  readonly remember?: boolean;
  /** After each tick, undo and change of game. */
  onChange?(game: Game): void;
  /** Takes the errors of scripts, which the player would otherwise show itself. */
  onError?(error: unknown): void;
  readonly overlay?: Overlay;
  readonly keysFrom?: Document;
}

/** A game in a page: its menus, and the level being played. It fills its element, which needs a height. */
export class Player {
  readonly dialogs: Dialogs;
  readonly memory: Memory;
  private readonly host = el("div");
  private readonly stage = el("div", "stage");
  private readonly speaker = new Speaker();
  private readonly hints: Hints | undefined;
  private readonly lifetime = new AbortController();
  private session: Session | undefined;
  private screen: PlayScreen | undefined;

  constructor(
    element: HTMLElement,
    public source: GameSource,
    private readonly options: PlayerOptions = {},
  ) {
    this.dialogs = new Dialogs(this.stage);
    const key = options.remember === false ? undefined : `${source.name}/${source.title}`;
    this.memory = new Memory(key, (message) => this.dialogs.tell(message));
    this.speaker.isMuted = this.memory.isMuted;
    this.hints = options.hintWorker && new Hints(options.hintWorker);
    const root = el("div", "player", this.stage, this.dialogs.layer, this.dialogs.toast);
    this.host.attachShadow({ mode: "open" }).append(el("style", {}, ...STYLES), root);
    element.append(this.host);
    this.listen();
    this.load(source, options.game);
  }

  get game(): Game | undefined {
    return this.session?.game;
  }

  get paused(): boolean {
    return this.session?.isPaused ?? false;
  }

  /** Takes another game, or the same one after a change to its files. */
  load(source: GameSource, game?: Game): void {
    this.source = source;
    if (game) this.play(game);
    else this.leave();
  }

  /** A real-time game that is under way waits for a key. */
  play(game: Game, { paused = game.tick > 0 } = {}): void {
    const session: Session = new Session(game, {
      changed: () => this.changed(game),
      sound: (sound) => this.speaker.play(sound),
      failed: (error) => this.fail(error),
      ended: () => this.end(game),
    });
    const { title, levels } = this.source;
    const place = levels.length > 1 && this.isOwn(game) && `${game.scene.origin.level} of ${levels.length}`;
    const screen = new PlayScreen(session, {
      heading: [title !== game.title && title, place].filter(Boolean).join(" · "),
      commands: this.commandsFor(game.scene),
      overlay: this.options.overlay,
      run: (command) => this.run(command),
    });
    this.put(session, screen);
    session.isPaused = paused && game.scene.isRealTime;
    session.greet();
    this.changed(game);
  }

  /** Starts a level, after what the game has to say first. */
  begin(level: number | Game): void {
    const game = this.attempt(() => (typeof level === "number" ? new Game(this.source.scene(level)) : level));
    if (game) tellStory(this, this.source.levels[game.scene.origin.level - 1]?.messages ?? [], () => this.play(game));
  }

  openSave(text: string, file?: string): void {
    try {
      const { game, notice } = openSave(this.source, text);
      this.play(game);
      if (notice) this.dialogs.tell(`${capitalized(notice)}.`);
    } catch (error) {
      this.dialogs.tell((placed(error, { file }) as Error).message);
    }
  }

  leave(): void {
    this.keepUnfinished();
    this.put();
    this.attempt(() => mainMenu(this));
  }

  /** Shows the game anew, after somebody else has moved through its history. */
  refresh(): void {
    this.session?.jump();
    this.hints?.cancel();
    this.screen?.changed();
    this.dialogs.close();
  }

  pause(): void {
    if (this.session) this.session.isPaused = this.session.game.scene.isRealTime;
  }

  resume(): void {
    if (!this.session) return;
    this.dialogs.close();
    this.session.isPaused = false;
    this.screen?.changed();
  }

  destroy(): void {
    this.remove();
  }

  remove(): void {
    this.keepUnfinished();
    this.put();
    this.lifetime.abort();
    this.speaker.close();
    this.host.remove();
  }

  commandsFor({ isRealTime, height }: Scene): Command[] {
    if (isRealTime) return ["pause", "undo", "restart", "mute"];
    return ["undo", "redo", "restart", ...(this.hints && height > 0 ? (["hint"] as const) : []), "mute"];
  }

  run(command: Command): void {
    const { session } = this;
    if (command === "mute") this.memory.isMuted = this.speaker.isMuted = !this.speaker.isMuted;
    if (!session || command === "mute") return;
    this.dialogs.close();
    if (command === "menu" || command === "saves") this.pause();
    if (command === "menu") (session.game.status === "playing" ? pauseMenu : endMenu)(this, session.game);
    else if (command === "saves") savesMenu(this, () => this.resume());
    else if (command === "pause") this[session.isPaused ? "resume" : "pause"]();
    else if (command === "hint") this.askHint(session.game);
    else session.travel(command === "undo" ? "back" : command);
  }

  /** Runs something in which a game's script may throw. */
  attempt<T>(action: () => T): T | undefined {
    try {
      return action();
    } catch (error) {
      this.fail(error);
      return undefined;
    }
  }

  private put(session?: Session, screen?: PlayScreen): void {
    this.hints?.cancel();
    this.session?.close();
    this.screen?.close();
    [this.session, this.screen] = [session, screen];
    this.dialogs.close();
    fill(this.stage, screen?.element);
  }

  private changed(game: Game): void {
    this.hints?.cancel();
    this.screen?.changed();
    this.options.onChange?.(game);
  }

  private fail(error: unknown): void {
    const message = messageOf(error);
    if (error instanceof Refusal) this.screen?.say(capitalized(message));
    else if (this.options.onError) this.options.onError(error);
    else this.dialogs.tell(message);
  }

  private isOwn({ scene }: Game): boolean {
    return this.attempt(() => isLevelOf(this.source, scene.data, scene.origin.level)) ?? false;
  }

  private end(game: Game): void {
    if (game.status === "won" && this.isOwn(game)) this.memory.markSolved(game.scene.origin.level);
    this.memory.unfinished = undefined;
    endMenu(this, game);
  }

  private askHint(game: Game): void {
    if (!this.hints || game.scene.isRealTime || game.status === "won") return;
    this.screen?.say("Thinking…");
    this.attempt(() => this.hints?.ask(game, this.source.scripts, (hint) => this.screen?.showHint(hint)));
  }

  private keepUnfinished(): void {
    const { game } = this;
    if (game?.status !== "playing") return;
    if (game.history.position > 0 || Object.keys(game.start.carried).length > 0)
      this.memory.unfinished = keptSave(game, "");
  }

  private listen(): void {
    const { signal } = this.lifetime;
    const stepAway = (): void => {
      this.pause();
      this.keepUnfinished();
    };
    document.addEventListener("visibilitychange", () => document.hidden && stepAway(), { signal });
    window.addEventListener("pagehide", stepAway, { signal });
    const press = (event: KeyboardEvent): void => {
      const isOurs = event.target === this.host || (event.target as Element).contains(this.host);
      if (isOurs && pressKey(this, this.session, event)) event.preventDefault();
    };
    document.addEventListener("keydown", press, { signal });
    let last: number | undefined;
    const frame = (now: number): void => {
      if (signal.aborted) return;
      requestAnimationFrame(frame);
      this.session?.pass(now - (last ?? now));
      this.screen?.draw(this.speaker.isMuted);
      last = now;
    };
    requestAnimationFrame(frame);
  }
}
