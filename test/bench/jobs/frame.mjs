// A frame of a Tiled map of 500 × 500 cells, and of one that just fills a screen of 40 × 24. Both have two layers of
// scenery, walls that are tiles and crates that are nodes. In each frame the hero steps, and the view follows.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { encode } from "fast-png";
import { cameraOf, drawStage, loadGame, Show, Stage } from "../internals.mjs";
import { median, report, rounded, scratch, seeded, times } from "../measure.mjs";

const SCREEN = [40, 24];
const TILE = 16;
const [WALL, CRATE, HERO] = [6, 7, 8];

const random = seeded(1);
const sheet = new Uint8Array(4 * 8 * TILE * TILE).map((_, at) => (at % 4 === 3 ? 255 : random(256)));
writeFileSync(join(scratch, "sheet.png"), encode({ width: 8 * TILE, height: TILE, data: sheet }));
const game = {
  version: 1,
  systems: ["input", "push"],
  input: { left: ["a"], right: ["d"] },
  tiles: { wall: { layer: "walls", solid: true } },
  prefabs: { crate: { pushable: {} }, hero: { controlled: {} } },
  camera: { size: SCREEN },
};
writeFileSync(join(scratch, "game.json"), JSON.stringify(game));

function watched(game) {
  const show = new Show(game);
  return { game, show, stage: new Stage(game.scene, game.tree, cameraOf(game.scene, game.tree), show) };
}

function open(width, height) {
  const layer = (gidAt) => ({
    type: "tilelayer",
    width,
    height,
    data: times(width * height, (_, cell) => gidAt(cell % width, Math.floor(cell / width))),
  });
  const scattered = () => (random(8) === 0 ? WALL : random(20) === 0 ? CRATE : 0);
  const things = (x, y) => (y !== height >> 1 ? scattered() : x === width >> 1 ? HERO : 0);
  const tiles = Object.entries({ wall: WALL, crate: CRATE, hero: HERO }).map(([type, gid]) => ({ id: gid - 1, type }));
  const size = { tilewidth: TILE, tileheight: TILE };
  const map = {
    ...size,
    width,
    height,
    properties: [{ name: "extends", value: "game.json" }],
    tilesets: [{ firstgid: 1, image: "sheet.png", tiles, ...size }],
    layers: [layer(() => 1 + random(3)), layer(() => (random(5) === 0 ? 4 + random(2) : 0)), layer(things)],
  };
  writeFileSync(join(scratch, "map.tmj"), JSON.stringify(map));
  const game = loadGame(join(scratch, "map.tmj"));
  return watched(game);
}

/** The processor's time for a frame, with its pixels or only as far as a canvas would be told what to draw. */
function milliseconds({ game, show, stage }, withPixels) {
  const frames = withPixels ? 60 : 600;
  const start = process.cpuUsage();
  for (let frame = 0; frame < frames; frame++) {
    show.hurry();
    game.step(frame % 20 < 10 ? "right" : "left");
    show.pass(16);
    show.drawn(() => {
      stage.focus();
      const region = cameraOf(game.scene, game.tree);
      stage.lookAt(region);
      if (withPixels) drawStage(stage, TILE, region);
      else stage.draw(() => {});
    });
  }
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / frames;
}

const maps = [open(500, 500), open(...SCREEN)];
for (const [job, withPixels] of [
  ["a frame of 500 × 500", true],
  ["  before its pixels", false],
]) {
  const rounds = times(5, () => maps.map((map) => milliseconds(map, withPixels)));
  const [large, small] = [0, 1].map((index) => median(rounds.map((round) => round[index])));
  report(job, large / small, "× one of 40 × 24", ["<=", 2], `${rounded(large)} and ${rounded(small)} ms`);
}
