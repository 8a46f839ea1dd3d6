// A game is always at the end of its last tick, but what a player sees may be behind it. A show queues the changes that
// have not been shown yet, and `drawn` undoes them in the world while a front end draws.

import type { Game } from "../../game/game.ts";
import { START } from "../../scene/art/text.ts";
import type { TickInput } from "../../tree/tick/tick-input.ts";
import type { Recorder } from "../../tree/timeline/cue.ts";
import { withArguments } from "./anchors.ts";
import { type Animation, CUT } from "./animation.ts";
import { Animator } from "./animator.ts";
import { before, type Change, watchChanges } from "./changes.ts";
import { TickRecording } from "./recording.ts";
import { Segment, Segmenter } from "./segments.ts";
import { type Moment, noLaterThan, type Timeline, TimelineBuilder, undoTimeline } from "./timeline.ts";

/** In milliseconds. Ticks that arrive together start at least this far apart, even if nothing moves in them. */
const TURN_GAP = 300;
/** When more ticks wait than this, as when a program plays many at once, the earlier ones are skipped. */
const MOST_WAITING = 32;
/** So many ticks can be shown backwards. Undo jumps over earlier ones. */
const MOST_KEPT = 200;
const FIRST_INSTANT = 0.001;
/** How much quicker the steps of `briskly` are. */
const BRISK = 0.55;

export interface ShowOptions {
  /** Translates one of the scene's texts. */
  localize?(text: string): string;
  /** The name of one of the scene's `sounds` that is due. */
  onSound?(name: string): void;
  /** Whether the player wants reduced motion just now. */
  isCalm?(): boolean;
}

/** A game as the player sees it. Its clock is in milliseconds, and advances only in `pass`. */
export class Show {
  readonly animator = new Animator();
  /** Changes whenever the world that is shown does. */
  version = 0;
  /** The moments to come, in order, at their times on the show's clock. */
  private queue: Moment[] = [];
  /** When the last timeline ends, and when another may follow it. */
  private end = 0;
  private nextStart = 0;
  private waiting = 0;
  /** When the next tick of a real-time game is to be played. */
  private due = 0;
  private haste = 1;
  /** The part of an endless turn that is shown over and over. */
  private loop: Timeline | undefined;
  /** How many lines of the log show. */
  private lines = Infinity;
  /** The latest ticks, each with the hash that the game had before it. */
  private played: { hash: string; segments: readonly Segment[] }[] = [];
  /** The game as this show last saw it. */
  private seen: { hash: string; compactions: number; board: unknown };
  /** Set when the game is about to jump away from the end of the last timeline, as in a restart. */
  private changesSince: (() => Change[]) | undefined;
  private recording: TickRecording | undefined;
  private isDrawing = false;
  private readonly scheduler: TimelineBuilder;
  private readonly localize: (text: string) => string;
  private readonly stopHearing: () => void;
  private readonly recorder: Recorder = {
    begin: () => {
      this.follow();
      this.changesSince = undefined;
      this.lines = Math.min(this.lines, this.game.log.length);
      this.recording = new TickRecording(this.game.tree);
    },
    add: (cue) => this.recording?.add(cue),
    replace: (mark, cues) => this.recording?.replace(mark, cues),
    cancel: () => this.recording?.cancel(),
    end: (input) => this.record(input),
  };

  /** A game has one show at a time. `close` it when done. */
  constructor(
    readonly game: Game,
    private readonly options: ShowOptions = {},
  ) {
    this.localize = options.localize ?? String;
    this.scheduler = new TimelineBuilder(game.scene);
    this.seen = this.look();
    game.tree.watcher = this.recorder;
    this.stopHearing = game.on("*", ({ signal, source, args }) =>
      this.recording?.add({ type: "signal", signal, id: source.$entity, args }),
    );
  }

  get time(): number {
    return this.animator.time;
  }

  /** Whether a tick is still being shown that will come to an end. A real-time game's clock and all dialogs wait for it. */
  get isBusy(): boolean {
    return this.time < this.end && !this.loop;
  }

  /** Whether the board that is shown is that of an earlier point in a tick. */
  get isBehind(): boolean {
    return this.isBusy && this.queue.some(({ changes }) => changes.length > 0);
  }

  /** Whether rules repeat the last turn for ever. */
  get isEndless(): boolean {
    return this.loop !== undefined;
  }

