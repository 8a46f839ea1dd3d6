import type { Game } from "../../game/game.ts";
import { searchIn } from "../../platform/browser/hints.ts";
import { openSave } from "../../platform/browser/open-save.ts";
import { Speaker } from "../../platform/browser/speaker.ts";
import { CALENDAR } from "../../platform/calendar.ts";
import { Play, type PlayEvent } from "../../play/play.ts";
import { browserStore } from "../../play/records/browser-store.ts";
import type { GameSource } from "../../play/source.ts";
import { musicOf, soundOf } from "../../scene/art/sound.ts";
import { type Language, languageOf } from "../../view/language.ts";
import { el, fill } from "./dom.ts";
import { Gamepads } from "./input/gamepads.ts";
import { pressKey } from "./input/keyboard.ts";
import { MenuView } from "./menus/menu-view.ts";
import type { Overlay } from "./screen/board-view.ts";
import { PlayScreen } from "./screen/play-screen.ts";
import { momentOf, Sounds } from "./sounds.ts";
import { setColours, styleSheet } from "./styles.ts";
import { pageWord } from "./words.ts";

export interface PlayerOptions {
  /** Starts in this game, not in the menu. */
  readonly game?: Game;
  /** Makes the player take the whole page's keys. Otherwise it takes keys only while it has the focus. */
  readonly keysFrom?: Document;
  /** The default is the browser's. */
  readonly language?: Language;
  /** False keeps progress, saves and scores out of the browser's storage. */
  readonly remember?: boolean;
  /** Starts a worker that calls `answerHints`. Without it there are no hints. */
  hintWorker?(): Worker | Promise<Worker>;
  /** The address at which others can play a run from its seed. */
  linkTo?(seed: number, level: number): string;
  /** After each tick, undo, pause, menu and change of game. */
  onChange?(game: Game | undefined): void;
  /** Takes the errors of scripts, which the player would otherwise show itself. */
  onError?(error: unknown): void;
  readonly overlay?: Overlay;
}

/** A game in a page. It draws a Play, which makes every decision, and passes the browser's events on to it. */
export class Player {
  readonly play: Play;
  private readonly host = el("div");
  private readonly stage = el("div", "stage");
  private readonly root = el("div", { className: "player", tabIndex: 0 }, this.stage);
  private readonly menus: MenuView;
  private readonly speaker: Speaker;
  private readonly lifetime = new AbortController();
  private screen: PlayScreen | undefined;
  private sounds: Sounds | undefined;

  constructor(
    element: HTMLElement,
    source: GameSource,
    private readonly options: PlayerOptions = {},
  ) {
    const play: Play = new Play({
      source,
      language: options.language ?? languageOf(navigator.language),
      calendar: CALENDAR,
      store: options.remember === false ? undefined : browserStore(() => localStorage, source, CALENDAR),
      openSave: (text) => openSave(play.source ?? source, text),
      hint: options.hintWorker && searchIn(options.hintWorker),
      hasSound: true,
      onError: options.onError,
      on: (event) => this.follow(event),
    });
    this.play = play;
    this.menus = new MenuView(play);
    this.speaker = new Speaker(() => play.notify(pageWord(play, "undecodable"), "bad"));
    this.root.lang = play.language;
    this.root.append(this.menus.element);
    const shadow = this.host.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [styleSheet()];
    shadow.append(this.root);
    element.append(this.host);
    this.listen();
    this.load(source, options.game);
  }

  get game(): Game | undefined {
    return this.play.session?.game;
  }

  get paused(): boolean {
    return this.play.session?.isPaused ?? false;
  }

  /** Takes another game, or the same one after a change to its files. */
  load(source: GameSource, game?: Game): void {
    this.play.source = source;
    if (game) this.play.begin(game);
    else this.play.home();
  }

  /** Shows the game anew, after somebody else has moved through its history. */
  refresh(): void {
    this.play.session?.jump();
    this.play.show();
  }

  pause(): void {
    this.play.session?.pause();
  }

  resume(): void {
    if (this.play.session) this.play.resume();
  }

