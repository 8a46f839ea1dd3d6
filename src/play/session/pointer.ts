import { ahead, type Direction, type Point } from "../../base/direction.ts";
import { formatEvent } from "../../game/lines.ts";
import { walkTo } from "../../rules/push/walk-to.ts";
import { fogOf } from "../../rules/sight/fog.ts";
import type { Action } from "../../scene/input/action.ts";
import type { MarkedCell } from "../../tree/marks.ts";
import { focusOf, playerOf } from "../../view/camera.ts";
import { type Highlights, NO_HIGHLIGHTS } from "../../view/highlights.ts";
import { shownValue } from "../../view/pixel/figures.ts";
import { previewOf } from "../../view/preview.ts";
import { tryInput } from "../../view/trial.ts";
import type { Session } from "./session.ts";

/** In cells. On a larger board, finding a path for each move of the mouse would be felt. */
const LARGEST_PATH_BOARD = 40_000;
const MOST_PRINTED = 4;
const PATH_COLOR = "#ffffff";

const isSame = (a: Point | undefined, b: Point | undefined): boolean => a?.x === b?.x && a?.y === b?.y;

export const lineAt = ({ name }: Action, { x, y }: Point): string =>
  formatEvent({ action: name, args: [`${x}`, `${y}`] });

/** The cell that the mouse, a finger or the keys point at, and what is shown over the board for it. */
export class Pointer {
  cell: Point | undefined;
  /** Call `refresh` after a change to the game or the cell. */
  highlights = NO_HIGHLIGHTS;
  /** A finger has played at the cell, so the player is not asking what another click there would do. */
  private hasTapped = false;
  /** The session's count of changes when a first tap showed its preview at the cell. */
  private armedAt: number | undefined;
  /** All that the highlights were worked out from. */
  private inputs = "";

  constructor(private readonly session: Session) {}

  /** The cell, or else where the keys' cursor starts. */
  get cellOrStart(): Point {
    const { game, controls } = this.session;
    if (this.cell && game.board.contains(this.cell)) return this.cell;
    const player = controls.hasPointer ? undefined : focusOf(game.scene, game.tree);
    return player ?? { x: game.board.width >> 1, y: game.board.height >> 1 };
  }

  /** Whether a first tap is showing its preview, so that the next tap on the cell plays. */
  get isArmed(): boolean {
    return this.armedAt === this.session.changes;
  }

  /** Returns whether it moved. It stays off the board of a game that has no use for it. */
  moveTo(cell: Point | undefined): boolean {
    const { controls, game } = this.session;
    const isUsed = controls.hasCursor || controls.walksOnClick;
    const to = cell && isUsed && game.board.contains(cell) ? cell : undefined;
    if (isSame(to, this.cell)) return false;
    [this.cell, this.hasTapped, this.armedAt] = [to, false, undefined];
    return true;
  }

  /** Where an arrow key takes it. */
  beside(direction: Direction): Point {
    const from = this.cellOrStart;
    const to = ahead(from, direction);
    return this.session.game.board.contains(to) ? to : from;
  }

  /** A finger taps the cell. Returns whether that plays: a first tap does not, if `action` has a preview to show. */
  tap(action: Action | undefined): boolean {
    const { cell, session } = this;
    const isFirst = cell && action?.preview && !this.isArmed && this.tried(action, cell);
    this.armedAt = isFirst ? session.changes : undefined;
    this.hasTapped = !isFirst;
    return !isFirst;
  }

  /** Works the highlights out anew if they may differ. It runs scripts, so it may throw, and never inside `drawn`. */
  refresh(): void {
    const { cell, session, hasTapped, armedAt } = this;
    const { changes, isAnimating, isOver, takesAction } = session;
    const inputs = [changes, cell?.x, cell?.y, isAnimating, isOver, takesAction, hasTapped, armedAt].join();
    if (inputs === this.inputs) return;
    this.inputs = inputs;
    const cursor = session.controls.hasCursor && !isOver ? cell : undefined;
    // These remain if a script throws.
    this.highlights = cursor ? { ...NO_HIGHLIGHTS, cursor } : NO_HIGHLIGHTS;
    if (isAnimating || session.game.status !== "playing") return;
    const { game, localize, words } = session;
    const { marks, tooltip } = game.hover(cell);
    const target = takesAction && !hasTapped ? cell : undefined;
    const action = ["left", "right"]
      .map((button) => game.actions.find(({ pointer, preview }) => preview && pointer === button))
      .find(Boolean);
    const tried = target && action && this.tried(action, target);
    const again = tried?.preview && this.isArmed ? [words.tapAgain] : [];
    this.highlights = {
      cursor,
      marks: [
        ...marks.map((mark) => (mark.text === undefined ? mark : { ...mark, text: localize(shownValue(mark.text)) })),
        ...(target ? this.pathTo(target) : []),
      ],
      tooltip: [...tooltip.split("\n").filter(Boolean).map(localize), ...(tried?.tooltip ?? []), ...again],
      preview: tried?.preview,
    };
  }

  /** What `action` would do at `cell`, if there is anything to show. */
  private tried(action: Action, cell: Point): Pick<Highlights, "tooltip" | "preview"> | undefined {
    const { game, localize, words } = this.session;
    const trial = fogOf(game.tree)?.isSeen(cell) === false ? undefined : tryInput(game, lineAt(action, cell));
    if (!trial) return undefined;
    if (trial.refusal !== undefined) return { tooltip: [localize(trial.refusal)] };
    const preview = previewOf(game, trial, localize);
    const tooltip = [
      ...trial.printed.slice(0, MOST_PRINTED).map(localize),
      ...(trial.isUncertain ? [words.byChance] : []),
    ];
    const { faintCopies, marks, texts } = preview;
    return tooltip.length + faintCopies.length + marks.length + texts.length > 0 ? { tooltip, preview } : undefined;
  }

  /** The way that a click would walk. One that leaves the player's sight could show where something hides. */
  private pathTo(cell: Point): MarkedCell[] {
    const { controls, game } = this.session;
    const { tree, board } = game;
    const hero = tree.nodeOrNull(playerOf(tree));
    if (!hero || !controls.walksOnClick || board.width * board.height > LARGEST_PATH_BOARD) return [];
    const path: MarkedCell[] = [];
    for (const step of walkTo(tree, cell) ?? [])
      path.push({ ...ahead(path.at(-1) ?? hero.position, step), shape: "dot", color: PATH_COLOR });
    // A click next to the hero is a step, whatever it meets.
    return path.length > 1 && path.every((mark) => fogOf(tree)?.isVisible(mark) ?? true) ? path : [];
  }
}
