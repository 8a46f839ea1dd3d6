import type { TextCanvas } from "../../view/text/canvas.ts";
import type { Line } from "../../view/text/lines.ts";
import type { Key } from "./keys.ts";
import { styled } from "./layout.ts";
import type { Tty } from "./tty.ts";
import type { Tone } from "./ui.ts";
import type { Words } from "./words/english.ts";

export type Draw = (canvas: TextCanvas) => void;

const MOST_NOTICE_LINES = 6;

/** What all full screens share: the terminal, the words, and the message for the player. */
export class Screen {
  notice: { text: string; tone: Tone } | undefined;
  /** The game that was drawn last, which dialogs stand over. */
  backdrop: Draw | undefined;

  constructor(
    readonly tty: Tty,
    readonly words: Words,
  ) {}

  show(draw: Draw): void {
    const canvas = this.tty.canvas();
    draw(canvas);
    this.tty.show(canvas);
  }

  /** Draws, then waits as `Tty.next` does. A key clears the notice. */
  async next(draw: Draw, seconds?: number): Promise<Key | undefined> {
    this.show(draw);
    const key = await this.tty.next(seconds);
    if (key) this.notice = undefined;
    return key;
  }

  noticeLines(columns: number): Line[] {
    return this.notice ? styled(this.notice.text, columns, this.notice.tone).slice(0, MOST_NOTICE_LINES) : [];
  }
}
