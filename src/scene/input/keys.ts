import { quote, suggest } from "../../base/wording.ts";
import type { Report } from "../json/shapes.ts";
import type { SceneData } from "../schema.ts";

/** The names that `KeyboardEvent.key` has for the keys of an ordinary keyboard, and "Space". */
const NAMED_KEYS =
  `ArrowLeft ArrowRight ArrowUp ArrowDown Space Enter Tab Escape Backspace Delete Insert Home End PageUp
  PageDown Clear Shift Control Alt AltGraph Meta CapsLock NumLock ScrollLock Pause PrintScreen ContextMenu`.split(
    /\s+/,
  );

function keyMistake(key: string): string | undefined {
  // The usual keys come first, since the pattern takes milliseconds to compile.
  if (/^[ -~]$/.test(key) || NAMED_KEYS.some((name) => name.toLowerCase() === key.toLowerCase())) return undefined;
  if (/^((ctrl\+)?\P{M}\p{M}*|f([1-9]|1\d|2[0-4]))$/iu.test(key)) return undefined;
  if (/mouse|click|pointer|touch|tap|^[lr]mb$/i.test(key))
    return `${quote(key)} is no key; for a click or a tap, give the action "pointer": "left" or "right"`;
  const [, character] = /^(?:Key|Digit|Numpad)(\w)$/.exec(key) ?? [];
  const arrow = NAMED_KEYS.find((name) => name.toLowerCase() === `arrow${key.toLowerCase()}`);
  return `unknown key ${quote(key)}; ${suggest(arrow ?? character ?? key, character ? [character.toLowerCase()] : NAMED_KEYS)}`;
}

/** Reports key names that no keyboard sends, since their actions could never be given. */
export function checkKeys(input: SceneData["input"], report: Report): void {
  for (const [name, given] of Object.entries(input ?? {})) {
    const path = Array.isArray(given) ? ["input", name] : ["input", name, "keys"];
    for (const [index, key] of (Array.isArray(given) ? given : (given.keys ?? [])).entries()) {
      const mistake = keyMistake(key);
      if (mistake) report([...path, index], mistake);
    }
  }
}
