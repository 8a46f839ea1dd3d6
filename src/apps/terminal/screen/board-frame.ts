import type { Point } from "../../../base/direction.ts";
import type { Play } from "../../../play/play.ts";
import type { Session } from "../../../play/session/session.ts";
import type { Scene } from "../../../scene/scene.ts";
import type { SceneTree } from "../../../tree/tree.ts";
import { besideBoard } from "../../../view/language.ts";
import { shownValue } from "../../../view/pixel/figures.ts";
import { staticTree, targetRows } from "../../../view/target.ts";
import { drawAnimated } from "../../../view/text/animated.ts";
import { drawBoard, hasLargeArt, placeOf, type Scale, showsAll, type View, viewOf } from "../../../view/text/board.ts";
import type { Rect, TextCanvas } from "../../../view/text/canvas.ts";
import { highlighted } from "../../../view/text/highlights.ts";
import { fitted, flow, type Line, lineWidth, widthOf, wrap } from "../../../view/text/lines.ts";
import { drawMiniature } from "../../../view/text/miniature.ts";
import { panelLines } from "../../../view/text/panel.ts";
import { type Picture, pictureOf } from "../../../view/text/picture.ts";
import { radar } from "../../../view/text/radar.ts";
import { barLines, barsOf, figuresLine, nodeTitle, stateItems } from "../../../view/text/status.ts";
import { THEME } from "../../../view/text/theme.ts";
import { TERMINAL_WORDS } from "../words.ts";
import {
  drawFoot,
  drawFrame,
  drawHead,
  hintLine,
  LEAST_WIDTH_FOR_PANEL,
  noticeLines,
  type ShownHint,
  styled,
  turnItems,
} from "./layout.ts";

export interface Moment {
  readonly keys: readonly ShownHint[];
  /** The cell to keep in sight, on a board without a player. */
  readonly focus?: Point;
  /** A few words, written over the board. */
  readonly banner?: string;
  /** Leaves the board's place empty. */
  readonly isHidden?: boolean;
  readonly status?: readonly Line[];
}

const PANEL_WIDTH = 22;
/** The panel gives up a few columns if the whole board then fits beside it. */
const NARROW_PANEL = 17;
const BARS_WIDTH = 26;
const GAP = 3;
/** Over a narrower board, a banner may be this wide. */
const BANNER_WIDTH = 40;
/** The rows that title, notes, message and keys take, about. */
const FRAME_ROWS = 6;
/** With fewer rows, a board that does not fit does without its notes. */
const ROOMY_ROWS = 16;
const LOG_ROWS = 4;
/** The lines at the end of the log among which those to show are looked for. */
const MOST_SEARCHED = 100;
/** The entries that a list in the side panel shows. */
const MOST_LISTED = 6;
/** On a narrow screen, bars join the status as figures, in up to this many items. */
const MOST_NARROW_FIGURES = 4;
/** The rows that bars leave for the small map. */
const RADAR_ROWS = 4;

/** A large target is slow to build, and a frame is made after every menu. */
const targets = new WeakMap<Scene, SceneTree | undefined>();

/** Lays out a game that has a board: with its target, status, messages and keys. */
export class BoardFrame {
  private readonly target: SceneTree | undefined;

  constructor(
    private readonly play: Pick<Play, "notice" | "language">,
    private readonly session: Session,
  ) {
    const { scene } = session.game;
    const rows = targetRows(scene);
    this.target = targets.get(scene) ?? (rows && staticTree(scene, rows));
    targets.set(scene, this.target);
  }

  /** Returns where the board is. */
  draw(canvas: TextCanvas, moment: Moment): View {
    return this.session.drawn(() => this.drawNow(canvas, moment));
  }

