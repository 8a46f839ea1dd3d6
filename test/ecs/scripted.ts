import { parseGame } from "gridot";
import { expect } from "vitest";
import { folderWith } from "../support.ts";

const NAMES =
  /\b(Script|Node|int|float|text|flag|oneOf|ref|list|dict|grid|cell|counter|signal|Not|Or|Wall|Pushable|Health|defineComponent|defineSystem)\b/g;

/** A game whose node "main" runs the class `Main` of `source`. `reopen` loads a save of it. */
export function scripted(source, keys = {}) {
  const scene = { version: 1, scripts: ["./main.ts"], nodes: [{ name: "main", script: "Main" }] };
  const whole = { ...scene, legend: { ".": {} }, map: ["...", "..."], ...keys };
  const imports = `import { ${[...new Set(source.match(NAMES))]} } from "gridot";`;
  const file = folderWith({ "main.ts": `${imports}\n${source}`, "game.json": whole })("game.json");
  const reopen = (save) => parseGame(save, { scene: file, onNotice() {} });
  return { game: parseGame(whole, { file }), reopen, file };
}

/** Plays `lines`, and requires that undo, redo, clones and saves all give the states that it went through. */
export function expectKept({ game: first, reopen }, lines, see) {
  const game = first.clone();
  const view = (each) => ({ hash: each.hash, seen: structuredClone(see(each)) });
  const views = [view(game)];
  const half = lines.length >> 1;
  let copies = [];
  for (const [index, line] of lines.entries()) {
    if (index === half) copies = [game.clone(), reopen(game.save()), reopen({ ...JSON.parse(game.save()), hash: "" })];
    for (const each of [game, ...copies]) each.step(line);
    views.push(view(game));
    for (const copy of copies) expect(view(copy)).toEqual(views.at(-1));
  }
  for (const each of [game, ...copies.slice(0, 2)]) {
    while (each.undo()) expect(view(each)).toEqual(views[each.tick]);
    while (each.redo()) expect(view(each)).toEqual(views[each.tick]);
    each.restart();
    expect(view(each)).toEqual(views[0]);
    each.undo();
    expect(view(each)).toEqual(views[each.tick]);
  }
}
