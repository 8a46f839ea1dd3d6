import { quote, suggest } from "../../base/wording.ts";
import { subclassesIn } from "../../tree/nodes/script.ts";
import type { Report } from "../json/shapes.ts";
import type { Registry } from "../registry.ts";
import type { Action, ArgumentData } from "./action.ts";

/** The actions with `choices` for each argument that has a `subclassOf`. Choices that the scene gives stay. */
export function withSubclassChoices(actions: readonly Action[], registry: Registry, report: Report): Action[] {
  const { classes } = registry;
  return actions.map((action) => {
    const args = action.args.map((argument, index): ArgumentData => {
      const { subclassOf } = argument;
      if (subclassOf === undefined) return argument;
      const base = registry.findClass(subclassOf);
      if (!base) {
        const message = `unknown script class ${quote(subclassOf)}; ${suggest(subclassOf, classes.keys())}`;
        report(["input", action.name, "args", index, "subclassOf"], message);
      }
      const names = base ? [...subclassesIn(classes, base.Class).keys()] : [];
      return { choices: names.map((name) => name.toLowerCase()), ...argument };
    });
    return { ...action, args };
  });
}
