import type { Language } from "../../view/language.ts";

const ENGLISH = {
  download: "Download",
  downloadGame: "Download this game",
  downloadInFrame: "If no file arrives, this site forbids downloads. Open the game in a tab of its own.",
  openFile: "Open a file",
  unreadable: "this file is unreadable, or past the limit of 64 MB",
  swipe: "On a touch screen, swipe or tap the arrows.",
  touches: { left: "Tap", right: "Hold" },
  done: "Done:",
  share: "Whoever opens this link gets the same run.",
  copy: "Copy the link",
  copied: "Copied.",
  notCopied: "This site does not allow copying by a button. Select the link and copy it yourself.",
  undecodable: "This browser cannot play one of the sounds.",
};

const POLISH: PageWords = {
  download: "Pobierz",
  downloadGame: "Pobierz tę grę",
  downloadInFrame: "Jeśli plik się nie pojawi, ta strona zabrania pobierania. Otwórz grę w osobnej karcie.",
  openFile: "Otwórz plik",
  unreadable: "plik jest nieczytelny lub przekracza limit 64 MB",
  swipe: "Na ekranie dotykowym przesuń palcem lub dotknij strzałek.",
  touches: { left: "Dotknij", right: "Przytrzymaj" },
  done: "Wykonano:",
  share: "Kto otworzy ten link, dostanie tę samą rozgrywkę.",
  copy: "Skopiuj link",
  copied: "Skopiowano.",
  notCopied: "Ta strona nie pozwala kopiować przyciskiem. Zaznacz link i skopiuj go ręcznie.",
  undecodable: "Ta przeglądarka nie odtworzy jednego z dźwięków.",
};

/** What only a page has to say. The rest is in src/play/words/. */
type PageWords = typeof ENGLISH;

export const pageWords = ({ language }: { language: Language }): PageWords => (language === "pl" ? POLISH : ENGLISH);
