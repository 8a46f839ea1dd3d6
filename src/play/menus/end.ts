// What is offered when a game is over.

import { capitalized } from "../../base/wording.ts";
import { Game } from "../../game/game.ts";
import { shownValue } from "../../view/pixel/figures.ts";
import type { Item } from "../menu.ts";
import type { Play } from "../play.ts";
import { carriesScore, hasOneLife, seedFor } from "../runs.ts";
import type { Session } from "../session/session.ts";
import { isRandom, titleOf } from "../source.ts";
import { newGame, randomItem, startGame } from "./levels.ts";
import { ask, showMessages } from "./messages.ts";
import { enterScore } from "./scores.ts";

/** The way on from a win, if there is one. */
function onwardItem(play: Play, { game, source, score }: Session, next: Game | undefined): Item | undefined {
  const { words } = play;
  if (game.status === "won" && source && isRandom(game.scene.origin))
    return randomItem(play, source, words.anotherRandom);
  if (!next) return undefined;
  const { scene } = next;
  // A level with a top ten of its own is a run of its own.
  const run = (): void =>
    startGame(play, score === undefined ? next : new Game(scene, { seed: seedFor(scene, source) }));
  return {
    key: "n",
    label: words.nextLevel(titleOf(play, { ...scene.origin, scene: scene.data })),
    preview: () => next,
    run,
  };
}

/** `isFinal` says that the game's last level is won. */
export function showEnd(play: Play, session: Session, next: Game | undefined, isFinal: boolean): void {
  const { words } = play;
  const { game, level = 0, seed } = session;
  const { best, screens } = game.scene.data;
  // Between players, somebody has lost, and the likely wish is another game.
  const isWon = session.isWon && !game.player;
  const [onward, again] = [onwardItem(play, session, next), tryAgain(play, session)];
  // A best time is there to be beaten.
  const first = (best !== "lowest" && onward) || again;
  const title = session.verdict;
  const ending = isFinal && screens?.ending?.text ? [session.localize(screens.ending.text)] : [];
  const praise = isFinal && level > 1 && best !== "lowest" && ending.length === 0 ? [words.wonAll] : [];
  // On a screen, a lost game stays in sight, so that the player can see what went wrong.
  if (play.options.mainMenu && (isWon || play.options.byLines)) {
    const hasOffer = !isWon || onward || session.score !== undefined;
    showMessages(play, session.title, ending, () => {
      if (isWon) play.notify([title, ...praise].join(" "), "good");
      play.home(hasOffer ? { ...first, key: "n", apart: false } : undefined);
    });
    return;
  }
  const undo = { key: "z", label: capitalized(words.commands.undo), run: () => play.run("undo") };
  const home = { key: "q", label: words.mainMenu, run: () => play.home() };
  const items = [...(onward ? [onward] : []), again, ...(!isWon && session.can("undo") ? [undo] : []), home];
  const rows = Object.entries(game.state).map(([name, value]) => [
    capitalized(session.localize(name)),
    shownValue(value),
  ]);
  if (seed !== undefined) rows.push([words.seed, String(seed)]);
  const selected = isFinal && isWon && session.score === undefined ? home : first;
  const text = [...ending, ...praise];
  const showsBoard = !isWon || session.controls.hasPointer;
  const back = (): void => play.show();
  play.show({ kind: "end", isFinal, showsBoard, title, text, tables: [{ rows }], items, selected, back });
}

/** The same level anew, or a new run where there is one life. A score that has been counted is not carried into it. */
function tryAgain(play: Play, { game, source, title, score, controls }: Session): Item {
  const { scene, start } = game;
  const run = (): void => {
    if (source && hasOneLife(scene.data)) startGame(play, newGame(play, source, 1));
    else {
      const carried = score !== undefined && carriesScore(scene.data) ? {} : start.carried;
      play.begin(new Game(scene, { seed: seedFor(scene, source) ?? start.seed, carried }));
    }
  };
  if (controls.commands.includes("newBoard"))
    return { key: "r", label: capitalized(play.words.commands.newBoard), run };
  const name = source && hasOneLife(scene.data) ? play.localize(source, source.title) : title;
  return { key: "r", label: game.player ? play.words.playAgain : play.words.tryAgain(name), run };
}

/** Ends the game with the score that it has, and deletes what was kept of it. The player is asked if that loses play. */
function abandon(play: Play, session: Session, command: "giveUp" | "newBoard", then: () => void): void {
  const { words } = play;
  const end = (): void => {
    const askName = enterScore(play, session) ?? ((next) => next());
    play.drop();
    askName(then);
  };
  if (!session.hasProgress) end();
  else
    ask(play, words.really[command], [words.resume, () => play.resume()], [capitalized(words.commands[command]), end]);
}

export function giveUp(play: Play, session: Session): void {
  abandon(play, session, "giveUp", () => {
    play.notify(play.words.gaveUp);
    play.home({ ...tryAgain(play, session), key: "n" });
  });
}

export function newBoard(play: Play, session: Session): void {
  const { run } = tryAgain(play, session);
  if (session.isOver) run();
  else abandon(play, session, "newBoard", run);
}