  focus(): void {
    (this.menus.firstControl ?? this.root).focus({ preventScroll: true });
  }

  remove(): void {
    if (this.lifetime.signal.aborted) return;
    this.lifetime.abort();
    this.play.close();
    this.showSession();
    this.speaker.close();
    this.host.remove();
  }

  /** A page that lends the player its keys keeps them while the user types there. */
  private get hasKeys(): boolean {
    const focused = this.options.keysFrom?.activeElement;
    return focused ? !focused.matches("input, textarea, select") : this.root.matches(":focus-within");
  }

  private follow(event: PlayEvent): void {
    const { play, menus } = this;
    if (this.lifetime.signal.aborted) return;
    const isNew = this.screen?.session !== play.session || menus.menu !== play.menu;
    // What has the focus is about to go, and the focus would leave the player with it.
    const takesFocus = isNew && this.hasKeys;
    if (takesFocus) this.root.focus({ preventScroll: true });
    if (this.screen?.session !== play.session) this.showSession();
    if (isNew) setColours(this.root, this.game?.scene.data ?? play.source?.data ?? {});
    this.screen?.follow(event);
    this.sounds?.follow(event);
    if (event.type !== "changed") return;
    this.stage.inert = play.menu !== undefined;
    if (menus.menu !== play.menu) this.playMoment(momentOf(menus.menu, play.menu));
    menus.update();
    if (takesFocus) this.focus();
    this.options.onChange?.(this.game);
  }

  private showSession(): void {
    const { play } = this;
    const { session } = play;
    this.screen?.close();
    this.sounds?.close();
    this.screen = session && new PlayScreen(play, session, this.options);
    this.sounds = session && new Sounds(session.game, (sound) => play.isMuted || this.speaker.play(sound));
    fill(this.stage, this.screen?.element);
  }

  private listen(): void {
    const { play, root, host, menus } = this;
    const { keysFrom } = this.options;
    const { signal } = this.lifetime;
    const on = <Heard extends Event>(target: EventTarget, type: string, listener: (event: Heard) => unknown): void =>
      target.addEventListener(type, listener as EventListener, { signal });
    on(keysFrom ?? host, "keydown", (event: KeyboardEvent) => {
      // Any other control of the page keeps its own keys.
      if ((event.target as Element).contains(host) && pressKey(play, menus, event)) event.preventDefault();
    });
    on(window, "keyup", (event: KeyboardEvent) => play.keyUp(event));
    on(window, "blur", () => play.blur());
    on(window, "pagehide", () => play.blur());
    on(document, "visibilitychange", () => document.hidden && play.blur());
    if (!keysFrom) on(host, "focusout", () => play.blur());
    // A clicked button would keep the focus, and with it the space bar.
    on(this.stage, "click", ({ detail, target }: MouseEvent) => {
      if (detail > 0 && !play.menu && !(target as Element).closest(".commands")) root.focus({ preventScroll: true });
    });
    // The game has taken this touch. The click that follows it would land on any dialog that it has opened.
    on(this.stage, "touchend", (event) => {
      if (event.cancelable && (event.target as Element).closest(".cross, .actions, .boards")) event.preventDefault();
    });
    const gamepads = new Gamepads(play, menus);
    let last: number | undefined;
    const frame = (now: number): void => {
      if (signal.aborted) return;
      requestAnimationFrame(frame);
      if (this.hasKeys) gamepads.poll();
      play.pass(now - (last ?? now));
      last = now;
      this.screen?.draw();
      this.playMusic();
    };
    requestAnimationFrame(frame);
    on(document, "visibilitychange", () => this.playMusic());
  }

  private playMoment(name: string): void {
    const { source, isMuted } = this.play;
    const scene = source?.data.sounds?.[name] && (this.game?.scene ?? source.scene(1));
    if (scene && !isMuted) this.speaker.play(soundOf(scene, name));
  }

  private playMusic(): void {
    const scene = this.game?.scene;
    this.speaker.loop(scene && this.hasKeys && !this.play.isMuted && !document.hidden ? musicOf(scene) : undefined);
  }
}
