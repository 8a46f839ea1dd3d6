import fc from "fast-check";
import { loadGame } from "gridot";
import { testGame } from "gridot/testing";
import { describe, expect, test } from "vitest";
import { parseColour } from "../../src/view/pixel/art/colours.ts";
import { lettering } from "../../src/view/pixel/art/font.ts";
import { drawStage } from "../../src/view/pixel/board.ts";
import { film } from "../../src/view/pixel/film.ts";
import { Stage } from "../../src/view/pixel/stage.ts";
import { drawAnimated } from "../../src/view/text/animated.ts";
import { hasLargeArt, viewOf } from "../../src/view/text/board.ts";
import { TextCanvas } from "../../src/view/text/canvas.ts";
import { pictureOf } from "../../src/view/text/picture.ts";
import { Show } from "../../src/view/timeline/show.ts";
import { eased } from "../../src/view/timeline/tweens.ts";
import { folderWith, SHIPPED_GAMES } from "../support.ts";

const PINK = parseColour("#ff00ff");
const pink = { sprite: ["#"], tint: "#ff00ff" };
const bytes = ({ pixels }) => Buffer.from(pixels.buffer);

/** A game with its show and its stage. */
function watch(game, isCalm = false) {
  const sounds = [];
  const show = new Show(game, { onSound: (name) => sounds.push([name, show.time]), isCalm: () => isCalm });
  const stage = new Stage(game.scene, game.tree, undefined, show);
  const picture = (cell = undefined) => show.drawn(() => drawStage(stage, cell));
  /** The left and right edges of all that is pink, in cells. */
  const edges = () => {
    const { pixels, width } = picture();
    const columns = [...pixels.keys()].filter((at) => pixels[at] === PINK).map((at) => at % width);
    return columns.length === 0
      ? []
      : [Math.min(...columns), Math.max(...columns) + 1].map((x) => x / stage.spriteCache.tile);
  };
  /** What `look` sees at each of these times. */
  const at = (times, look = () => edges()[0]) =>
    times.map((time) => {
      show.pass(time - show.time);
      return show.drawn(look);
    });
  /** The board in a terminal, with room for `columns` of its cells and one column to each side. */
  const terminal = (scale = 1, columns = game.board.width) => {
    const canvas = new TextCanvas(2 * scale * columns + 2, scale * game.board.height);
    const board = pictureOf(game.scene, game.tree);
    const view = viewOf(board, { x: 1, y: 0, width: canvas.width - 2, height: canvas.height }, scale);
    drawAnimated(canvas, board, view, show);
    return canvas;
  };
  const text = (...size) => terminal(...size).rows();
  return { game, show, stage, picture, edges, at, terminal, text, sounds };
}

/** A pink node at the left of a row, whose script runs `body` on the action "go". */
function scripted(body, more = {}, method = "_input") {
  const script = `import { int, Script, signal } from "gridot";
    export class Actor extends Script({ value: int(), rang: signal() }) { ${method}() { ${body} } }`;
  const scene = {
    version: 1,
    systems: ["input", "push"],
    input: { go: ["g"] },
    legend: { ".": {}, "@": { name: "actor", script: "./actor.ts", look: "actor" } },
    prefabs: { bullet: { look: "actor" } },
    looks: { actor: pink },
    map: ["@......"],
    ...more,
  };
  return loadGame(folderWith({ "game.json": scene, "actor.ts": script })("game.json"));
}

function played(game, action = "go") {
  const watched = watch(game);
  game.step(action);
  return watched;
}

