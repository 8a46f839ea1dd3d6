import type { Key as Keypress } from "node:readline";

export interface Key {
  /** As a browser's `KeyboardEvent.key` and a scene name it; "Ctrl+a" with Ctrl held. */
  readonly name: string;
  readonly press?: Keypress;
}

const ESCAPE = "\x1b";

const KEY_NAMES: Record<string, string> = {
  left: "ArrowLeft",
  right: "ArrowRight",
  up: "ArrowUp",
  down: "ArrowDown",
  return: "Enter",
  pageup: "PageUp",
  pagedown: "PageDown",
};

export function keysOf(press: Keypress): Key[] {
  const { name = "", sequence = "", ctrl } = press;
  if (/^\P{Cc}+$/u.test(sequence)) return [{ name: sequence, press }];
  // Esc and a quick next key arrive as one, as Alt and that key do.
  const rest = sequence.slice(1);
  if (sequence[0] === ESCAPE && (rest.length === 1 || rest[0] === ESCAPE))
    return [{ name: "Escape" }, ...keysOf({ ...press, sequence: rest, meta: false })];
  if (ctrl && name.length === 1) return [{ name: `Ctrl+${name}`, press }];
  return [{ name: KEY_NAMES[name] ?? name.charAt(0).toUpperCase() + name.slice(1), press }];
}
