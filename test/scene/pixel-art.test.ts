import { parseGame } from "gridot";
import { expect, test } from "vitest";

const hero = (look) => ({ looks: { hero: look } });
const beep = { pitches: [440], seconds: 0.1 };

test.each([
  [hero({ sprite: "brics" }), 'unknown sprite "brics"; did you mean "bricks"?'],
  [hero({ when: { inPlace: { frames: ["stone", "ston"] } } }), 'unknown sprite "ston"'],
  [{ legend: { "!": { look: { sprite: "brics" } } } }, 'did you mean "bricks"?'],
  [{ nodes: [{ children: [{ look: { when: { inPlace: { overlay: ["Q"] } } } }] }] }, '"Q" has no colour'],
  [hero({ sprite: ["##", "#"] }), "this row is 1 long and the first 2"],
  [{ sprites: { mine: ["#Q"] } }, '"Q" has no colour; add it to "palette"'],
  [{ palette: { red: "#f00" } }, "use one character"],
  [{ palette: { r: "red" } }, 'must be a colour like "#ffcc00"'],
  [hero({ tint: "red" }), "must be a colour"],
  [hero({ label: "{pushable.knd}" }), 'did you mean "pushable.kind"?'],
  [{ nodes: [{ look: { colorBy: "pushable.knd" } }] }, 'did you mean "pushable.kind"?'],
  [hero({ when: { inPlace: { colorBy: "pushable.knd" } } }), 'did you mean "pushable.kind"?'],
  [hero({ on: { pushd: { frames: ["stone"], seconds: 1 } } }), 'did you mean "pushed"?'],
  [{ sounds: { wun: beep } }, 'did you mean "won"?'],
  [{ sounds: { moved: { ...beep, look: "heroe" } } }, 'did you mean "hero"?'],
  [{ tileSize: 5000 }, "at most 512"],
])("%j is a mistake with a place and advice", (keys, advice) => {
  const load = () => parseGame({ version: 1, extends: "stones", ...keys }, { file: "mine.json" });
  expect(load).toThrow(advice);
  expect(load).toThrow(/^mine\.json:\d+:\d+: /);
});