  private drawNow(canvas: TextCanvas, moment: Moment): View {
    const { scene, tree } = this.session.game;
    const picture = highlighted(pictureOf(scene, tree, moment.focus), scene, this.session.pointer.highlights);
    const needsRows = scene.isRealTime || picture.height + FRAME_ROWS > canvas.height;
    const spare = canvas.width - 2 * picture.width - 2;
    const hasColumns = spare >= NARROW_PANEL || canvas.width >= LEAST_WIDTH_FOR_PANEL;
    const room =
      needsRows && hasColumns && picture.height > 0 && !this.target
        ? this.drawPanel(canvas, picture, moment, spare >= NARROW_PANEL ? Math.min(spare, PANEL_WIDTH) : PANEL_WIDTH)
        : this.drawAround(canvas, picture, moment);
    const view = this.drawBoards(canvas, picture, room, this.session.time / 1000);
    if (moment.isHidden) canvas.lines(room, new Array<Line>(room.height).fill([" ".repeat(room.width)]));
    // Where every cell can be clicked, every cell matters.
    const isAbove = this.session.controls.hasPointer && !picture.hasPlayer;
    if (moment.banner) drawBanner(canvas, view, isAbove ? undefined : picture.focus, moment.banner);
    return view;
  }

  /** The level's notes, or else what the game is about. */
  private get introduction(): string {
    const { notes, description } = this.session.game.scene.data;
    return this.session.localize(notes ?? description ?? "");
  }

  /** Whether there is a player or a cursor to scroll with. Any other board that does not fit is drawn small. */
  private follows({ hasPlayer }: Picture): boolean {
    return hasPlayer || this.session.controls.hasCursor;
  }

  private status({ status = [] }: Moment, columns: number): { items: Line[]; boxes: Line[] } {
    const { game, localize, best, seed, words } = this.session;
    const figure = (name: string, value?: number): Line[] =>
      value === undefined ? [] : [[[`${name} `, THEME.quiet], shownValue(value)]];
    const boxes = panelLines(game, localize, columns, MOST_LISTED, TERMINAL_WORDS[this.play.language].more);
    return {
      items: [
        ...turnItems(this.session),
        ...stateItems(game, localize),
        ...figure(words.best, best),
        ...figure(words.seed, seed),
        ...status,
      ],
      boxes,
    };
  }

  /** The nodes' bars in at most `rows`. If they need more, each node gets one line of figures. */
  private bars(columns: number, rows: number): Line[] {
    const { game, localize } = this.session;
    const nodes = barsOf(game, localize);
    const full = nodes.flatMap(({ name, bars }) => [[nodeTitle(name, localize)], ...barLines(bars, columns)]);
    return full.length <= rows ? full : this.figures(nodes, rows, columns);
  }

  /** A line for each node with bars. Of more than `most` lines, the last counts the nodes that are left. */
  private figures(nodes: ReturnType<typeof barsOf>, most: number, columns: number): Line[] {
    const { localize } = this.session;
    const lines = nodes.map(({ name, bars }) => figuresLine(nodeTitle(name, localize), bars, columns));
    if (lines.length <= most) return lines;
    const shown = lines.slice(0, Math.max(1, most - 1));
    const more: Line = [[TERMINAL_WORDS[this.play.language].more(lines.length - shown.length), THEME.quiet]];
    return shown.length < lines.length ? [...shown, more] : shown;
  }

  /** The end of the log, the tooltip and the notice, as far as they fit. */
  private messages(columns: number, logRows: number): Line[] {
    const { game, localize, note, hint } = this.session;
    const latest = game.log.slice(-MOST_SEARCHED);
    const printed = game.board.height > 0 ? besideBoard(game.scene.data, latest) : latest;
    const log = printed.slice(-logRows).flatMap((line, index, all) => {
      return styled(localize(line), columns, index === all.length - 1 ? "strong" : "quiet");
    });
    const { tooltip } = this.session.pointer.highlights;
    const said =
      this.play.notice || !note
        ? noticeLines(this.play, columns)
        : styled(
            note,
            columns,
            hint?.kind === "move" || hint?.kind === "turn" ? "good" : hint || game.status === "lost" ? "bad" : "strong",
          );
    // A tooltip keeps to the rows that there are, so that the board does not move under the mouse.
    const told = tooltip.length > 0 ? styled(tooltip.join(" · "), columns, "key").slice(0, logRows) : [];
    return [...log, ...told, ...said].slice(-Math.max(logRows, said.length));
  }

