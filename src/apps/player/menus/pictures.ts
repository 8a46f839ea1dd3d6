import type { Game } from "../../../game/game.ts";
import type { Menu } from "../../../play/menu.ts";
import type { Play } from "../../../play/play.ts";
import { cameraOf } from "../../../view/camera.ts";
import { Artist, hasArt } from "../../../view/pixel/art/artist.ts";
import { regionOf, Stage } from "../../../view/pixel/stage.ts";
import { canvasOf, Painter } from "../canvas.ts";
import { type Child, el } from "../dom.ts";

const MOST_PORTRAITS = 4;
/** In pixels: about as much as a menu shows. */
const LONGEST_SIDE = 900;

/** A level's first position, or for a game without a board some of its looks. */
export function preview(game: Game | undefined): Child {
  if (!game) return undefined;
  const { scene, tree } = game;
  const artist = Artist.of(scene);
  if (game.board.height === 0) {
    const looks = scene.looks.names.map((name) => scene.looks.named(name)).filter(hasArt);
    const portraits = looks
      .slice(0, MOST_PORTRAITS)
      .map((appearance) => artist.frames(tree, { id: 0, glyph: "", appearance }));
    return el("div", "preview", ...portraits.map(([frame]) => canvasOf(frame, "portrait")));
  }
  const region = cameraOf(scene, tree) ?? regionOf(tree);
  const { left, top, right, bottom } = region;
  const [width, height] = [(right - left) * artist.tile, (bottom - top) * artist.tileHeight];
  const fitting = LONGEST_SIDE / Math.max(width, height);
  const scale = Math.floor(fitting) || fitting;
  const canvas = el("canvas", { width: width * scale, height: height * scale });
  new Painter(canvas, new Stage(scene, tree, region)).paint(0, scale, left * artist.tile, top * artist.tileHeight);
  return el("div", "preview", canvas);
}

/** The picture that a game has for its title or its ending. */
export function ownPicture({ source, session }: Play, menu: Menu): Child {
  const scene = menu.kind === "main" ? source?.scene(1) : menu.isFinal ? session?.game.scene : undefined;
  const sprite = scene?.data.screens?.[menu.kind === "main" ? "title" : "ending"]?.picture;
  const bitmap = scene && sprite && Artist.of(scene).picture(sprite);
  return bitmap && el("div", "preview own", canvasOf(bitmap));
}