describe("motion", () => {
  const stones = (row, hero = pink) => played(testGame([row], { looks: { hero } }), "right");

  test("a step slides, unless the look says otherwise or the player wants calm", () => {
    expect(stones("*..").at([0, 55, 110, 500])).toEqual([0, 0.5, 1, 1]);
    expect(stones("*..", { ...pink, slide: false }).at([0])).toEqual([1]);
    const calm = watch(testGame(["*.."], { looks: { hero: pink } }), true);
    calm.game.step("right");
    expect(calm.at([0])).toEqual([1]);
  });

  test("a teleport slides in and then jumps, with its sound at that moment", () => {
    const watched = stones("*1...1", { ...pink, on: null });
    expect(watched.at([55, 110, 500])).toEqual([0.5, 5, 5]);
    expect(watched.sounds.find(([name]) => name === "teleported")).toEqual(["teleported", 110]);
  });

  test("several steps are a walk from cell to cell", () => {
    const map = ["@..", "..."];
    const { game, at } = played(scripted('this.move("right"); this.move("down"); this.move("right");', { map }));
    const cells = at([0, 110, 220], () => Object.values(game.getNode("actor").position));
    expect(cells.join(" ")).toBe("1,0 1,1 2,1");
  });

  test("a position is glided to, also by a node that is freed, or made and freed", () => {
    expect(played(scripted("this.position = { x: 4, y: 0 };")).at([0, 110, 220])).toEqual([0, 2, 4]);
    expect(played(scripted("this.position = { x: 4, y: 0 }; this.free();")).at([110, 220])).toEqual([2, undefined]);
    const shot = 'const it = this.tree.spawn("bullet", { x: 1, y: 0 }); it.position = { x: 5, y: 0 }; it.free();';
    const { at, edges } = played(scripted(shot));
    expect(at([110, 220], () => edges()[1])).toEqual([4, 1]);
  });

  test("a tile that a rule moves slides", () => {
    const tiles = { player: { layer: "things", look: pink } };
    const scene = { version: 1, systems: ["rewrite"], input: { right: ["d"] }, rules: [], tiles, map: ["@.."] };
    const game = loadGame(
      folderWith({ "g.json": { ...scene, legend: { ".": {}, "@": { tile: "player" } } } })("g.json"),
    );
    expect(played(game, "right").at([0, 55, 110])).toEqual([0, 0.5, 1]);
  });

  test("a mover in real time glides without a stop", () => {
    const looks = { pacman: { ...pink, frames: null } };
    const { game, show, edges } = watch(testGame(["@        ."], { extends: "pacman", looks }));
    show.pass(200, () => game.step("right"));
    const columns = Array.from({ length: 20 }, () => {
      show.pass(40, () => game.step());
      return edges()[0];
    });
    for (const [index, column] of columns.slice(1).entries()) expect(column - columns[index]).toBeCloseTo(0.3, 1);
  });

  test("in a film a death plays where it happened, and only then do all go back", () => {
    const looks = { "pacman-dying": { frames: [["#"]], tint: "#ff00ff" } };
    const game = testGame(["b     @ ."], { extends: "pacman", looks });
    while (game.state.lives === 3) game.step();
    const columns = Array.from(film(game), (show) => {
      const { pixels, width } = show.drawn(() => drawStage(new Stage(game.scene, show.game.tree, undefined, show)));
      return pixels.indexOf(PINK) % width;
    });
    const dying = columns.filter((column) => column >= 0);
    expect(dying.length).toBeGreaterThan(30);
    expect(Math.max(...dying) / (game.scene.data.tileSize ?? 16)).toBeLessThan(5);
    expect(columns.at(-1)).toBeLessThan(0);
  });
});

describe("beats", () => {
  const COUNT = 'this.value = 1; this.tree.print("a"); this.tree.beat(1); this.value = 2; this.tree.print("b");';
  const seen = (game) => () => `${game.getNode("actor").value}${game.log.join("")}`;

  test("what has changed so far shows for that long, while the game is already at the end", () => {
    const { game, at } = played(scripted(COUNT));
    expect(seen(game)()).toBe("2ab");
    expect(at([0, 999, 1000], seen(game))).toEqual(["1a", "1a", "2ab"]);
  });

  test("ticks that arrive together play one after another, and hurrying ends them", () => {
    const { game, show, at } = played(scripted("this.value++;"));
    game.step("go");
    game.step("go");
    expect(at([0, 300], seen(game))).toEqual(["1", "2"]);
    show.hurry();
    expect([show.drawn(seen(game)), show.isBusy]).toEqual(["3", false]);
  });

  test("undo shows the tick quickly backwards", () => {
    const { game, at } = played(scripted("this.position = { x: 4, y: 0 }; this.tree.beat(2); this.free();"));
    expect(at([3000])).toEqual([undefined]);
    game.undo();
    expect(at([3000, 3105, 3140])).toEqual([4, 2, 0]);
  });

  test("a cancelled tick shows its effects, and its changes only up to a beat", () => {
    const move = "this.position = { x: 1, y: 0 };";
    const plain = played(scripted(`${move} this.tree.effect(this, { text: "No" }); this.tree.cancel();`));
    expect([plain.at([50]), plain.show.animator.allSparks()[0].text]).toEqual([[0], "No"]);
    expect(played(scripted(`${move} this.tree.beat(1); this.tree.cancel();`)).at([500, 1000])).toEqual([1, 0]);
  });

  test("a real-time game's clock stands for a beat", () => {
    const { game, show } = played(scripted("this.tree.beat(1);", { clock: 10 }));
    show.pass(950, () => game.step());
    expect(game.tick).toBe(1);
    show.pass(200, () => game.step());
    expect(game.tick).toBe(3);
  });
});