  /** Whether the picture will change by itself. */
  get isMoving(): boolean {
    return this.queue.length > 0 || this.time < this.end || this.animator.isRunning;
  }

  /** The message of a hold. */
  get banner(): string | undefined {
    const { banner } = this.animator;
    return banner && withArguments(this.localize(banner.message), banner.args);
  }

  /**
   * Jumps to the game's present state, and drops all animations. With `isStarting`, it plays what `_ready` asked to
   * show, and the holds of a start, such as "Ready!".
   */
  cut(isStarting = false): void {
    this.drop();
    this.animator.stop();
    this.animator.keepFacings(() => false);
    this.seen = this.look();
    this.played = [];
    if (!isStarting) return;
    const segmenter = this.segmenter();
    segmenter.mention(START);
    // A game that goes on from the middle has only the holds of a start.
    if (this.game.tick > 0) segmenter.segments[0] = new Segment();
    const animations = segmenter.segments[0].animations.splice(0);
    if (this.game.tick === 0) segmenter.read(this.game.tree.openingCues);
    segmenter.finish();
    const { moments, duration } = this.scheduler.timelineOf(segmenter.segments, this.game.tick);
    // Play waits for holds, but not for a fade.
    const [first, ...later] = moments;
    const all = [...(first.animations ?? []), ...animations];
    // A fade or a tween waits for the clock, or it could hide a game that begins paused.
    const waits = ({ type }: Animation): boolean => type === "pose" && this.game.scene.isRealTime;
    if (all.some(waits)) later.unshift({ time: FIRST_INSTANT, changes: [], animations: all.filter(waits) });
    this.enqueue({ moments: [{ ...first, animations: all.filter((each) => !waits(each)) }, ...later], duration });
    this.nextStart = this.end;
  }

  /** Lets time pass. In a real-time game, it calls `tick` for each tick that is due, until that returns false. */
  pass(milliseconds: number, tick?: () => boolean): void {
    const { isRealTime, delta } = this.game.scene;
    const until = this.time + milliseconds;
    this.follow();
    while (isRealTime && tick) {
      // The clock stands while a beat or a hold is shown.
      this.due = Math.max(this.due, this.end);
      if (this.due > until || this.loop) break;
      this.passTo(this.due);
      if (!tick()) break;
      this.due += 1000 * delta;
    }
    this.passTo(until);
    this.due = Math.max(this.due, until);
  }

  private passTo(time: number): void {
    const { animator } = this;
    animator.time = Math.max(animator.time, time);
    this.showDue();
    while (this.loop && this.time >= this.end) {
      // After a long stall, whole rounds are left out.
      const { loop, end } = this;
      this.enqueue(loop, this.time - ((this.time - end) % loop.duration));
    }
    animator.prune(false);
  }

  /** Skips to the end of every tick that is still being shown. Animations that have begun continue. */
  hurry(): void {
    const { time, end } = this;
    this.nextStart = time;
    if (!this.isBusy) return;
    this.queue = this.queue.map((moment) => ({ ...moment, time: Math.max(time, moment.time - (end - time)) }));
    this.end = time;
    this.showDue();
    this.animator.dropBanner();
  }

  /** The ticks that `play` plays are shown as one quick movement. */
  briskly<T>(play: () => T): T {
    this.haste = BRISK;
    try {
      return play();
    } finally {
      this.haste = 1;
    }
  }

  /** Runs `draw` on the world as the player should see it now. It must not change the game. */
  drawn<T>(draw: () => T): T {
    if (this.isDrawing) return draw();
    this.follow();
    const { queue } = this;
    const { lines } = this.game.tree.log;
    const hidden = queue.length > 0 ? lines.splice(this.lines) : [];
    this.isDrawing = true;
    try {
      return before(queue, draw);
    } finally {
      this.isDrawing = false;
      for (const line of hidden) lines.push(line);
    }
  }

  /** Catches up with what has happened to the game besides ticks: an undo, a restart or a load. */
  follow(): void {
    if (this.isDrawing) return;
    const { seen: before, changesSince } = this;
    const now = this.look();
    this.seen = now;
    if (now.hash === before.hash && now.compactions === before.compactions) return;
    this.changesSince = undefined;
    if (now.compactions !== before.compactions || now.board !== before.board) {
      // The ids or the board's size have changed, so earlier changes can no longer be applied or undone.
      this.drop();
      this.played = [];
      this.animator.keepFacings((serial) => this.game.tree.world.entityOf(serial) !== 0);
      if (now.hash !== before.hash) this.cut();
    } else if (changesSince) {
      this.played = [];
      this.queue = noLaterThan(this.end, this.queue);
      this.enqueue({ moments: [{ time: 0, changes: changesSince(), animations: [CUT] }], duration: 0 }, this.end);
    } else this.goBack(now.hash);
  }

