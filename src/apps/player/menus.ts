import { capitalized } from "../../base/wording.ts";
import { Game } from "../../game/game.ts";
import type { Scene } from "../../scene/scene.ts";
import { Artist, hasArt } from "../../view/pixel/art/artist.ts";
import { Stage } from "../../view/pixel/stage.ts";
import { canvasOf, Painter } from "./canvas.ts";
import { button, type Child, el } from "./dom.ts";
import { type Command, freeKey, keyName } from "./keys.ts";
import type { Player } from "./player.ts";
import { savesMenu } from "./saves-menu.ts";

/** Past these, pictures in a menu would take too long to draw. */
const MOST_PREVIEWS = { levels: 40, cells: 2500 };
const MOST_PORTRAITS = 4;
/** Browsers refuse much larger canvases. */
const LONGEST_SIDE = 8192;

function boardPicture(stage: Stage): HTMLCanvasElement {
  const { width, height } = stage.scene;
  const { tile } = stage.artist;
  const cell = Math.min(2 * tile, Math.floor(LONGEST_SIDE / Math.max(width, height)));
  const canvas = el("canvas", { width: width * cell, height: height * cell });
  new Painter(canvas, stage).paint(0, cell / tile);
  return canvas;
}

/** A level's first position, or for a game without a board some of its looks. */
function preview(scene: Scene): HTMLElement {
  const box = el("div", "preview");
  if (scene.width * scene.height > MOST_PREVIEWS.cells) return box;
  const { tree } = new Game(scene);
  if (scene.height > 0) box.append(boardPicture(new Stage(scene, tree)));
  else
    for (const appearance of scene.looks.names
      .map((name) => scene.looks.named(name))
      .filter(hasArt)
      .slice(0, MOST_PORTRAITS))
      box.append(canvasOf(Artist.of(scene).frames(tree, { id: 0, glyph: "", appearance })[0], "portrait"));
  return box;
}

/** The first level that has not been won. */
function levelDue({ source, memory }: Player): number {
  const { solved } = memory;
  return source.levels.findIndex((_, index) => !solved.includes(index + 1)) + 1 || 1;
}

export function mainMenu(player: Player): void {
  const { source, memory } = player;
  const here = (): void => mainMenu(player);
  const { unfinished } = memory;
  // A run for the scoreboard begins at the beginning.
  const level = source.scene(1).data.score === undefined ? levelDue(player) : 1;
  const scene = source.scene(level);
  const { description, author, score } = scene.data;
  const content = [
    author && el("p", {}, `by ${author}`),
    player.attempt(() => preview(scene)),
    description && el("p", {}, description),
    unfinished &&
      button(["Continue", el("small", {}, unfinished.about)], () => player.openSave(unfinished.text), "primary"),
    button(level > 1 ? `Play level ${level}` : "Play", () => player.begin(level), unfinished ? "" : "primary"),
    el(
      "div",
      "row",
      source.levels.length > 1 && button("Levels", () => levelMenu(player, here)),
      score !== undefined && button("Scores", () => scoreboard(player, here)),
      button("Saves", () => savesMenu(player, here)),
      button("Help", () => help(player, scene, here)),
    ),
  ];
  player.dialogs.open(source.title, undefined, content, "title");
}

function levelMenu(player: Player, back: () => void): void {
  const { source } = player;
  const { solved } = player.memory;
  const due = levelDue(player);
  const cards = source.levels.map(({ title }, index) => {
    const level = index + 1;
    const picture = source.levels.length <= MOST_PREVIEWS.levels && player.attempt(() => preview(source.scene(level)));
    const tick = solved.includes(level) && el("i", { role: "img", ariaLabel: "solved" }, "✓");
    const label = el("span", {}, `${level}. ${title === source.title ? "" : title}`);
    return button([picture, label, tick], () => player.begin(level), level === due ? "first" : "");
  });
  player.dialogs.open("Levels", back, [el("div", "levels", ...cards), button("Back", back)], "wide");
}

/** `mine` is the place to mark. */
export function scoreboard(player: Player, back: () => void, mine?: number): void {
  const rows = player.memory.scores.map(({ name, score }, place) =>
    el(
      "li",
      place === mine ? "mine" : "",
      el("span", {}, `${place + 1}.`),
      el("bdi", {}, name),
      el("b", {}, String(score)),
    ),
  );
  const list = rows.length > 0 ? el("ol", "list", ...rows) : el("p", {}, "No scores yet. Be the first!");
  player.dialogs.open("Scores", back, [list, button("Back", back, "primary")]);
}

function help(player: Player, scene: Scene, back: () => void): void {
  const { actions, data, height } = scene;
  const row = (what: string, keys: readonly (string | undefined)[]): Child =>
    keys[0] !== undefined &&
    el("li", {}, el("bdi", {}, capitalized(what)), ...keys.map((key) => key && el("kbd", {}, keyName(key))));
  const commands: Command[] = [...player.commandsFor(scene), "saves", "menu"];
  const list = el(
    "ul",
    "list",
    ...actions.map(({ name, title, keys }) => row(title ?? name, keys)),
    ...commands.map((command) => row(command, [freeKey(actions, command)])),
  );
  const touch = height > 0 && el("p", {}, "On a touch screen, swipe over the board or tap the arrows.");
  player.dialogs.open("Help", back, [
    data.description && el("p", {}, data.description),
    list,
    touch,
    button("Back", back, "primary"),
  ]);
}

export function pauseMenu(player: Player, { scene }: Game): void {
  const here = (): void => player.run("menu");
  const resume = (): void => player.resume();
  const restart = (): void => {
    resume();
    player.run("restart");
  };
  player.dialogs.open("Menu", resume, [
    button("Resume", resume, "primary"),
    button("Restart level", restart),
    button("Saves", () => savesMenu(player, here)),
    player.source.levels.length > 1 && button("Levels", () => levelMenu(player, here)),
    button("Help", () => help(player, scene, here)),
    button("Main menu", () => player.leave()),
  ]);
}

/** Shows what a game says between levels, one message at a time. */
export function tellStory(player: Player, [message, ...rest]: readonly string[], done: () => void): void {
  const next = (): void => tellStory(player, rest, done);
  if (message === undefined) done();
  else player.dialogs.open(player.source.title, next, [el("p", "story", message), button("Go on", next, "primary")]);
}
