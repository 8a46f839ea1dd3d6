export const RULES = ["[ < player | iron ] -> [ < player | < iron ]", "[ > player | crate ] -> [ > player | > crate ]"];

const things = Object.fromEntries(["player", "iron", "crate", "wall"].map((name) => [name, { layer: "things" }]));
const glyphs = { "#": "wall", "@": "player", I: "iron", C: "crate", o: "socket" };

/** A game of rules without a map: the player pushes crates and pulls iron onto sockets. */
export const CRATES = {
  version: 1,
  systems: ["rewrite"],
  tiles: { socket: { layer: "floor" }, ...things },
  sets: { load: "iron or crate" },
  legend: { ".": {}, ...Object.fromEntries(Object.entries(glyphs).map(([glyph, tile]) => [glyph, { tile }])) },
  rules: RULES,
  win: ["all socket on load"],
};
