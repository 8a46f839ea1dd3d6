import { counted } from "../../base/wording.ts";
import type { Language } from "../../view/language.ts";

function moves(number: number): string {
  const isFew = number % 10 >= 2 && number % 10 <= 4 && (number % 100 < 12 || number % 100 > 14);
  return `${number} ${number === 1 ? "ruch" : isFew ? "ruchy" : "ruchów"}`;
}

const en = {
  thinking: "Looking for a way…",
  hintMove: (move: string, left: number) => `Hint: ${move}. That way wins in ${counted(left, "move")}.`,
  hintLost: "This position cannot be won.",
  hintUndo: (undos: number) => `Undo ${counted(undos, "move")} to save it.`,
  hintUnknown: "No hint: this position is too hard to work out in time.",
};

const pl: typeof en = {
  thinking: "Szukam rozwiązania…",
  hintMove: (move, left) => `Podpowiedź: ${move}. Do wygranej tą drogą: ${moves(left)}.`,
  hintLost: "Z tej pozycji nie da się wygrać.",
  hintUndo: (undos) => `Cofnij ${moves(undos)}, aby ją uratować.`,
  hintUnknown: "Brak podpowiedzi: ta pozycja jest zbyt trudna, by ją szybko rozwiązać.",
};

/** Apart from the other words, so that a page without hints does without them. */
export const HINT_WORDS: Record<Language, typeof en> = { en, pl };
