// A page has no folder for saves, so it downloads them and opens them as files.

import { LIMITS } from "../../../base/limits.ts";
import type { Item } from "../../../play/menu.ts";
import type { Play } from "../../../play/play.ts";
import { button, type Child, el } from "../dom.ts";
import { pageWord } from "../words.ts";

const LONGEST_NAME = 40;

export function download({ name, text }: NonNullable<Item["save"]>): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  const stem = name.match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "game";
  el("a", { href, download: `${stem.slice(0, LONGEST_NAME)}.save` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function fileButtons(play: Play): Child[] {
  const { session, source } = play;
  const picker = el("input", { type: "file", hidden: true });
  picker.onchange = async () => {
    const [file] = picker.files ?? [];
    if (!file) return;
    const text = file.size > LIMITS.fileBytes ? undefined : await file.text().catch(() => undefined);
    picker.value = "";
    if (text !== undefined) play.load(text, file.name);
    else play.attempt(() => play.notify(`${file.name}: ${pageWord(play, "unreadable")}`, "bad"));
  };
  return [
    session &&
      button(pageWord(play, "downloadGame"), () => download({ name: source?.title ?? "", text: session.game.save() })),
    button(pageWord(play, "openFile"), () => picker.click()),
    picker,
  ];
}