  /** Puts all else above and below the board, and returns the room for it. */
  private drawAround(canvas: TextCanvas, picture: Picture, moment: Moment): Rect {
    const { title, game, localize } = this.session;
    const { items, boxes } = this.status(moment, BARS_WIDTH);
    const isNarrow = canvas.width < LEAST_WIDTH_FOR_PANEL;
    const figures = isNarrow ? this.figures(barsOf(game, localize), MOST_NARROW_FIGURES, canvas.width - 2) : [];
    let room = drawFrame(canvas, title, [...items, ...figures], moment.keys);
    const isRoomy = room.height > Math.min(picture.height + 2, ROOMY_ROWS);
    const notes = isRoomy ? styled(this.introduction, room.width, "quiet").slice(0, 2) : [];
    room = drawHead(canvas, room, notes);
    // The rows are kept free, so that a message does not move the board.
    const mayPrint = isRoomy && Boolean(game.scene.data.scripts?.length);
    const hasSide = game.scene.data.bars || game.scene.data.panel;
    const wholeLog = hasSide ? room.height >> 1 : room.height;
    const rows = picture.height === 0 ? wholeLog : mayPrint ? LOG_ROWS : 1;
    room = drawFoot(canvas, room, this.messages(room.width, rows), rows);
    if (!hasSide) return room;
    if (isNarrow) return drawHead(canvas, room, boxes.filter(lineWidth).slice(0, room.height >> 2));
    const beside = [...this.bars(BARS_WIDTH, room.height - boxes.length), ...boxes];
    const width = Math.min(room.width - BARS_WIDTH - 1, 4 * picture.width * (this.target ? 2 : 1) + 4 * GAP);
    const x = room.x + ((room.width - width - BARS_WIDTH - 1) >> 1);
    const top = Math.max(0, (room.height - Math.max(2 * picture.height, beside.length)) >> 1);
    canvas.lines({ x: x + width + 1, y: room.y + top, width: BARS_WIDTH, height: room.height - top }, beside);
    return { ...room, x, width };
  }

  /**
   * Puts all else beside the board, which then has every row. Returns the room for it.
   * A game of turns keeps its keys and its log below, where a line has room.
   */
  private drawPanel(canvas: TextCanvas, picture: Picture, moment: Moment, columns: number): Rect {
    const { game, title } = this.session;
    const { isRealTime, data } = game.scene;
    let all: Rect = { x: 1, y: 0, width: canvas.width - 2, height: canvas.height };
    const isTold = !isRealTime && Boolean(data.scripts?.length);
    if (isTold) {
      all = drawFoot(canvas, all, flow(moment.keys.map(hintLine), all.width).slice(0, 2));
      all = drawFoot(canvas, all, this.messages(all.width, LOG_ROWS), LOG_ROWS);
    }
    const width = Math.min(2 * picture.width, canvas.width - columns - 2);
    const gap = Math.min(GAP, canvas.width - width - columns);
    const room = { ...all, x: (canvas.width - width - gap - columns) >> 1, width };
    const { items, boxes } = this.status(moment, columns);
    const heading = styled(title, columns, "title").slice(0, 3);
    const scrolls = !showsAll(viewOf(picture, room), picture);
    // The small map of a game of turns needs the rows.
    const top = [...heading, [], ...(scrolls && isTold ? flow(items, columns) : items)];
    const keys = isTold ? [] : moment.keys.map(hintLine);
    const taken = top.length + boxes.length + 1 + keys.length + (scrolls ? RADAR_ROWS : 0);
    const head = [...top, ...this.bars(columns, all.height - taken), ...boxes, []];
    const height = Math.min(all.height, Math.max(picture.height, head.length + keys.length + FRAME_ROWS));
    let panel = { x: room.x + width + gap, y: (all.height - height) >> 1, width: columns, height };
    panel = drawHead(canvas, panel, head);
    const foot = isTold ? [] : [...this.messages(columns, FRAME_ROWS), [], ...keys];
    panel = drawFoot(canvas, panel, foot.slice(0, panel.height));
    const notes = styled(this.introduction, columns, "quiet");
    if (scrolls && this.follows(picture)) canvas.lines(panel, radar(picture, panel.width, panel.height));
    else if (notes.length <= panel.height) canvas.lines(panel, notes);
    return room;
  }