describe("tweens and effects", () => {
  const tween = (calls) => played(scripted(`const tween = this.createTween().setTrans("linear"); ${calls}`));
  const RIGHT = 'tween.tweenProperty(this, "offset", { x: 2, y: 0 }, 1)';

  test("parts run in sequence, and the node is then drawn as usual", () => {
    const { at } = tween(`${RIGHT}; tween.tweenInterval(1); ${RIGHT}.asRelative();`);
    expect(at([500, 1500, 2500, 3000])).toEqual([1, 2, 3, 0]);
  });

  test("parts run in parallel", () => {
    const { at, edges } = tween(`${RIGHT}; tween.parallel().tweenProperty(this, "scale", 0, 1);`);
    expect(at([500], edges)).toEqual([[1.25, 1.75]]);
  });

  test("a beat without a time waits for a tween, and a freed node stays for it", () => {
    const { game, at } = tween(`${RIGHT}; this.tree.beat(); this.value = 5;`);
    expect(at([999, 1000], () => game.getNode("actor").value)).toEqual([0, 5]);
    expect(tween(`${RIGHT}; this.free();`).at([500, 1000])).toEqual([1, undefined]);
  });

  test("every curve goes from 0 to 1", () => {
    for (const curve of ["linear", "sine", "quad", "cubic", "expo", "back", "bounce", "elastic"])
      for (const ease of ["in", "out", "inOut"])
        for (const end of [0, 1]) expect(eased(curve, ease, end)).toBeCloseTo(end, 6);
  });

  test.each([
    ["this.tree.beat(-1)", "a beat lasts from 0 to 60 seconds"],
    ['this.tree.effect(this, { txt: "a" })', 'did you mean "text"'],
    ['this.createTween().tweenProperty(this, "scal", 1, 1)', 'did you mean "scale"'],
    ['this.createTween().tweenProperty(this, "offset", 1, 1)', "{ x: 0, y: -0.5 }"],
    ["this.createTween().finished", "tree.beat()"],
  ])("%s is the same mistake with and without a view", (body, message) => {
    expect(() => scripted(body).step("go")).toThrow(message);
    expect(() => played(scripted(body))).toThrow(message);
  });

  test("a level fades in without holding up play, but not while a real-time game is paused at its start", () => {
    const { show, edges, at } = watch(scripted("", { clock: 10, effects: { start: { fade: "in" } } }));
    show.cut(true);
    expect([edges(), show.isBusy]).toEqual([[0, 1], false]);
    expect(at([10, 500])).toEqual([undefined, 0]);
  });

  test("a look's `on` floats a text with the signal's arguments, which then goes by itself", () => {
    const looks = { actor: { text: "[]", on: { rang: { text: "+{0}/{value}" } } } };
    const map = [".......", "...@..."];
    const { at, text } = played(scripted("this.value = 3; this.rang.emit(1.26);", { looks, map }));
    expect(at([100, 1000], () => text()[0].trim())).toEqual(["+1.3/3", ""]);
  });

  test.each([
    { flash: true },
    { shake: 2 },
    { particles: 9 },
    { text: "Hi" },
    { lunge: { x: 3, y: 0 } },
    { fade: "in" },
  ])("%j shows, and leaves nothing behind", (effect) => {
    const { at, picture, show } = watch(scripted(`this.tree.effect(this, ${JSON.stringify(effect)});`));
    const still = bytes(picture());
    show.game.step("go");
    expect(at([100, 1000], () => bytes(picture()).equals(still))).toEqual([false, true]);
    expect(show.isMoving).toBe(false);
  });
});

