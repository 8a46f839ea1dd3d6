import commandPanel from "./command-panel.css";
import dialogs from "./dialogs.css";
import playScreen from "./play-screen.css";
import player from "./player.css";
import touch from "./touch.css";

/** Later sheets override earlier ones. */
export const STYLES = [player, playScreen, commandPanel, touch, dialogs];
