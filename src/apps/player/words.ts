import type { Language } from "../../view/language.ts";

/** What only a page has to say, in English and Polish. The rest is in src/play/words/. */
const WORDS = {
  download: ["Download", "Pobierz"],
  downloadGame: ["Download this game", "Pobierz tę grę"],
  openFile: ["Open a file", "Otwórz plik"],
  unreadable: [
    "this file is unreadable, or past the limit of 64 MB",
    "plik jest nieczytelny lub przekracza limit 64 MB",
  ],
  swipe: ["On a touch screen, swipe or tap the arrows.", "Na ekranie dotykowym przesuń palcem lub dotknij strzałek."],
  go: ["Go", "Wykonaj"],
  tryThis: ["Try:", "Spróbuj:"],
  done: ["Done:", "Wykonano:"],
  click: ["Click", "Klik"],
  rightClick: ["Right click", "Prawy klik"],
  tap: ["Tap", "Dotknij"],
  longPress: ["Hold", "Przytrzymaj"],
  share: ["Whoever opens this link gets the same run.", "Kto otworzy ten link, dostanie tę samą rozgrywkę."],
  copy: ["Copy the link", "Skopiuj link"],
  copied: ["Copied.", "Skopiowano."],
  undecodable: ["This browser cannot play one of the sounds.", "Ta przeglądarka nie odtworzy jednego z dźwięków."],
};

export const pageWord = ({ language }: { language: Language }, word: keyof typeof WORDS): string =>
  WORDS[word][language === "pl" ? 1 : 0];
