import { parseGame } from "gridot";

/** Small games of rules. The capital letters are solid things, and the small ones lie on the floor. */
export const sceneOf = (rules, map, more = {}) => ({
  version: 1,
  systems: ["rewrite"],
  input: { left: [], right: [], up: [], down: [], action: [] },
  tiles: {
    x: { layer: "floor" },
    y: { layer: "floor" },
    ...Object.fromEntries(["player", "wall", "a", "b", "c"].map((name) => [name, { layer: "things" }])),
  },
  sets: { ab: "a or b", ax: "a or x", loaded: "a and x" },
  legend: {
    ".": {},
    "@": { tile: "player" },
    "#": { tile: "wall" },
    ...Object.fromEntries([..."ABCxy"].map((glyph) => [glyph, { tile: glyph.toLowerCase() }])),
    "*": { tile: ["a", "x"] },
  },
  rules: [rules].flat(),
  map: map.split(" "),
  ...more,
});

export const gameOf = (...args) => parseGame(sceneOf(...args));
export const boardOf = (game) => game.board.rows().join(" ");

/** `moves` are letters, with "!" for the action key. */
export function play(game, moves) {
  for (const move of moves) move === "!" ? game.step("action") : game.play(move);
  return game;
}

export const PUSH = "[ > player | ab ] -> [ > player | > ab ]";