describe("what `_ready` asks to show", () => {
  const SLIDE = 'this.createTween().setTrans("linear").tweenProperty(this, "offset", { x: 4, y: 0 }, 1)';
  const begun = (game) => {
    const watched = watch(game);
    watched.show.cut(true);
    return watched;
  };

  test("plays in order as the level begins, in a copy too, and is no part of the state", () => {
    const game = scripted(`${SLIDE}; this.tree.beat(); this.tree.effect(this, { text: "Go" });`, {}, "_ready");
    for (const { at, edges, show } of [begun(game), begun(game.clone())]) {
      const seen = () => [edges()[0], ...show.animator.allSparks().map(({ text }) => text)];
      expect(at([500, 2000], seen)).toEqual([[2], [0]]);
      show.cut(true);
      expect(at([3100], () => seen()[1])).toEqual(["Go"]);
    }
    expect(game.hash).toBe(scripted("", {}, "_ready").hash);
  });

  test("does not play in a game that goes on from the middle, or for a node that is gone", () => {
    const game = scripted(SLIDE, {}, "_ready");
    game.step("go");
    expect(begun(game).at([500])).toEqual([0]);
    const gone = scripted(`${SLIDE}; this.tree.effect(this, { text: "Go" }); this.free();`, {}, "_ready");
    expect(begun(gone).show.isMoving).toBe(false);
  });

  test("waits while a real-time game is paused at its start", () => {
    const { at, edges } = begun(scripted(`${SLIDE}.from({ x: 2, y: 0 })`, { clock: 10 }, "_ready"));
    expect([edges()[0], ...at([500])]).toEqual([0, 3]);
  });
});

describe("in a terminal", () => {
  const actor = { text: "[]", color: "#ff0000" };
  const acted = (body, more = {}) => played(scripted(body, { looks: { actor }, ...more }));
  /** The board's column of the actor at each of these times. */
  const columns = ({ at, text }, times, ...size) => at(times, () => text(...size)[0].indexOf("[]") - 1);
  const pushed = (action, map) => {
    const tiles = { player: { layer: "things", look: actor }, roof: { layer: "roofs", look: { text: "^^" } } };
    const legend = { ".": {}, "@": { tile: "player" }, "^": { tile: "roof" } };
    const scene = { version: 1, systems: ["rewrite"], rules: [], tiles, legend, map };
    return played(loadGame(folderWith({ "g.json": scene })("g.json")), action);
  };

  test("a glide goes column by column", () => {
    expect(columns(acted("this.position = { x: 4, y: 0 };"), [0, 30, 120, 220])).toEqual([1, 2, 5, 8]);
  });

  test("a tile that a rule moves steps along, also by rows in large cells, and stays under a higher one", () => {
    expect(columns(pushed("right", ["@.."]), [0, 60, 110])).toEqual([1, 2, 2]);
    const { at, text } = pushed("down", ["@", "."]);
    expect(at([0, 60], () => text(2).findIndex((row) => row.includes("[]")))).toEqual([1, 2]);
    const roofed = pushed("right", ["@^."]);
    expect(roofed.at([0, 60], () => roofed.text()[0].trim())).toEqual(["[^^", "^^"]);
  });

  test("where the view scrolls, a step is a whole cell", () => {
    expect(columns(acted('this.move("right");', { map: ["..@......"] }), [0, 60], 1, 9)).toEqual([5, 6]);
    const [first, second] = columns(acted('this.move("right");', { map: ["..@......"] }), [0, 60], 1, 5);
    expect(first).toBe(second);
  });

  test.each(["this", "null"])("a shake of %s is a column to each side, unless motion is reduced", (target) => {
    const game = () => scripted(`this.tree.effect(${target}, { shake: true });`, { looks: { actor }, map: [".@."] });
    expect(columns(played(game()), [0, 44, 300])).toEqual([3, 1, 2]);
    const calm = watch(game(), true);
    calm.game.step("go");
    expect(columns(calm, [0, 44])).toEqual([2, 2]);
  });

  test("a lunge at a neighbour shows", () => {
    expect(columns(acted("this.tree.effect(this, { lunge: { x: 1, y: 0 } });"), [0, 120, 240])).toEqual([0, 1, 0]);
  });

  test("a fade mixes into the colours", () => {
    const { at, terminal } = acted('this.tree.effect(null, { fade: "in", color: "#000000" });');
    expect(at([0, 200, 400], () => terminal().styles[1].color)).toEqual(["#000000", "#7f0000", "#ff0000"]);
  });

  test("texts that cannot rise above the first row do not cover each other", () => {
    const body = 'for (const text of ["one", "two"]) this.tree.effect(this, { text });';
    const { at, text } = acted(body, { map: [".@.", "...", "..."] });
    expect(at([300], () => text().map((row) => row.trim()))).toEqual([["one", "two", ""]]);
  });

  test("a floor whose sprite leaves gaps shows as dots", () => {
    const floor = { sprite: ["....", ".##.", ".##.", "...."], tint: "#888" };
    expect(acted("", { looks: { actor, floor }, map: ["@.."] }).text()).toEqual([" []· ·"]);
  });

  test("a long value gets large cells, and in small ones never reads as another", () => {
    const { game, text } = acted("this.value = 128;", { looks: { actor: { text: "{value}" } } });
    expect([hasLargeArt(game.scene), text(2)[0].trim(), text(1)[0].trim()]).toEqual([true, "128", "1…"]);
  });
});