  /** Draws the board, and the target beside or below it. Returns the view of the board. */
  private drawBoards(canvas: TextCanvas, picture: Picture, room: Rect, seconds: number): View {
    const { game, words, pointer, show } = this.session;
    const { scene } = game;
    const halves = (scale: Scale): Rect[][] => {
      const width = Math.min(2 * scale * picture.width + 2 * GAP, room.width >> 1);
      const height = Math.min(scale * picture.height + 1, room.height >> 1);
      const [x, y] = [room.x + (room.width >> 1), room.y + (room.height >> 1)];
      const beside = [x - width, x].map((x) => ({
        x: x + 1,
        y: room.y + 1,
        width: width - 2,
        height: room.height - 1,
      }));
      return [beside, [y - height, y].map((y) => ({ ...room, y: y + 1, height: height - 1 }))];
    };
    const scales: Scale[] = hasLargeArt(scene) ? [2, 1] : [1];
    const layouts = (of: (scale: Scale) => Rect[][]): View[][] =>
      scales.flatMap((scale) =>
        of(scale)
          .slice(0, scale === 1 ? 2 : 1)
          .map((rooms) => rooms.map((part) => viewOf(picture, part, scale, seconds))),
      );
    // A target that only repeats the goals on the floor gives way to the board.
    const choices = [...(this.target ? layouts(halves) : []), ...(scene.target ? [] : layouts(() => [[room]]))];
    const shown = ([{ cells, scale }]: View[]): number => cells.width * cells.height - scale / 4;
    const [view, targetView] =
      choices.find(([view]) => showsAll(view, picture)) ?? choices.reduce((a, b) => (shown(b) > shown(a) ? b : a));
    if (targetView || this.follows(picture) || showsAll(view, picture))
      drawAnimated(canvas, picture, view, show, pointer.highlights);
    else drawMiniature(canvas, picture, room);
    if (!targetView || !this.target) return view;
    drawBoard(canvas, pictureOf(scene, this.target), targetView);
    canvas.write(view.area.x, view.area.y - 1, words.board, THEME.quiet);
    canvas.write(targetView.area.x, targetView.area.y - 1, words.target, THEME.quiet);
    return view;
  }
}

/** Near the `focus`, where the eyes are, but not over it; or else above the board. A long one takes several rows. */
function drawBanner(canvas: TextCanvas, view: View, focus: Point | undefined, banner: string): void {
  const { area } = view;
  const rows = wrap(banner, Math.min(canvas.width, Math.max(area.width, BANNER_WIDTH)) - 2);
  const width = Math.max(...rows.map(widthOf)) + 2;
  const { x, y } = focus ? placeOf(view, focus) : { x: area.x + (area.width >> 1) - 1, y: area.y };
  const inBoard = Math.max(area.x, Math.min(x + 1 - (width >> 1), area.x + area.width - width));
  const left = width > area.width ? area.x + ((area.width - width) >> 1) : inBoard;
  const top = !focus || y - 1 - rows.length >= area.y ? y - 1 - rows.length : y + 2;
  const style = { ...THEME.title, inverse: true };
  const lines = rows.map((row): Line => [[` ${fitted(row, width - 1)}`, style]]);
  const place = {
    x: Math.max(0, Math.min(left, canvas.width - width)),
    y: Math.max(0, Math.min(top, canvas.height - rows.length)),
  };
  canvas.lines({ ...place, width, height: rows.length }, lines);
}
