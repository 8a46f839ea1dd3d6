import { capitalized } from "../base/wording.ts";
import { Game } from "../game/game.ts";
import { shownValue } from "../view/pixel/figures.ts";
import type { Item } from "./menu.ts";
import { newGame, randomItem, startGame } from "./menus/levels.ts";
import { ask, tell } from "./menus/messages.ts";
import { enterScore } from "./menus/scores.ts";
import type { Play } from "./play.ts";
import { carriesScore, goesStraightOn, hasOneLife, seedFor, startsAfresh } from "./runs.ts";
import type { Session } from "./session/session.ts";
import { isRandom, levelOf } from "./source.ts";

/** In milliseconds: time to see the last move. */
const ENDING_DELAY = 900;

type Step = (then: () => void) => void;

/** The end of a level. All that it means is recorded the moment that it comes, and shown a little later. */
export class Ending {
  /** The hashes of the ends that have had their score. A game that was over when it was opened has had its own. */
  private readonly scored = new Set<string>();
  /** The end that has been recorded, while the game stays there. */
  private end: { hash: string; next: Game | undefined; askName: Step | undefined; wait: number } | undefined;
  /** Where the next level of a run is kept. */
  private nextSlot: string | undefined;

  constructor(
    private readonly play: Play,
    private readonly session: Session,
  ) {
    if (session.isOver) this.scored.add(session.game.hash);
  }

  check(): void {
    const { session, play } = this;
    if (this.end && this.end.hash !== session.game.hash) {
      this.end = undefined;
      if (play.menu?.kind === "end") play.show();
    }
    if (session.isOver && !this.end) this.record();
  }

  pass(milliseconds: number): void {
    const { end } = this;
    if (!end || this.session.hold) return;
    end.wait -= milliseconds;
    if (end.wait <= 0) this.play.attempt(() => this.show());
  }

  /** Asks for the score's name, tells the story, and leads on. */
  show(): void {
    const { play, session, end } = this;
    if (!end) return;
    const { source, game } = session;
    const { next, askName = (then) => then() } = end;
    const isFirst = end.wait !== Infinity;
    [end.askName, end.wait] = [undefined, Infinity];
    const isLast = game.status === "won" && !next && session.level !== undefined;
    const closing = isFirst && isLast && source ? source.closingMessages.map((text) => play.say(source, text)) : [];
    tell(play, session.title, closing, () =>
      askName(() => (next && goesStraightOn(game.scene.data, source) ? this.goOn(next) : this.offer(next, isLast))),
    );
  }

  private record(): void {
    const { play, session } = this;
    const { game, source, level } = session;
    const { data, origin } = game.scene;
    const isWon = game.status === "won";
    const end: Ending["end"] = { hash: game.hash, next: undefined, askName: undefined, wait: ENDING_DELAY };
    this.end = end;
    if (isWon && source && level) play.progress.note(source, [level]);
    const next = isWon && !isRandom(origin) ? play.attempt(() => game.nextLevel()) : undefined;
    end.next = next;
    if (!this.scored.has(game.hash) && !(next && carriesScore(data))) end.askName = enterScore(play, session);
    this.scored.add(game.hash);
    const carries = next && (Object.keys(next.start.carried).length > 0 || data.endless);
    const nextLevel = carries && source && levelOf(source, next.scene.data, next.scene.origin.level);
    if (nextLevel && !startsAfresh(data)) play.progress.note(source, [], [[nextLevel, next.start.carried]]);
    try {
      if (carries) this.nextSlot = play.saves.keep(next, session.isAssisted, this.nextSlot);
      // If the next level is broken, the run waits where it was last kept.
      if (next || !isWon || level === source?.levels.length || !level) play.saves.remove(session.slot);
      session.slot = undefined;
    } catch (error) {
      play.warn(play.words.notSaved((error as Error).message));
    }
  }

  private goOn(next: Game): void {
    const { play, session } = this;
    startGame(play, next, { slot: this.nextSlot, isAssisted: session.isAssisted && carriesScore(next.scene.data) });
  }

  private offer(next: Game | undefined, isLast: boolean): void {
    const { play, session } = this;
    const { words } = play;
    const { game, source, level = 0 } = session;
    const isWon = game.status === "won";
    const again = tryAgain(play, session);
    const another = isWon && source && isRandom(game.scene.origin) && randomItem(play, source, words.anotherRandom);
    const onward: Item | undefined = next && {
      key: "n",
      label: words.nextLevel(play.titleOf({ ...next.scene.origin, scene: next.scene.data })),
      preview: () => next,
      run: () =>
        startGame(
          play,
          session.score === undefined ? next : new Game(next.scene, { seed: seedFor(next.scene, source) }),
        ),
    };
    const first = { ...(onward || another || again), key: "n" };
    const title = isWon ? words.won : words.gameOver;
    const text = isLast && level > 1 ? [words.wonAll] : [];
    if (play.options.mainMenu) {
      if (isWon) play.notify([title, ...text].join(" "), "good");
      play.home(isWon && !onward && !another && session.score === undefined ? undefined : first);
      return;
    }
    const undo = { key: "z", label: capitalized(words.commands.undo), run: () => play.run("undo") };
    const home = { key: "q", label: words.mainMenu, run: () => play.home() };
    const items = [
      first,
      ...(onward || another ? [again] : []),
      ...(!isWon && session.can("undo") ? [undo] : []),
      home,
    ];
    const rows = Object.entries(game.state).map(([name, value]) => [capitalized(session.say(name)), shownValue(value)]);
    if (session.seed !== undefined) rows.push([words.seed, String(session.seed)]);
    const selected = isWon && isLast ? home : first;
    play.show({ kind: "end", title, text, tables: [{ rows }], items, selected, back: () => play.show() });
  }
}

/** The same level anew, or a new run where there is one life. A score that has been counted is not carried into it. */
function tryAgain(play: Play, { game, source, title, score }: Session): Item {
  const { scene, start } = game;
  const run = (): void => {
    if (source && hasOneLife(scene.data)) startGame(play, newGame(play, source, 1));
    else {
      const carried = score !== undefined && carriesScore(scene.data) ? {} : start.carried;
      play.begin(new Game(scene, { seed: seedFor(scene, source) ?? start.seed, carried }));
    }
  };
  const name = source && hasOneLife(scene.data) ? play.say(source, source.title) : title;
  return { key: "r", label: play.words.tryAgain(name), run };
}

/** Ends the game with the score that it has. What was kept of it goes only if the player says so. */
export function giveUp(play: Play, session: Session): void {
  const { words } = play;
  const end = (): void => {
    const askName = enterScore(play, session) ?? ((then) => then());
    play.drop();
    askName(() => {
      play.notify(words.gaveUp);
      play.home({ ...tryAgain(play, session), key: "n" });
    });
  };
  if (session.slot)
    ask(play, words.reallyGiveUp, [words.resume, () => play.resume()], [capitalized(words.commands.giveUp), end]);
  else end();
}
