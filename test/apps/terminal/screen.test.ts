import { loadGame } from "gridot";
import { expect, test, vi } from "vitest";
import { KNIGHT, KNIGHT_FILES } from "../../play/knight.ts";
import { ENDLESS_MAZE, LOSING_MAZE, PUZZLES, TRADER, WINNING_MAZE } from "../../play/player.ts";
import { BOARD, playerFolder } from "./folder.ts";
import { onScreen } from "./terminal.ts";

const ARROWS = { l: "Left", r: "Right", u: "Up", d: "Down" };
const solutionOf = (game, level) => [...loadGame(game, { level }).scene.data.solution.replace(/\s/g, "").toLowerCase()];

function arcade(files = {}, game = undefined, options = {}) {
  const folder = playerFolder(files);
  return { folder, terminal: onScreen(folder, game, options) };
}

async function choose(terminal, title) {
  await terminal.sees("Open a board file");
  terminal.press(new RegExp(`(\\w)  ${title}( {2}|\n)`).exec(terminal.screen())[1]);
}

async function openFile(terminal, name) {
  await choose(terminal, "Open a board file");
  await terminal.sees("File name:");
  terminal.enter(name);
}

test("a stone level is opened by name, asked for again if wrong, played and won", async () => {
  const { terminal, folder } = arcade({ "board.txt": BOARD });
  await openFile(terminal, `${folder.path}/bored.txt`);
  await terminal.sees(/bored.txt: cannot read[\s\S]*File name:/);
  terminal.press(`${folder.path}/boa`, "Tab", "Enter");
  await terminal.sees(/Board +Target/);
  terminal.press("P");
  await terminal.sees("Moves 1   Pushes 1");
  terminal.press("Up", "Up", "z");
  await terminal.sees("Moves 0   Pushes 0");
  terminal.press("y", "h");
  await terminal.sees("Hint: right");
  terminal.press("Right");
  await terminal.sees(/Main menu[\s\S]*Congratulations/);
  terminal.press("x");
  await terminal.frame();
  await terminal.ended;
});

test("a Sokoban win selects the next level, and ticks the solved one", async () => {
  const { terminal } = arcade();
  await choose(terminal, "Sokoban");
  await terminal.sees(/▸ 1 +Loading bay/);
  terminal.press("Enter", ...solutionOf("sokoban", 1).map((move) => ARROWS[move]));
  await terminal.sees(/▸ N +Next level: Sokoban 2\/5/);
  await choose(terminal, "Sokoban");
  await terminal.sees(/Loading bay +✓.*\n.*▸ 2 +Top shelf/);
});

test("a won maze and a lost one each ask for a name for the top ten", async () => {
  const { terminal, folder } = arcade({ "win.json": WINNING_MAZE, "lose.json": LOSING_MAZE });
  await openFile(terminal, `${folder.path}/win.json`);
  await terminal.sees("Your score of 30 takes place 1");
  terminal.enter("美/Ola");
  await terminal.sees(/1\. +美\/Ola +30/);
  terminal.press("Enter");
  await openFile(terminal, `${folder.path}/lose.json`);
  await terminal.sees("Your score of 10");
  const scores = folder.stored("scores").map(({ name, score }) => `${score} ${name}`);
  expect(scores.sort()).toEqual(["10 Anonymous", "30 美/Ola"]);
});

test("Pac-Man pauses, and keeps save in reach though S steers", async () => {
  const { terminal, folder } = arcade({ "calm.json": ENDLESS_MAZE }, "calm.json");
  await terminal.sees("Score 10");
  terminal.press("s", " ");
  await terminal.sees("Paused");
  terminal.press("Escape");
  await terminal.sees("Resume");
  terminal.press("s", "one", "Enter");
  await terminal.sees('Saved as "one"');
  expect(folder.stored("saves")).toMatchObject([{ status: "playing", scene: { title: "Calm" } }]);
});

