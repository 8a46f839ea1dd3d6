import { quote } from "../../base/wording.ts";
import type { Report } from "../json/shapes.ts";
import type { Scene } from "../scene.ts";

/** Each box of the side panel must name one field, of a type that it can show. */
export function checkPanel({ data, registry }: Scene, report: Report): void {
  for (const [title, box] of Object.entries(data.panel ?? {})) {
    const [kind, ...others] = (["list", "picture"] as const).filter((key) => box[key] !== undefined);
    if (!kind || others.length > 0) {
      report(["panel", title], 'a box of the panel has either a "list" or a "picture"');
      continue;
    }
    const property = String(box[kind]).replace(/.*:/, "");
    const field = registry.propertyField(property);
    const type = `${field?.type}(${field?.of?.type}())`;
    const suits = kind === "picture" ? type === "list(text())" : field?.type === "list" || type === "dict(int())";
    const wanted = kind === "picture" ? "list(text())" : "list, or a dict(int())";
    if (!suits)
      report(["panel", title, kind], registry.propertyMistake(property) ?? `${quote(property)} must be a ${wanted}`);
  }
}
