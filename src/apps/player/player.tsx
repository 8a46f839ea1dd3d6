import { createRef, render } from "preact";
import type { Game } from "../../game/game.ts";
import { searchIn } from "../../platform/browser/hints.ts";
import { openSave } from "../../platform/browser/open-save.ts";
import { CALENDAR } from "../../platform/calendar.ts";
import { Play } from "../../play/play.ts";
import { browserStore } from "../../play/records/browser-store.ts";
import type { Seating } from "../../play/seating.ts";
import type { GameSource } from "../../play/source.ts";
import { type Language, languageOf } from "../../view/language.ts";
import { Gamepads } from "./input/gamepads.ts";
import { isForBoard, isForPage, pressKey } from "./input/keyboard.ts";
import { MenuBox } from "./menus/menu-box.tsx";
import { firstControl } from "./menus/menu-keys.ts";
import { Board } from "./screen/board.tsx";
import type { BoardView, Overlay } from "./screen/board-view.ts";
import { PlayScreen } from "./screen/play-screen.tsx";
import { Sounds } from "./sounds.ts";
import { setColours, styleSheet } from "./styles.ts";

export interface PlayerOptions {
  /** Starts in this game, not in the menu. */
  readonly game?: Game;
  /** Makes the player take the whole page's keys. Otherwise it takes keys only while it has the focus. */
  readonly keysFrom?: Document;
  /** The default is the browser's. */
  readonly language?: Language;
  /** False keeps progress, saves and scores out of the browser's storage. */
  readonly remember?: boolean;
  /** A tool looks at the game while it is paused, so the board then stays uncovered, and clicks on it are not input. */
  readonly isInspected?: boolean;
  /** Shows the board and nothing else, not even menus. The page then shows them, from `playerView`. */
  readonly boardOnly?: boolean;
  /** Who plays which side. Without it, the player is asked. */
  readonly seating?: Seating;
  /** Starts a worker that calls `answerHints`. Without it there are no hints, and no computer opponent. */
  hintWorker?(): Worker | Promise<Worker>;
  /** The address at which others can play a run from its seed. */
  linkTo?(seed: number, level: number): string;
  /** After each tick, undo, pause, menu and change of game, and after any other input. */
  onChange?(game: Game | undefined, play: Play): void;
  /** In each frame in which anything on the screen may have changed. */
  onRender?(play: Play): void;
  /** Takes the errors of scripts, which the player would otherwise show itself. */
  onError?(error: unknown): void;
  readonly overlay?: Overlay;
}

/** A game in a page. It draws a Play, which makes every decision, and passes the browser's events on to it. */
export class Player {
  readonly play: Play;
  private readonly host = document.createElement("div");
  private readonly root = document.createElement("div");
  private readonly board = createRef<BoardView>();
  private readonly sounds: Sounds;
  private readonly lifetime = new AbortController();
  private rendered: Partial<Pick<Play, "session" | "menu">> = {};
  /** Whether the next frame must render. */
  private isStale = false;

  constructor(
    element: HTMLElement,
    source: GameSource,
    private readonly options: PlayerOptions = {},
  ) {
    const place = `${location.pathname.replace(/index\.html$/, "")}#${element.id}`;
    const calm = matchMedia("(prefers-reduced-motion: reduce)");
    const play: Play = new Play({
      source,
      language: options.language ?? languageOf(navigator.language),
      calendar: CALENDAR,
      now: () => performance.now(),
      store: options.remember === false ? undefined : browserStore(() => localStorage, source, CALENDAR, place),
      openSave: (text) => openSave(play.source ?? source, text),
      hint: options.hintWorker && searchIn(options.hintWorker),
      hasSound: true,
      hasForms: !options.boardOnly,
      prefersCalm: () => calm.matches,
      onError: options.onError,
    });
    this.play = play;
    play.seating = options.seating;
    play.isSeatingGiven = options.seating !== undefined;
    this.sounds = new Sounds(play);
    Object.assign(this.root, {
      className: options.boardOnly ? "player bare" : "player",
      tabIndex: 0,
      lang: play.language,
    });
    const shadow = this.host.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [styleSheet()];
    shadow.append(this.root);
    element.append(this.host);
    play.events.on("cut", () => this.update());
    play.events.on("changed", () => {
      this.update();
      options.onChange?.(this.game, play);
    });
    this.listen();
    this.runFrames();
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
    const { session } = this.play;
    this.play.attempt(() => {
      session?.jump();
      // A move of the computer's would drop the rest of that history.
      if (session?.can("redo") && session.opponent.isToMove) session.opponent.isStalled = true;
      this.play.show();
    });
  }

  pause(): void {
    this.play.pause();
  }