test("the arcade-size maze scrolls in 80 × 24, and is redrawn whole when there is room", async () => {
  const { terminal } = arcade();
  await choose(terminal, "Pac-Man");
  await terminal.sees("Lantern");
  terminal.press("Enter", " ");
  await terminal.sees(/Score 0[\s\S]*Lives 3[\s\S]*Paused/);
  const bottom = `╰${"─".repeat(53)}╯`;
  expect(terminal.screen().split("\n")[23]).toMatch(bottom);
  expect(terminal.screen().match(/●(?= )/g).length).toBeGreaterThanOrEqual(2);
  terminal.resize(120, 40);
  await terminal.sees("Eat every dot");
  expect(terminal.screen().match(/●/g)).toHaveLength(4);
});

test("Pac-Man, left alone in a shipped maze, loses his three lives and enters the top ten", async () => {
  const { terminal, folder } = arcade();
  await choose(terminal, "Pac-Man");
  await terminal.sees("Lantern");
  terminal.press("Enter");
  for (const lives of [3, 2, 1]) await terminal.sees(`Lives ${lives}`);
  await terminal.sees(/takes place 1[\s\S]*Your name:/);
  terminal.enter("Ola");
  await terminal.sees(/1\. +Ola +\d+/);
  terminal.press("Enter");
  await terminal.sees(/Game over[\s\S]*▸ R +Try again: Pac-Man/);
  expect(folder.stored("scores")).toMatchObject([{ game: "pacman", name: "Ola" }]);
  expect(folder.list("saves")).toEqual([]);
});

test("the snake runs into the hedge, and the game is over", async () => {
  const { terminal } = arcade();
  await choose(terminal, "Snake");
  await terminal.sees("Your name:");
  terminal.press("Enter", "Enter");
  await terminal.sees(/Length \d[\s\S]*▸ R +Try again: Snake[\s\S]*Z +Undo/);
  terminal.press("q");
  await terminal.sees("Open a board file");
});

test("the dungeon tells its story, and goes straight on to the next level", async () => {
  const { terminal } = arcade();
  await choose(terminal, "Dungeon");
  await terminal.sees("Gatehouse");
  terminal.press("Enter");
  await terminal.sees("Borin goes down");
  terminal.press("Enter", ...solutionOf("dungeon", 1).map((move) => ARROWS[move]));
  await terminal.sees("Ghosts float over pits");
  terminal.press("Enter");
  await terminal.sees("Dungeon 2/5");
  await terminal.sees(/Borin *\n.*health ■+ 150\/150/);
});

test("the duel has completion, history, bars and a log, and outlives a typo", async () => {
  const { terminal } = arcade();
  await choose(terminal, "Duel");
  await terminal.sees("Try these");
  terminal.enter("hero warrior|Aragorn");
  terminal.enter("hero rogue|Orc");
  terminal.enter("atack Aragorn|Orc");
  await terminal.sees('did you mean "attack"?');
  terminal.press("at", "Tab", "a", "Tab", "o", "Tab", "Enter");
  await terminal.sees("Orc takes 16.0 damage (HP 84.0)");
  expect(terminal.screen()).toMatch(/health ■+·+ 84\/100/);
  for (let blows = 0; blows < 6; blows++) terminal.press("Up", "Enter");
  await terminal.sees("Orc is defeated!");
  terminal.enter("quit");
  await terminal.frame();
  await terminal.ended;
});

test("a narrow screen has the target below the board, and being stuck is announced", async () => {
  const level = { version: 1, extends: "stones", map: ["##########*A#"], target: ["##########A.#"] };
  const { terminal } = arcade({ "stuck.json": level }, "stuck.json", { columns: 40 });
  await terminal.sees(/Board\n.*\n *Target\n[\s\S]*You are stuck/);
});

test("a replay runs, steps back and changes speed", async () => {
  const folder = playerFolder({ "board.txt": BOARD });
  folder.pipe(["run", "board.txt", "--moves", "rr", "--save", "won.save"]);
  const terminal = onScreen(folder, "won.save", { replay: true });
  await terminal.sees(/Moves 2[\s\S]*End of the replay/);
  terminal.press("Left", "+");
  await terminal.sees(/Moves 1.*1\/2 ×2 +Paused/);
  terminal.press("x");
  await terminal.frame();
  await terminal.ended;
});

test("a board ignores a paste, and a prompt takes it as one line of text", async () => {
  const { terminal, folder } = arcade({ "board.txt": BOARD }, "board.txt");
  terminal.press("p", "\x1b[200~hello mr fox,\nsee", " you\x1b[201~");
  await terminal.sees("Moves 1");
  terminal.press("s", "\x1b[200~my\r\nsave\n\x1b[201~");
  await terminal.sees("Name of the save: my save");
  expect(folder.list("saves")).toEqual([]);
});

