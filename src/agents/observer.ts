import { GridotError } from "../base/errors.ts";
import { Look } from "../ecs/builtin.ts";
import type { Store } from "../ecs/store.ts";
import type { Game } from "../game/game.ts";
import { RESTART } from "../game/history.ts";
import { Goal } from "../rules/push/pushable.ts";
import { type Fog, fogOf, UNSEEN, VISIBLE } from "../rules/sight/fog.ts";
import { REMEMBERED_CELL, SEEN_CELL, type Vocabulary } from "./vocabulary.ts";

export type Codes = Uint8Array | Uint16Array;

/** One game's part of the observations: `codes[(layer * height + y) * width + x]`. */
export interface Canvas {
  readonly codes: Codes;
  readonly width: number;
  readonly height: number;
}

/** Writes what is in each cell of one game. After the first time, it visits only the cells that the journal names. */
export class Observer {
  /** By entity: the cell where it was last drawn. */
  private drawnAt = new Int32Array(0);
  private renumberings = 0;
  private readonly stale: number[] = [];
  private readonly looks: Store<typeof Look.fields>;
  private readonly goals: Store<typeof Goal.fields>;
  private readonly fog: Fog | undefined;
  /** The vocabulary's numbers, by the scene's own. */
  private readonly tileLayers: number[];
  private readonly tileCodes: number[];

  constructor(
    private readonly game: Game,
    private readonly vocabulary: Vocabulary,
  ) {
    const { tree, scene } = game;
    this.looks = tree.world.store(Look);
    this.goals = tree.world.store(Goal);
    this.fog = fogOf(tree);
    this.tileLayers = scene.tileSet.layers.map(({ name }) => vocabulary.tileLayers.get(name) ?? 0);
    this.tileCodes = [0, ...scene.tileSet.kinds.map(({ name }) => vocabulary.tiles.get(name) ?? 0)];
  }

  drawAll(canvas: Canvas): void {
    const { grid, numbering } = this.game.tree.world;
    if (grid.width > canvas.width || grid.height > canvas.height)
      throw new GridotError(
        `a board of ${grid.width} × ${grid.height} is past the observations' limit of ${canvas.width} × ${canvas.height}; raise the option "size"`,
      );
    this.renumberings = numbering.changes;
    this.drawnAt = grid.cellOf.slice();
    canvas.codes.fill(0);
    for (let y = 0; y < grid.height; y++) for (let x = 0; x < grid.width; x++) this.draw(canvas, grid.cellAt(x, y));
  }

  /** Follows the tick that was just played. */
  drawChanges(canvas: Canvas): void {
    const { stale, drawnAt } = this;
    const { journal, columns, grid, numbering } = this.game.tree.world;
    const { codes, position, lastMark } = this.game.history;
    const isRenumbered = numbering.changes !== this.renumberings || drawnAt.length !== grid.cellOf.length;
    if (isRenumbered || codes[position - 1] === RESTART) {
      this.drawAll(canvas);
      return;
    }
    let count = 0;
    for (let entry = lastMark; entry < journal.length; entry++) {
      const place = journal.places[2 * entry + 1];
      if (columns[journal.places[2 * entry]].type === "cells") stale[count++] = place;
      else {
        const cell = grid.cellOf[place];
        if (drawnAt[place] !== cell) stale[count++] = drawnAt[place];
        stale[count++] = cell;
        drawnAt[place] = cell;
      }
    }
    for (let i = 0; i < count; i++) if (stale[i] !== 0 && stale[i] !== stale[i - 1]) this.draw(canvas, stale[i]);
  }

  private draw({ codes, width, height }: Canvas, cell: number): void {
    const { looks, goals, fog, vocabulary, tileLayers } = this;
    const { tree } = this.game;
    const { grid } = tree.world;
    const [x, y] = [grid.xOf(cell), grid.yOf(cell)];
    const area = width * height;
    const at = y * width + x;
    for (let place = at; place < codes.length; place += area) codes[place] = 0;
    const sight = fog ? fog.at(x, y) : VISIBLE;
    if (sight === UNSEEN) return;
    codes[at] = sight === VISIBLE ? SEEN_CELL : REMEMBERED_CELL;
    for (let layer = 0; layer < tileLayers.length; layer++)
      codes[tileLayers[layer] * area + at] = this.tileCodes[tree.tiles.columns[layer].data[cell]];
    for (let id = grid.first[cell]; id > 0; id = grid.next[id]) {
      if (fog && !fog.shows(id)) continue;
      if (looks.has(id)) {
        const code = this.codeOf(id);
        if (code !== 0) codes[vocabulary.layerOfLook(looks.fields.layer.data[id]) * area + at] = code;
      } else if (goals.has(id) && vocabulary.targetLayer >= 0)
        codes[vocabulary.targetLayer * area + at] = vocabulary.targets.get(goals.fields.kind.get(id) as string) ?? 0;
    }
  }

  /** 0 for a node that is hidden from the player. */
  private codeOf(id: number): number {
    const { tree, scene } = this.game;
    const codes = this.vocabulary.looks.get(this.looks.fields.name.get(id) as string);
    if (!codes) return 0;
    const variant = codes.hasVariants ? scene.looks.lastVariantOf(tree, id) : -1;
    if (variant < 0 ? codes.isHidden : scene.looks.appearanceOf(tree, id).hidden) return 0;
    const own = codes.byGlyph.size > 0 ? codes.byGlyph.get(scene.looks.glyphOf(tree, id)) : undefined;
    return (own ?? codes.plain) + 1 + variant;
  }
}
