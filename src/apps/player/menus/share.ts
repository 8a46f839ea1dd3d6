import type { Play } from "../../../play/play.ts";
import { pageWords } from "../words.ts";

/** Shows the link to a run, and offers to copy it. */
export function shareRun(play: Play, title: string, link: string): void {
  const words = pageWords(play);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(link);
      play.notify(words.copied, "good");
    } catch {
      play.notify(words.notCopied, "bad");
    }
    play.update();
  };
  const items = [{ key: "c", label: words.copy, run: copy }];
  play.show({ kind: "question", title, text: [words.share, link], items, back: () => play.resume() });
}
