import { usage } from "../../scene/input/actions.ts";
import type { Scene } from "../../scene/scene.ts";
import { actionHints, commandHints, cursorHint, pointerHints } from "../input/key-hints.ts";
import type { Menu } from "../menu.ts";
import type { Play } from "../play.ts";

/** The help of one game, all of it from its scene. The keys come last. */
export function helpMenu(play: Play, scene: Scene, title: string, back: () => void): Menu {
  const { words } = play;
  const { description, notes, examples = [] } = scene.data;
  const controls = play.controlsOf(scene);
  const localize = (text?: string): string => play.localize(scene, text);
  const keyboard = { controls, words, localize };
  // A cursor that only looks is not worth room under the board.
  const looking = controls.hasCursor && !controls.hasPointer ? [cursorHint(keyboard)] : [];
  const tables = [
    { title: words.commandList, rows: controls.typed.map((action) => [usage(action), localize(action.title)]) },
    { title: words.examples, rows: examples.map((line) => [line]) },
    {
      title: words.keys,
      rows: [
        ...actionHints(keyboard),
        ...looking,
        ...pointerHints(keyboard),
        ...commandHints(keyboard, controls.commands),
      ],
    },
  ];
  const text = [description, notes].map(localize).filter(Boolean);
  return { kind: "help", title, text, tables: tables.filter(({ rows }) => rows.length > 0), items: [], back };
}
