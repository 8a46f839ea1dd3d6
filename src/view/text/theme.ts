import type { Style } from "./lines.ts";

/** The styles of all that is not a board. */
export const THEME = {
  title: { color: "#ffd700", bold: true },
  text: {},
  strong: { color: "#ffffff", bold: true },
  quiet: { color: "#949494" },
  rule: { color: "#585858" },
  key: { color: "#5fd7ff", bold: true },
  good: { color: "#5fd75f", bold: true },
  bad: { color: "#ff8787", bold: true },
  selected: { color: "#ffd700", inverse: true },
} satisfies Record<string, Style>;

/** Puts the theme's styles into a scene's own colours. */
export function inColors(colors: { text?: string; accent?: string }, background?: string): (style: Style) => Style {
  const accented: Style[] = [THEME.title, THEME.selected, THEME.key];
  return (style) => ({
    ...style,
    color: (accented.includes(style) ? colors.accent : style !== THEME.bad && colors.text) || style.color,
    background,
  });
}
