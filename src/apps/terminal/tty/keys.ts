// What a terminal sends, as keys, pastes and the mouse. Node's own reader knows neither the mouse nor key releases.

import type { KeyPress } from "../../../play/input/controls.ts";

/** A key is named as in a browser and a scene; "Ctrl+a" with Ctrl held. */
export type Input =
  | ({ readonly type: "down" | "up" } & KeyPress)
  | { readonly type: "paste"; readonly text: string }
  /** Without a button, it has only moved. Columns and rows count from 0. */
  | { readonly type: "mouse"; readonly x: number; readonly y: number; readonly button?: "left" | "right" }
  | { readonly type: "blur" };

const ESCAPE = "\x1b";
const [PASTE_START, PASTE_END] = [`${ESCAPE}[200~`, `${ESCAPE}[201~`];
/** After Escape: a mark, numbers, and a last letter that may not have come yet. */
const SEQUENCE = /^(?:\[([<?[]?)([\d;:]*)|O)([$@-~])?/;

const named = (names: string): Record<string, string> =>
  Object.fromEntries(names.split(" ").map((pair) => pair.split("=")));
const BY_LETTER = named(
  "A=ArrowUp B=ArrowDown C=ArrowRight D=ArrowLeft H=Home F=End P=F1 Q=F2 R=F3 S=F4 M=Enter Z=Tab E=Clear",
);
const BY_NUMBER = named(
  "1=Home 2=Insert 3=Delete 4=End 5=PageUp 6=PageDown 7=Home 8=End 11=F1 12=F2 13=F3 14=F4 15=F5 17=F6 18=F7 19=F8 20=F9 21=F10 23=F11 24=F12",
);
/** The kitty protocol numbers the keys that have no character. From this number on, they are the keypad's. */
const FIRST_KEYPAD_CODE = 57399;
const KEYPAD =
  "0 1 2 3 4 5 6 7 8 9 . / * - + Enter = , ArrowLeft ArrowRight ArrowUp ArrowDown PageUp PageDown Home End Insert Delete Clear";
const BY_CODE: Record<string, string> = {
  ...named("8=Backspace 9=Tab 10=Enter 13=Enter 27=Escape 127=Backspace"),
  ...named("57358=CapsLock 57359=ScrollLock 57360=NumLock 57361=PrintScreen 57362=Pause 57363=ContextMenu"),
  ...named(
    "57441=Shift 57442=Control 57443=Alt 57444=Meta 57447=Shift 57448=Control 57449=Alt 57450=Meta 57453=AltGraph",
  ),
  ...Object.fromEntries(KEYPAD.split(" ").map((key, index) => [FIRST_KEYPAD_CODE + index, key])),
};
const FIRST_PRIVATE_CODE = 0xe000;
/** The bits of the modifiers. `OTHERS` are Alt, Super, Hyper and Meta. */
const [SHIFT, CONTROL, OTHERS] = [1, 4, 2 | 8 | 16 | 32];
const [REPEAT, RELEASE] = [2, 3];
/** A terminal seldom tells a key's place, but a Cyrillic letter gives it away. */
const [CYRILLIC, LATIN] = ["йцукенгшщзфывапролдячсмитьі", "QWERTYUIOPASDFGHJKLZXCVBNMS"];

function placeOf(key: string): string | undefined {
  const latin = key.length === 1 && LATIN[CYRILLIC.indexOf(key.toLowerCase())];
  return latin ? `Key${latin}` : undefined;
}

const letterOf = (code: number): string => (code > 31 && code < FIRST_PRIVATE_CODE ? String.fromCharCode(code) : "");

/** A key of the kitty protocol that has a character. `base` is the character in its place on an American keyboard. */
function characterKey([code, shifted, base]: number[], held: number, typed: number): KeyPress {
  // Ctrl+C is on the key C of any Latin layout, and in the place of C on any other.
  if (held & CONTROL) return { key: `Ctrl+${letterOf(code < 128 ? code : base || code)}` };
  const place = /^[a-z]$/.test(letterOf(base)) ? `Key${letterOf(base).toUpperCase()}` : undefined;
  return { key: letterOf(typed || shifted || code), code: place };
}

function plainKey(letter: string): Input {
  const code = letter.charCodeAt(0);
  const key = BY_CODE[code] ?? (code < 32 ? `Ctrl+${String.fromCharCode(code + 96)}` : letter);
  return { type: "down", key, code: placeOf(key), isTap: true };
}

function mouseInput([buttons, column, row]: number[], isPress: boolean): Input[] {
  const [isMotion, isWheel] = [buttons & 32, buttons & 64];
  const [x, y] = [column - 1, row - 1];
  if (isMotion) return [{ type: "mouse", x, y }];
  // Many terminals keep the right button for their menu, so the middle one and Ctrl or Alt stand in for it.
  return isPress && !isWheel ? [{ type: "mouse", x, y, button: buttons === 0 ? "left" : "right" }] : [];
}

export class InputReader {
  /** The start of a sequence whose end has not come. */
  private pending = "";
  /** The terminal has said that it reports releases, by the kitty protocol. */
  private hasReleases = false;
  /** What each key was when it went down. Its release comes without its text, and perhaps with other modifiers. */
  private readonly down = new Map<string, KeyPress>();

  read(text: string): Input[] {
    const inputs: Input[] = [];
    let rest = this.pending + text;
    while (rest !== "") {
      const [length, found] = this.first(rest);
      if (length === 0) break;
      inputs.push(...found);
      rest = rest.slice(length);
    }
    this.pending = rest;
    return inputs;
  }

  /** Nothing more has come for a while, so an Escape that is pending was the key. */
  flush(): Input[] {
    const { pending } = this;
    if (pending.startsWith(PASTE_START)) return [];
    this.pending = "";
    return pending === ESCAPE ? [plainKey(ESCAPE)] : [];
  }

  /** The length of the first thing in `text`, or 0 if it is not whole, and what it means. */
  private first(text: string): [length: number, inputs: Input[]] {
    if (text.startsWith(PASTE_START)) {
      const end = text.indexOf(PASTE_END);
      return end < 0
        ? [0, []]
        : [end + PASTE_END.length, [{ type: "paste", text: text.slice(PASTE_START.length, end) }]];
    }
    const [letter] = text;
    const match = letter === ESCAPE && SEQUENCE.exec(text.slice(1));
    if (!match) return text === ESCAPE ? [0, []] : [letter.length, [plainKey(letter)]];
    const [sequence, mark = "", numbers = "", last] = match;
    if (last) return [1 + sequence.length, this.meaning(mark, numbers, last)];
    return [1 + sequence.length < text.length ? 1 + sequence.length : 0, []];
  }

  private meaning(mark: string, numbers: string, last: string): Input[] {
    const fields = numbers.split(";").map((field) => field.split(":").map(Number));
    const [[code], [modifiers = 1, event = 1] = [], [typed] = []] = fields;
    if (mark === "<") return mouseInput(fields.flat(), last === "M");
    if (mark === "?" && last === "u") this.hasReleases = (code & 2) !== 0;
    // The Linux console has a way of its own for F1.
    if (mark) return mark === "[" && last === "A" ? [{ type: "down", key: "F1", isTap: true }] : [];
    if (last === "O") return [{ type: "blur" }];
    const id = `${code || 1}${last}`;
    const held = Math.max(0, modifiers - 1);
    const name = last === "u" ? BY_CODE[code] : last === "~" ? (BY_NUMBER[code] ?? BY_CODE[code]) : BY_LETTER[last];
    const read = name || last !== "u" ? { key: name } : characterKey(fields[0], held, typed);
    const press = (event === RELEASE && this.down.get(id)) || read;
    const isShortcut = (held & OTHERS) !== 0 && !typed && event !== RELEASE && name !== "Alt" && name !== "Meta";
    if (!press.key || isShortcut) return [];
    if (event === RELEASE) this.down.delete(id);
    else if (event !== REPEAT) this.down.set(id, press);
    const state = { repeat: event === REPEAT, shiftKey: (held & SHIFT) !== 0, isTap: !this.hasReleases };
    return [{ type: event === RELEASE ? "up" : "down", ...press, ...state }];
  }
}