  close(): void {
    const { tree } = this.game;
    if (tree.watcher === this.recorder) tree.watcher = null;
    this.stopHearing();
  }

  private look(): Show["seen"] {
    const { serialMap, grid } = this.game.tree.world;
    return { hash: this.game.hash, compactions: serialMap.changes, board: grid.first };
  }

  private segmenter(): Segmenter {
    return new Segmenter(this.game.scene, this.game.tree, this.localize);
  }

  /** Turns the tick that is ending into a timeline. */
  private record({ events }: TickInput): void {
    const { tree, scene, tick } = this.game;
    const { recording, seen } = this;
    if (!recording) return;
    this.recording = undefined;
    this.seen = this.look();
    const segmenter = this.segmenter();
    for (const { action, args, isBuiltin } of events)
      segmenter.mention(isBuiltin && action === "press" ? args[0] : action);
    segmenter.read(recording.finish());
    if (tree.status !== "playing") {
      if (!scene.isRealTime) segmenter.rest();
      segmenter.mention(tree.status);
    }
    segmenter.finish();
    const { segments } = segmenter;
    if (recording.hasBeats && tree.restartTick === tick) this.changesSince = watchChanges(tree.world);
    if (!scene.isRealTime) this.played.push({ hash: seen.hash, segments });
    if (this.played.length > MOST_KEPT) this.played.shift();

    this.waiting = this.isBusy || this.time < this.nextStart ? this.waiting + 1 : 0;
    if (this.haste === 1 && this.waiting > MOST_WAITING) this.hurry();
    this.animator.prune(true);
    const start = Math.max(this.time, this.end, scene.isRealTime ? 0 : this.nextStart);
    const timeline = this.scheduler.timelineOf(segments, tick, this.haste);
    this.enqueue(timeline, start);
    this.nextStart = start + (this.haste === 1 ? TURN_GAP : 0);
    const { loopStart } = timeline;
    if (loopStart !== undefined) {
      const moments = timeline.moments.filter(({ time }) => time >= loopStart && time < timeline.duration);
      this.loop = {
        moments: moments.map(({ time, changes, animations }) => ({ time: time - loopStart, changes, animations })),
        duration: timeline.duration - loopStart,
      };
    }
  }

  /** Shows backwards the ticks since the game had this hash, if it has them. */
  private goBack(hash: string): void {
    const index = this.played.findLastIndex((tick) => tick.hash === hash);
    const undone = this.played.splice(Math.max(0, index));
    this.drop();
    this.animator.stop();
    if (index >= 0) this.enqueue(undoTimeline(undone.flatMap(({ segments }) => segments)));
  }

  /** Drops everything that is still queued. */
  private drop(): void {
    this.queue = [];
    this.end = this.nextStart = this.time;
    this.due = Math.min(this.due, this.time + 1000 * this.game.scene.delta);
    this.loop = this.changesSince = undefined;
    this.lines = Infinity;
    this.version++;
  }

  private enqueue({ moments, duration }: Timeline, start = this.time): void {
    for (const moment of moments) this.queue.push({ ...moment, time: start + moment.time });
    this.queue.sort((a, b) => a.time - b.time);
    this.end = start + duration;
    this.showDue();
  }

  private showDue(): void {
    const { queue, animator } = this;
    animator.isCalm = this.options.isCalm?.() ?? false;
    const count = queue.findIndex(({ time }) => time > this.time);
    const sounds = new Set<string>();
    for (const moment of queue.splice(0, count < 0 ? queue.length : count)) {
      if (moment.changes.length > 0 || (moment.lines ?? this.lines) !== this.lines) this.version++;
      this.lines = moment.lines ?? this.lines;
      for (const animation of moment.animations ?? []) animator.start(animation, moment.time);
      for (const sound of moment.sounds ?? []) sounds.add(sound);
    }
    for (const sound of sounds) this.options.onSound?.(sound);
  }
}