  resume(): void {
    if (this.play.session) this.play.resume();
  }

  focus(): void {
    (firstControl(this.root) ?? this.root).focus({ preventScroll: true });
  }

  remove(): void {
    if (this.lifetime.signal.aborted) return;
    this.lifetime.abort();
    this.play.events.all.clear();
    this.play.close();
    this.sounds.close();
    render(null, this.root);
    this.host.remove();
  }

  /** A page that gives the player all its keys still keeps those typed into its own controls. */
  private get hasKeys(): boolean {
    const focused = this.options.keysFrom?.activeElement;
    return focused ? !focused.matches("input, textarea, select") : this.root.matches(":focus-within");
  }

  /** A new screen is rendered at once, so that it gets the next key. Any other change waits for the next frame. */
  private update(): void {
    const { session, menu, source } = this.play;
    this.isStale = true;
    if (session === this.rendered.session && menu === this.rendered.menu) return;
    this.rendered = { session, menu };
    const { hasKeys } = this;
    // The focused control is about to be removed, and the focus would leave the player with it.
    if (hasKeys) this.root.focus({ preventScroll: true });
    setColours(this.root, (session?.game.scene ?? source)?.data ?? {});
    this.render();
    this.isStale = true;
    if (hasKeys) this.focus();
  }

  private render(): void {
    const { session, menu } = this.play;
    // While time passes, the timeline changes the screen without an event.
    this.isStale = !menu && session?.isPaused === false && session.isMoving;
    if (session) session.drawn(() => this.renderNow());
    else this.renderNow();
  }

  private renderNow(): void {
    const { play, options, board } = this;
    const { session, menu } = play;
    const Screen = options.boardOnly ? Board : PlayScreen;
    render(
      <>
        {session && (
          <Screen
            key={session}
            play={play}
            session={session}
            options={options}
            view={board}
            hasKeys={() => this.hasKeys}
          />
        )}
        {menu && !options.boardOnly && (
          <div key={menu} class={menu.showsBoard ? "layer docked" : "layer"}>
            <MenuBox play={play} menu={menu} />
          </div>
        )}
      </>,
      this.root,
    );
  }

  private listen(): void {
    const { play, root, host } = this;
    const { keysFrom } = this.options;
    const { signal } = this.lifetime;
    const { filter } = play.input;
    const on = <E extends Event>(
      target: EventTarget,
      type: string,
      listener: (event: E) => void,
      capture = false,
    ): void => target.addEventListener(type, listener as EventListener, { signal, capture });
    const swallow = (event: Event): void => {
      event.preventDefault();
      event.stopPropagation();
    };
    const onKey = (event: KeyboardEvent): void => {
      if (this.options.boardOnly && !isForBoard(play, event)) return;
      if (!isForPage(event, host) && pressKey(play, root, event)) event.preventDefault();
    };
    const onClick = (event: MouseEvent): void => {
      // A click without a pointer comes from a key, which has been through the filter.
      if (event.detail === 0) return;
      if (filter.isPointerStale) swallow(event);
      filter.endPointer();
    };
    on(keysFrom ?? host, "keydown", onKey, true);
    on(window, "keyup", (event: KeyboardEvent) => play.input.keyUp(event));
    on(
      root,
      "pointerdown",
      (event: PointerEvent) => play.input.accepts({ x: event.x, y: event.y }) || swallow(event),
      true,
    );
    on(root, "mousedown", (event) => filter.isPointerStale && swallow(event), true);
    on(root, "click", onClick, true);
    // A touch does not move the focus, and a clicked button would keep it, and with it the space bar.
    on(root, "pointerup", ({ target }) => {
      if (!play.menu && !(target as Element).closest(".commands")) root.focus({ preventScroll: true });
    });
    on(window, "blur", () => play.blur());
    on(window, "pagehide", () => play.blur());
    on(document, "visibilitychange", () => {
      if (!document.hidden) return;
      play.blur();
      this.sounds.playMusic(false);
    });
    if (!keysFrom) on(host, "focusout", () => play.blur());
  }

  private runFrames(): void {
    const gamepads = new Gamepads(this.play, this.root);
    let last: number | undefined;
    const frame = (now: number): void => {
      if (this.lifetime.signal.aborted) return;
      requestAnimationFrame(frame);
      if (this.hasKeys) gamepads.poll();
      this.play.pass(now - (last ?? now));
      last = now;
      if (this.isStale) {
        this.render();
        this.options.onRender?.(this.play);
      }
      this.board.current?.draw();
      this.sounds.playMusic(this.hasKeys && !document.hidden);
    };
    requestAnimationFrame(frame);
  }
}
