import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Game } from "../../../game/game.ts";
import type { Item, Menu } from "../../../play/menu.ts";
import type { Play } from "../../../play/play.ts";
import { cameraOf } from "../../../view/camera.ts";
import type { Bitmap } from "../../../view/pixel/art/bitmap.ts";
import { hasArt, SpriteCache } from "../../../view/pixel/art/sprite-cache.ts";
import { regionOf, Stage } from "../../../view/pixel/stage.ts";
import { CanvasPainter } from "../canvas.ts";
import { Pixels } from "../parts.tsx";

const MOST_PORTRAITS = 4;
/** In pixels: about as much as a menu shows. */
const LONGEST_SIDE = 900;

function paintBoard(canvas: HTMLCanvasElement, { scene, tree }: Game): void {
  const { tile, tileHeight } = SpriteCache.of(scene);
  const region = cameraOf(scene, tree) ?? regionOf(tree);
  const { left, top, right, bottom } = region;
  const [width, height] = [(right - left) * tile, (bottom - top) * tileHeight];
  const fitting = LONGEST_SIDE / Math.max(width, height);
  const scale = Math.floor(fitting) || fitting;
  canvas.width = width * scale;
  canvas.height = height * scale;
  new CanvasPainter(canvas, new Stage(scene, tree, region)).paint(scale, left * tile, top * tileHeight);
}

function portraitsOf({ scene, tree }: Game): VNode[] {
  const looks = scene.looks.names.map((name) => scene.looks.named(name)).filter(hasArt);
  return looks.slice(0, MOST_PORTRAITS).map((appearance) => {
    const [frame] = SpriteCache.of(scene).frames(tree, { id: 0, glyph: "", appearance });
    return <Pixels key={appearance} bitmap={frame} class="portrait" />;
  });
}

/** A level's first position, or for a game without a board some of its looks. */
export function Preview({ of }: { of: Item | Menu }): VNode | undefined {
  const game = useMemo(() => of.preview?.(), [of]);
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (game && canvas.current) paintBoard(canvas.current, game);
  }, [game]);
  return game && <div class="preview">{game.board.height > 0 ? <canvas ref={canvas} /> : portraitsOf(game)}</div>;
}

/** The picture that a game has for its title or its ending. */
function ownPicture({ source, session }: Play, menu: Menu): Bitmap | undefined {
  const isTitle = menu.kind === "main";
  const scene = isTitle
    ? source?.data.screens?.title && source.scene(1)
    : menu.isFinal
      ? session?.game.scene
      : undefined;
  const sprite = scene?.data.screens?.[isTitle ? "title" : "ending"]?.picture;
  return scene && sprite ? SpriteCache.of(scene).picture(sprite) : undefined;
}

export function MenuPicture({ play, menu }: { play: Play; menu: Menu }): VNode {
  const own = useMemo(() => ownPicture(play, menu), [play, menu]);
  if (!own) return <Preview of={menu} />;
  return (
    <div class="preview own">
      <Pixels bitmap={own} />
    </div>
  );
}