test("Del deletes a save, after a question", async () => {
  const { terminal, folder } = arcade({ "board.txt": BOARD }, "board.txt");
  terminal.press("s", "one", "Enter", "o", "Delete", "Enter", "Delete");
  await terminal.sees('Delete "one"?');
  expect(folder.list("saves")).toHaveLength(1);
  terminal.press("2");
  await terminal.sees("no saved games");
});

test("Pac-Man's preview shows the whole maze in 80 × 24", async () => {
  const { terminal } = arcade();
  terminal.press("Down", "Down");
  await terminal.sees(/▸ +3 +Pac-Man/);
  const rows = terminal
    .screen()
    .split("\n")
    .slice(4)
    .flatMap((row) => /[█▀▄].*/.exec(row) ?? []);
  expect([rows.length, rows[0].length, rows.at(-1)]).toEqual([16, 28, "▀".repeat(28)]);
});

test("a long hold message is wrapped, and loses no word", async () => {
  const message = "Mind the gap between the platform and the train, and keep hold of all of your luggage at all times";
  const level = { ...ENDLESS_MAZE, holds: { ready: { on: "start", seconds: 5, message } } };
  const { terminal } = arcade({ "a.json": level }, "a.json", { columns: 50 });
  expect((await terminal.frame()).replace(/\s+/g, " ")).toContain(message);
});

test("X gets past a message in a game that has a use for it", async () => {
  const game = { ...PUZZLES, input: { action: ["x"] }, levels: [{ message: "Hello" }, PUZZLES.levels[0]] };
  const { terminal } = arcade({ "a.json": game }, "a.json");
  terminal.press("x");
  await terminal.sees("Esc,X quit");
});

test("a long message is shown a page at a time", async () => {
  const words = Array.from({ length: 200 }, (_, index) => `w${index}`);
  const game = { ...PUZZLES, levels: [{ message: words.join(" ") }, PUZZLES.levels[0]] };
  const { terminal } = arcade({ "a.json": game }, "a.json", { columns: 40, rows: 12 });
  const seen = [];
  for (let page = 0; page < 20 && !(await terminal.frame()).includes("Moves"); page++) {
    seen.push(...terminal.screen().match(/w\d+/g));
    terminal.press("Enter");
  }
  expect([seen, terminal.screen()]).toEqual([words, expect.stringContaining("Moves 0")]);
});

test("the mouse marks a cell and clicks it, and is asked for only while a game has a use for it", async () => {
  const script = `import { Script } from "gridot";
    export class Ear extends Script({}) { _input({ action, cell }) { this.tree.print([action, cell.x, cell.y].join()); } }`;
  const input = { dig: { pointer: "left" }, flag: { pointer: "right" } };
  const game = {
    version: 1,
    legend: { ".": {}, "#": { wall: {} } },
    map: ["...", ".#."],
    nodes: [{ script: "./ear.ts" }],
    input,
  };
  const { terminal } = arcade({ "a.json": game, "ear.ts": script }, "a.json");
  const rows = (await terminal.frame()).split("\n");
  const y = rows.findIndex((row) => row.includes("██"));
  const x = rows[y].indexOf("██");
  terminal.press(`\x1b[<2;${x + 2};${y + 1}M`, `\x1b[<35;${x + 3};${y}M`);
  await terminal.sees("flag,1,1");
  const marked = terminal.canvas.styles.flatMap(({ inverse }, index) => (inverse ? index : []));
  expect([marked, terminal.tty.reports]).toEqual([[2, 3].map((dx) => 80 * (y - 1) + x + dx), ["releases", "motion"]]);
  terminal.press("Escape");
  await terminal.sees("Resume");
  expect(terminal.tty.reports).toEqual([]);
});

