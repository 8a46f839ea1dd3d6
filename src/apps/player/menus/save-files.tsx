// A page has no folder for saves, so it downloads them and opens them as files.

import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { LIMITS } from "../../../base/limits.ts";
import type { Item } from "../../../play/menu.ts";
import type { Play } from "../../../play/play.ts";
import { LONGEST_NAME } from "../../../play/records/saves.ts";
import { pageWords } from "../words.ts";

export function download(play: Play, { name, text }: NonNullable<Item["save"]>): void {
  const link = document.createElement("a");
  const stem = name.match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "game";
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = `${stem.slice(0, LONGEST_NAME)}.save`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  // A page cannot find out whether its frame has blocked a download.
  if (window.top !== window) play.attempt(() => play.notify(pageWords(play).downloadInFrame));
}

async function openFile(play: Play, picker: HTMLInputElement): Promise<void> {
  const [file] = picker.files ?? [];
  if (!file) return;
  const text = file.size > LIMITS.fileBytes ? undefined : await file.text().catch(() => undefined);
  picker.value = "";
  if (text !== undefined) play.respond(() => play.load(text, file.name));
  else play.attempt(() => play.notify(`${file.name}: ${pageWords(play).unreadable}`, "bad"));
}

export function FileButtons({ play }: { play: Play }): VNode {
  const { session, source } = play;
  const words = pageWords(play);
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      {session && (
        <button type="button" onClick={() => download(play, { name: source?.title ?? "", text: session.game.save() })}>
          {words.downloadGame}
        </button>
      )}
      <button type="button" onClick={() => picker.current?.click()}>
        {words.openFile}
      </button>
      <input ref={picker} type="file" hidden onChange={({ currentTarget }) => openFile(play, currentTarget)} />
    </>
  );
}
