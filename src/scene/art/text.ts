import { quote, suggest } from "../../base/wording.ts";
import type { Path } from "../json/document.ts";
import type { Report } from "../json/shapes.ts";
import type { Scene } from "../scene.ts";

/** What a hold's `on` calls the moment when play begins or goes on. */
export const START = "start";

/** Reports unknown names in a scene's text keys. */
export function checkTextArt({ data, looks, registry, signals }: Scene, report: Report): void {
  const known = (kind: string, names: readonly string[]) => (path: Path, name: string | undefined) => {
    if (name !== undefined && !names.includes(name))
      report(path, `unknown ${kind} ${quote(name)}; ${suggest(name, names)}`);
  };
  const state = known("state value", Object.keys(data.state ?? {}));
  const signal = known("signal", [START, ...signals]);
  const look = known("look", looks.names);
  const field = (path: Path, property: string | undefined): void => {
    const mistake = property !== undefined && registry.propertyMistake(property);
    if (mistake) report(path, mistake);
  };

  state(["score"], data.score);
  for (const [name, icon] of Object.entries(data.icons ?? {})) look(["icons", name], icon);
  for (const [name, { colorBy }] of Object.entries(data.looks ?? {})) field(["looks", name, "colorBy"], colorBy);
  for (const [name, hold] of Object.entries(data.holds ?? {})) {
    for (const on of [hold.on].flat()) signal(["holds", name, "on"], on);
    look(["holds", name, "look"], hold.look);
  }
  for (const [group, bars] of Object.entries(data.bars ?? {}))
    for (const [label, bar] of Object.entries(bars))
      for (const key of ["value", "max"] as const) field(["bars", group, label, key], bar[key]);
}