test("the largest minefield fits in 80 × 24, and stays in sight when it is lost", async () => {
  const { terminal } = arcade({}, "mines", { level: 3 });
  const rows = (await terminal.frame()).split("\n");
  expect(terminal.screen().match(/▪/g)).toHaveLength(30 * 16);
  const top = rows.findIndex((row) => row.includes("▪"));
  const left = rows[top].indexOf("▪");
  const click = ({ x, y }) => terminal.press(`\x1b[<0;${left + 2 * x + 1};${top + y + 1}M`);
  const { game } = terminal.arcade.play.session;
  click({ x: 29, y: 15 });
  await terminal.sees(/Time 0\.\d/);
  click(game.board.cells().find((cell) => game.getNode("field").isMined.get(cell)));
  await terminal.sees("New board");
  expect(terminal.screen().match(/\(\)|></g)).toHaveLength(99);
});

test("a paused minefield is hidden", async () => {
  const { terminal } = arcade({}, "mines", { level: 1 });
  terminal.press("p");
  await terminal.sees("Paused");
  expect(terminal.screen()).not.toMatch("▪");
});

test("a doubled Enter gets past one message only", async () => {
  const game = { ...PUZZLES, levels: [{ message: "First" }, { message: "Second" }, PUZZLES.levels[0]] };
  const { terminal } = arcade({ "a.json": game }, "a.json", { now: () => 0 });
  terminal.press("Enter", "Enter");
  await terminal.sees("Second");
});

test("a burst of keys is played whole, and drawn once", async () => {
  const level = { version: 1, extends: "stones", map: [`*${".".repeat(20)}A.`], target: [`${".".repeat(22)}A`] };
  const { terminal } = arcade({ "a.json": level }, "a.json");
  const show = vi.spyOn(terminal.tty, "show");
  terminal.press("p".repeat(20));
  await terminal.sees("Moves 20");
  expect(show).toHaveBeenCalledOnce();
});

test("the help names things that stand in no legend", async () => {
  const { terminal } = arcade({}, "delve", { lang: "pl" });
  terminal.press("Enter", "2", "?");
  await terminal.sees("@*  mag");
});

test("a dialog is answered by a number or by the arrows", async () => {
  const { terminal } = arcade({ "a.json": TRADER.game, ...TRADER.files }, "a.json");
  terminal.press("Enter", "2", "z", "Down", "Down", "Enter");
  await terminal.sees(/^ yes$/m);
  expect(terminal.screen()).not.toMatch("Buy?");
});

test("a scene's own colours are those of its level menu, and its ending is told", async () => {
  const screens = { colors: { background: "#123", accent: "#f0f" }, ending: { text: "Home at last" } };
  const { terminal } = arcade({ "a.json": { ...PUZZLES, screens } }, "a.json");
  await terminal.sees("0 of 3 solved");
  expect(terminal.canvas.styles[1]).toMatchObject({ color: "#f0f", background: "#123" });
  terminal.press("3", "Enter", "pppp");
  await terminal.sees("Home at last");
});

test("a terminal that reports releases holds a key until it comes up, or the focus is lost", async () => {
  const input = { left: { keys: ["ArrowLeft"], repeat: { delay: 5, every: 5 } } };
  const { terminal } = arcade({ "a.json": { ...ENDLESS_MAZE, input, holds: null } }, "a.json");
  const { session } = terminal.arcade.play;
  const isHeldAfter = async (...codes) => {
    terminal.press(...codes);
    for (const milliseconds of [0, 100]) await terminal.frame(milliseconds);
    return session.game.tree.isHeld("left");
  };
  expect(await isHeldAfter("Left")).toBe(false);
  expect(await isHeldAfter("\x1b[?31u", "Left")).toBe(true);
  expect(await isHeldAfter("\x1b[1;1:3D")).toBe(false);
  expect(await isHeldAfter("Left", "\x1b[O", " ")).toBe(false);
});

test("marks, a tooltip and a preview show at the cursor, and a key can be chosen", async () => {
  const { terminal } = arcade({ "a.json": KNIGHT, ...KNIGHT_FILES }, "a.json");
  await terminal.sees(/::@ ::██/);
  terminal.press("Left");
  await terminal.sees(/::@ [•:]. ?██[\s\S]*@ ██/);
  terminal.press("Down", "Left");
  await terminal.sees("A rat with 5 health · Out of reach.");
  terminal.press("Escape", "k", "k", "2", "t");
  await terminal.sees("End turn: T");
  terminal.press("Escape", "Escape", "Escape");
  await terminal.sees("T end turn");
});
