import type { Play } from "../play.ts";
import type { GameSource } from "../source.ts";

type Answer = readonly [label: string, run: () => void];

/** Shows messages one at a time, and then goes on. */
export function showMessages(
  play: Play,
  title: string,
  [text, ...rest]: readonly string[],
  then: () => void,
  source?: GameSource,
): void {
  const next = (): void => showMessages(play, title, rest, then, source);
  const items = [{ key: "Enter", label: play.words.goOn, run: next }];
  if (text === undefined) then();
  else play.show({ kind: "message", title, text: [text], items, back: next, source });
}

/** The first answer must be the one that loses nothing. Going back gives it too. */
export function ask(play: Play, question: string, ...answers: Answer[]): void {
  const items = answers.map(([label, run], index) => ({ key: String(index + 1), label, run }));
  play.show({ kind: "question", title: "", text: [question], items, back: answers[0][1] });
}
