import { capitalized } from "../../base/wording.ts";
import type { Game } from "../../game/game.ts";
import { propertyColumn } from "../../tree/nodes/property.ts";
import { shownValue } from "../pixel/figures.ts";
import { isShown } from "../sprites.ts";
import { styleOf, textOf } from "./board.ts";
import { fitted, type Line, lineWidth, type Span, widthOf } from "./lines.ts";
import { THEME } from "./theme.ts";

/** Translates one of the scene's own texts. */
export type Localize = (text: string) => string;

export interface Bar {
  readonly label: string;
  readonly value: number;
  readonly max: number;
  readonly color?: string;
}

const MOST_ICONS = 5;
const ROOMY_BAR = 10;

/** "Moves 3" for each `state` value. With `icons`, a count is drawn in the look that the scene gives it. */
export function stateItems({ scene, state }: Game, localize: Localize, icons = true): Line[] {
  return Object.entries(state).map(([name, value]): Line => {
    const item: Line = [
      [`${capitalized(localize(name))} `, THEME.quiet],
      [shownValue(value), THEME.strong],
    ];
    const lookName = scene.data.icons?.[name];
    if (!icons || lookName === undefined || typeof value !== "number" || value > MOST_ICONS) return item;
    const look = scene.looks.named(lookName);
    const icon: Span[] = [" ", [textOf(look, look.glyph ?? "●"), styleOf(look)]];
    return [...item, ...Array.from({ length: value }, () => icon).flat()];
  });
}

/** What the bars of a node on the board are headed with. The engine numbers nodes that share a name. */
export const nodeTitle = (name: string, localize: Localize): string => capitalized(localize(name.replace(/\d+$/, "")));

/** The scene's `bars`, for each node that has any. */
export function barsOf({ scene, tree }: Game, localize: Localize): { name: string; serial: number; bars: Bar[] }[] {
  return Object.entries(scene.data.bars ?? {}).flatMap(([group, declared]) =>
    tree
      .getNodesInGroup(group)
      .filter((node) => isShown(tree, node.$entity))
      .map(({ $entity: id, $serial: serial, name }) => {
        const read = (property: string): number => Number(propertyColumn(tree, id, property)?.plain(id) ?? 0);
        const bars = Object.entries(declared).map(([label, { value, max, color }]) => {
          return { label: localize(label), value: read(value), max: read(max), color };
        });
        return { name, serial, bars };
      }),
  );
}

/** In whole points, unless there are so few that a fraction matters. */
const rounded = (bar: Bar): Bar => (bar.max < 10 ? bar : { ...bar, value: Math.ceil(bar.value) });

export const barFigures = ({ value, max }: Bar): string => `${shownValue(value)}/${shownValue(max)}`;

/** One node's bars as figures, on a line of at most `columns`. The title gives way to them. */
export function figuresLine(title: string, bars: readonly Bar[], columns: number): Line {
  const figures = bars.map((bar): Span => [` ${barFigures(rounded(bar))}`, { color: bar.color }]);
  return [[fitted(title, Math.max(1, columns - lineWidth(figures))).trimEnd(), THEME.quiet], ...figures];
}

/** One node's bars, `columns` wide. */
export function barLines(bars: readonly Bar[], columns: number): Line[] {
  const labels = Math.max(...bars.map(({ label }) => widthOf(label))) + 1;
  const figures = Math.max(...bars.map(({ max }) => 2 * shownValue(max).length + 2));
  // Where there is little room, a fraction such as ".5" gives way to the bar.
  const isExact = columns - labels - figures >= ROOMY_BAR;
  const length = Math.max(3, columns - labels - figures - (isExact ? 2 : 0));
  return bars.map((bar) => {
    // Only what is used up looks empty.
    const filled = bar.value > 0 ? Math.min(length, Math.max(1, Math.floor((length * bar.value) / bar.max))) : 0;
    return [
      [fitted(bar.label, labels), THEME.quiet],
      ["■".repeat(filled), { color: bar.color }],
      ["·".repeat(length - filled), THEME.rule],
      ` ${barFigures(isExact ? bar : rounded(bar))}`,
    ];
  });
}
