import type { Play } from "../../../play/play.ts";
import { pageWord } from "../words.ts";

/** Shows the link to a run, and offers to copy it. */
export function shareRun(play: Play, title: string, link: string): void {
  const back = (): void => play.resume();
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(link);
    play.attempt(() => play.notify(pageWord(play, "copied"), "good"));
  };
  // Where the browser refuses, the link is there to be selected.
  const items = [{ key: "c", label: pageWord(play, "copy"), run: () => void copy().catch(Boolean) }];
  play.show({ kind: "question", title, text: [pageWord(play, "share"), link], items, back });
}
