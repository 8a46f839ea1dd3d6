import { GridotError } from "../base/errors.ts";
import { Look } from "../ecs/builtin.ts";
import type { Store } from "../ecs/store.ts";
import type { Game } from "../game/game.ts";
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

/** Writes what is in each cell of one game. After a step, it visits only the cells that the journal names. */
export class ObservationWriter {
  /** What the last `drawChanges` wrote: pairs of an index into the canvas and its new code. */
  readonly changes: number[] = [];
  /** By entity: its cell before the step. */
  private cellsBefore = new Int32Array(0);
  /** By layer: the codes of the cell that was read last. */
  private readonly stack: Uint16Array;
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
    this.stack = new Uint16Array(vocabulary.layers.length);
    this.tileLayers = scene.tileSet.layers.map(({ name }) => vocabulary.tileLayers.get(name) ?? 0);
    this.tileCodes = [0, ...scene.tileSet.kinds.map(({ name }) => vocabulary.tiles.get(name) ?? 0)];
  }

  drawAll(canvas: Canvas): void {
    const { grid } = this.game.tree.world;
    if (grid.width > canvas.width || grid.height > canvas.height)
      throw new GridotError(
        `a board of ${grid.width} × ${grid.height} is past the observations' limit of ${canvas.width} × ${canvas.height}; raise the option "size"`,
      );
    canvas.codes.fill(0);
    for (let y = 0; y < grid.height; y++) for (let x = 0; x < grid.width; x++) this.draw(canvas, grid.cellAt(x, y));
    this.changes.length = 0;
  }

  /** Call before a step, with the journal empty. */
  beginStep(): void {
    const { cellOf } = this.game.tree.world.grid;
    if (this.cellsBefore.length === cellOf.length) this.cellsBefore.set(cellOf);
    else this.cellsBefore = cellOf.slice();
  }

  /** Updates a canvas that shows the position as of `beginStep`. */
  drawChanges(canvas: Canvas): void {
    const { journal, columns, grid } = this.game.tree.world;
    const { places } = journal;
    this.changes.length = 0;
    let lastId = 0;
    for (let entry = 0; entry < journal.length; entry++) {
      const place = places[2 * entry + 1];
      if (columns[places[2 * entry]].type === "cells") this.draw(canvas, place);
      else if (place !== lastId) {
        lastId = place;
        const before = place < this.cellsBefore.length ? this.cellsBefore[place] : 0;
        const after = grid.cellOf[place];
        if (before !== 0) this.draw(canvas, before);
        if (after !== 0 && after !== before) this.draw(canvas, after);
      }
    }
  }

  private draw({ codes, width, height }: Canvas, cell: number): void {
    const { stack } = this;
    const { grid } = this.game.tree.world;
    this.readCell(cell);
    let at = grid.yOf(cell) * width + grid.xOf(cell);
    for (let layer = 0; layer < stack.length; layer++, at += width * height) {
      if (codes[at] === stack[layer]) continue;
      codes[at] = stack[layer];
      this.changes.push(at, stack[layer]);
    }
  }

  private readCell(cell: number): void {
    const { looks, goals, fog, vocabulary, tileLayers, stack } = this;
    const { tree } = this.game;
    const { grid } = tree.world;
    for (let layer = 0; layer < stack.length; layer++) stack[layer] = 0;
    const sight = fog ? fog.column.data[cell] : VISIBLE;
    if (sight === UNSEEN) return;
    stack[0] = sight === VISIBLE ? SEEN_CELL : REMEMBERED_CELL;
    for (let layer = 0; layer < tileLayers.length; layer++)
      stack[tileLayers[layer]] = this.tileCodes[tree.tiles.columns[layer].data[cell]];
    for (let id = grid.first[cell]; id > 0; id = grid.next[id]) {
      if (fog && !fog.shows(id)) continue;
      if (looks.has(id)) {
        const code = this.codeOf(id);
        if (code !== 0) stack[vocabulary.layerOfLook(looks.fields.layer.data[id])] = code;
      } else if (goals.has(id) && vocabulary.targetLayer >= 0)
        stack[vocabulary.targetLayer] = vocabulary.targets.get(goals.fields.kind.get(id) as string) ?? 0;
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
