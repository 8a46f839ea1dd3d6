import type { SceneData } from "../../scene/schema.ts";
import buttons from "./input/buttons.css";
import menus from "./menus/menus.css";
import player from "./player.css";
import commandPanel from "./screen/command-panel.css";
import figures from "./screen/figures.css";
import playScreen from "./screen/play-screen.css";
import sidePanel from "./screen/side-panel.css";
import target from "./screen/target.css";

/** Later sheets override earlier ones. */
const SHEETS = [player, playScreen, target, figures, commandPanel, sidePanel, buttons, menus];

/** A constructed style sheet is not restricted by the page's content security policy. */
export function styleSheet(): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(SHEETS.join(""));
  return sheet;
}

/** Gives an element the colours that a scene has chosen for its screens. */
export function setColours({ style }: HTMLElement, { screens }: SceneData): void {
  style.cssText = "";
  for (const [name, colour] of Object.entries(screens?.colors ?? {})) style.setProperty(`--${name}`, colour ?? "");
}
