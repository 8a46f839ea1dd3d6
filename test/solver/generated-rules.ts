// Small random games of rules, and a plain breadth-first search that uses none of the solver's code.

import fc from "fast-check";
import { parseGame } from "gridot";

const LAYERS = {
  floor: ["goal", "ice", "stain"],
  shade: ["shadow", "dust"],
  things: ["left", "right", "crate", "barrel", "wall"],
};
const GLYPHS = { g: "goal", i: "ice", s: "stain", p: "left", c: "crate", b: "barrel", "#": "wall", d: "dust" };
const tiles = Object.fromEntries(
  Object.entries(LAYERS).flatMap(([layer, kinds]) => kinds.map((kind) => [kind, { layer }])),
);
const legend = { ".": {}, ...Object.fromEntries(Object.entries(GLYPHS).map(([glyph, tile]) => [glyph, { tile }])) };
const sets = { player: "left or right", load: "crate or barrel", thing: "player or load or wall" };

/** Each capital stands for one choice from its list, the same throughout a rule. */
const CHOICES = {
  T: ["crate", "barrel", "load"],
  K: ["crate", "barrel", "wall"],
  F: ["goal", "ice", "stain"],
  G: ["goal", "ice", "stain"],
  S: ["shadow", "dust"],
  P: ["player", "left", "right"],
  W: ["", "horizontal", "vertical", "down"],
};
const TEMPLATES = [
  "W [ > P | T ] -> [ > P | > T ]",
  "W [ > P | T ] -> [ > P S | > T ]",
  "[ > T | load ] -> [ > T | > load ]",
  "W [ < P | T ] -> [ < P | < T ]",
  "W [ > P | K | no thing ] -> [ | P | K ]",
  "[ > P | K ] -> [ K | P ]",
  "[ > P | ... | T ] -> [ > P | ... | > T ]",
  "[ > P | F ] -> cancel",
  "[ > T | F ] -> [ T | F ]",
  "W [ > P | no thing ] -> [ | P ]",
  "[ action P | K ] -> [ P | ]",
  "[ action P ] [ T ] -> [ P ] [ down T ]",
  "[ stationary P F ] -> [ P G ]",
  "[ > P F ] -> [ > P K ]",
  "[ > P | T ] -> [ > P | no T ]",
  "[ > crate | F ] -> [ > barrel | F ]",
  "left [ > player ] -> [ > left ]",
  "right [ > player ] -> [ > right ]",
  "[ S ] -> [ ]",
  "[ moving P ] -> [ moving P S ]",
  "[ S F ] -> [ S G ]",
  "[ F ] -> [ F no T ]",
  "down [ stationary T | no thing ] -> [ > T | ] again",
  "[ > P ] -> [ > P ] again",
  "rigid [ > P | T ] -> [ > P | > T ]",
  "[ > P | wall ] -> [ > P | wall ] sfx0",
  "late down [ T | no S ] -> [ T | S ]",
  "late [ T F ] -> [ F ]",
  "late [ P F ] -> [ P G ]",
  "late [ P F ] -> [ P ]",
  "late [ P F ] -> [ F ]",
  "[ action P | K ] -> [ | ]",
  "late [ P F ] -> restart",
  "late [ P F ] -> checkpoint",
  "late [ P F ] [ wall ] -> [ P F ] [ ]",
  "late [ crate | crate ] -> [ barrel | ]",
  "late W [ F | no thing no G ] -> [ F | S ]",
  "late [ barrel F ] -> win",
  "late [ F no P ] -> [ F S ]",
];
const WINS = [
  "all goal on T",
  "all T on F",
  "some T on F",
  "all P on F",
  "some P on F",
  "all F on P",
  "no T",
  "no F",
  "no T on F",
  "no P on F",
  "some barrel",
  "some F on S",
];

const filled = (templates) =>
  fc
    .tuple(fc.constantFrom(...templates), fc.array(fc.nat(), { minLength: 7, maxLength: 7 }))
    .map(([text, picks]) =>
      Object.entries(CHOICES).reduce(
        (rule, [letter, words], index) => rule.replaceAll(letter, words[picks[index] % words.length]),
        text,
      ),
    );

const WIDTH = 4;
const CELLS = 12;

export const ruleScenes = fc.noBias(
  fc
    .record({
      pushes: fc.boolean(),
      rules: fc.array(filled(TEMPLATES), { minLength: 1, maxLength: 5 }),
      win: fc.oneof(fc.array(filled(WINS), { minLength: 1, maxLength: 2 }), fc.constant(["all goal on load"])),
      extras: fc.subarray([..."cbgis##dp"], { maxLength: 5 }),
      order: fc.shuffledSubarray([...Array(CELLS).keys()], { minLength: CELLS }),
      requirePlayerMovement: fc.nat(5).map((number) => number === 0),
    })
    .map(({ pushes, rules, win, extras, order, requirePlayerMovement }) => {
      const glyphs = ["p", "c", "g", ...extras];
      const cells = order.map((place) => glyphs[place] ?? ".").join("");
      return {
        version: 1,
        systems: ["rewrite"],
        input: { left: [], right: [], up: [], down: [], action: [] },
        settings: { requirePlayerMovement, maxRounds: 20 },
        ...{ tiles, legend, sets, win },
        rules: pushes ? ["[ > player | load ] -> [ > player | > load ]", ...rules] : rules,
        map: cells.match(new RegExp(`.{${WIDTH}}`, "g")),
      };
    }),
);

/** Nothing for a scene with a rule that the language refuses. */
export function gameOf(scene) {
  try {
    return parseGame(scene);
  } catch {
    return undefined;
  }
}

/** The fewest of `lines` that win, Infinity if none do, or undefined past `most` positions. */
export function fewestLines(start, lines, keyOf, most = 400) {
  const game = start.clone();
  const { position } = game.history;
  const ways = new Map([[keyOf(game), []]]);
  const undoTo = (entry) => {
    while (game.history.position > entry) game.undo();
  };
  for (const way of ways.values()) {
    if (ways.size > most) return undefined;
    for (const line of way) game.step(line);
    const here = game.history.position;
    for (const line of lines) {
      game.step(line);
      if (game.status === "won") return way.length + 1;
      const key = game.status === "playing" && keyOf(game);
      if (key && !ways.has(key)) ways.set(key, [...way, line]);
      undoTo(here);
    }
    undoTo(position);
  }
  return Infinity;
}