describe("labels", () => {
  const inked = (label, cell) => {
    const { pixels, width } = watch(scripted("", { looks: { actor: { sprite: ["#"], label } } })).picture(cell);
    const inks = [...pixels.keys()].filter((at) => pixels[at] === PINK);
    const [xs, ys] = [inks.map((at) => at % width), inks.map((at) => Math.floor(at / width))];
    return { count: inks.length, box: [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)] };
  };

  test("a long label is drawn whole, in one line, inside its cell", () => {
    const { count, box } = inked({ text: "16384", color: "#f0f" }, 64);
    expect(count).toBe(4 * lettering("16384", PINK).pixels.filter(Boolean).length);
    expect([box[2] < 64, box[3] - box[1] + 1]).toEqual([true, 14]);
  });

  test("a badge lies over a frame mark and the cursor", () => {
    const badge = { text: "7", background: "#f0f" };
    const { stage, picture } = watch(scripted("", { looks: { actor: { sprite: ["#"], tint: "#888", badge } } }));
    const plate = () => picture(64).pixels.filter((pixel) => pixel === PINK).length;
    const [whole, plain] = [plate(), bytes(picture(64))];
    stage.highlights = { cursor: { x: 0, y: 0 }, marks: [{ x: 0, y: 0, shape: "frame" }], tooltip: [] };
    expect([whole > 0, plate(), bytes(picture(64)).equals(plain)]).toEqual([true, whole, false]);
  });

  test("a label stands where the look says", () => {
    const [left, top] = inked({ text: "7", color: "#f0f", at: "bottom-right", size: 0.25 }, 64).box;
    expect(Math.min(left, top)).toBeGreaterThan(40);
  });

  test("every Polish letter differs from all other letters", () => {
    const letters = [..."aąbcćdeęfghijklłmnńoópqrsśtuvwxyzźż"].flatMap((letter) => [letter, letter.toUpperCase()]);
    const drawn = [...letters, "?"].map((letter) => bytes(lettering(letter, PINK)).toString("hex"));
    expect(new Set(drawn).size).toBe(letters.length + 1);
  });
});

test.each(SHIPPED_GAMES)("watching %s changes nothing, and ends on the picture that a new stage draws", (name) => {
  const step = fc.tuple(fc.nat(), fc.nat(9), fc.nat(400));
  const check = (steps) => {
    const [plain, game] = [loadGame(name, { seed: 1 }), loadGame(name, { seed: 1 })];
    const { show, picture } = watch(game);
    for (const [choice, kind, wait] of steps) {
      const legal = name === "duel" ? game.scene.data.examples.slice(plain.tick) : plain.legalActions();
      const line = ["undo", "restart"][kind] ?? legal[name === "duel" ? 0 : choice % legal.length] ?? "wait";
      for (const each of [plain, game]) each.input(game.scene.isRealTime ? `${line}\nwait 9` : line);
      show.pass(wait);
      show.drawn(() => game.board.rows());
    }
    expect(game.save()).toBe(plain.save());
    show.pass(100_000);
    expect(show.drawn(() => game.board.rows())).toEqual(plain.board.rows());
    if (game.status !== "playing") return;
    const fresh = new Stage(game.scene, game.tree, undefined, show);
    expect(bytes(picture()).equals(bytes(drawStage(fresh)))).toBe(true);
  };
  fc.assert(fc.property(fc.array(step, { maxLength: 30, size: "max" }), check), { seed: 1, numRuns: 2 });
});
