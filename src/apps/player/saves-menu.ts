import { LIMITS } from "../../base/limits.ts";
import type { Game } from "../../game/game.ts";
import { button, counted, el, form } from "./dom.ts";
import type { KeptSave } from "./memory.ts";
import type { Player } from "./player.ts";

const LONGEST_NAME = 40;

export function keptSave(game: Game, name: string): KeptSave {
  const { isRealTime, delta } = game.scene;
  const progress = isRealTime ? counted(Math.round(game.tick * delta), "second") : counted(game.tick, "turn");
  return { name, about: [game.title, progress].filter(Boolean).join(", "), text: game.save() };
}

function download({ name, text }: KeptSave): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  el("a", {
    href,
    download: `${
      name
        .match(/[\p{L}\p{N}]+/gu)
        ?.join("-")
        .slice(0, LONGEST_NAME) ?? "game"
    }.save`,
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function filePicker(player: Player): HTMLInputElement {
  const picker = el("input", { type: "file", hidden: true });
  picker.onchange = async () => {
    const [file] = picker.files ?? [];
    if (!file) return;
    const tell = (words: string): void => player.dialogs.tell(`${file.name}: ${words}`);
    if (file.size > LIMITS.fileBytes) tell(`past the limit of ${LIMITS.fileBytes / 2 ** 20} MB for a file`);
    else
      await file.text().then(
        (text) => player.openSave(text, file.name),
        () => tell("cannot read this file"),
      );
    picker.value = "";
  };
  return picker;
}

export function savesMenu(player: Player, back: () => void): void {
  const { game, memory, dialogs } = player;
  const again = (): void => savesMenu(player, back);
  const { saves } = memory;
  let number = saves.length + 1;
  while (saves.some((save) => save.name === `Save ${number}`)) number++;
  const name = el("input", {
    ariaLabel: "Name of the save",
    value: `Save ${number}`,
    maxLength: LONGEST_NAME,
    required: true,
  });
  const keep = (): void => {
    if (game && memory.keepSave(keptSave(game, name.value))) dialogs.tell("Saved.");
    again();
  };
  const rows = saves.map((save) => {
    const drop = button("Delete", () => {
      if (drop.textContent === "Delete") drop.textContent = "Sure?";
      else {
        memory.dropSave(save.name);
        again();
      }
    });
    const about = el("bdi", {}, save.name, el("small", {}, save.about));
    return el(
      "li",
      {},
      about,
      el(
        "div",
        "row",
        button("Load", () => player.openSave(save.text)),
        button("Download", () => download(save)),
        drop,
      ),
    );
  });
  const picker = filePicker(player);
  dialogs.open("Saves", back, [
    game && form(keep, name, el("button", "primary", "Save")),
    rows.length > 0 && el("ul", "list saves", ...rows),
    el("p", {}, "Save files open both here and in the terminal, with gridot play."),
    el(
      "div",
      "row",
      game && button("Download this game", () => download(keptSave(game, player.source.title))),
      button("Open a file", () => picker.click()),
    ),
    picker,
    button("Back", back),
  ]);
}
