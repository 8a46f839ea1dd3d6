import type { VNode } from "preact";
import type { Command } from "../../../play/input/controls.ts";
import { isRun } from "../../../play/runs.ts";
import { besideBoard } from "../../../view/language.ts";
import { panelOf } from "../../../view/panel.ts";
import { SpriteCache } from "../../../view/pixel/art/sprite-cache.ts";
import { figuresOf } from "../../../view/pixel/figures.ts";
import { cssColour } from "../canvas.ts";
import { ActionControls, CommandButton } from "../input/buttons.tsx";
import { shareRun } from "../menus/share.ts";
import type { SessionProps } from "../parts.tsx";
import { Board, type BoardProps } from "./board.tsx";
import { CommandPanel } from "./command-panel.tsx";
import { FigureCard } from "./figures.tsx";
import { Log } from "./log.tsx";
import { Panel } from "./side-panel.tsx";
import { Values } from "./values.tsx";

/** The commands that get a button. The rest are in the menu. */
const TOOLS: readonly Command[] = ["pause", "undo", "redo", "restart", "newBoard", "hint", "mute"];
const MOST_LINES = 8;

/** All that is on the page while a level is played. */
export function PlayScreen(props: BoardProps): VNode {
  const { play, session } = props;
  const { game, controls } = session;
  const hasBoard = game.board.height > 0;
  const [heading, ...rest] = session.title.split(" · ");
  // A node on the board carries its bar with it.
  const figures = figuresOf(game).filter(({ id }) => !game.tree.world.position.has(id));
  const cards = figures.map((figure) => (
    <FigureCard key={figure.id} session={session} figure={figure} showsName={figures.length > 1 || !hasBoard} />
  ));
  const panels = panelOf(game).map((box) => <Panel key={box.title} session={session} {...box} />);
  const beside = hasBoard ? [...cards, ...panels] : panels;
  return (
    <div class={hasBoard ? "play" : "play boardless"} inert={play.menu !== undefined}>
      <header>
        <div class="titles">
          {rest.length > 0 && <small>{heading}</small>}
          <h1>{rest.join(" · ") || heading}</h1>
        </div>
        <Seed {...props} />
        <Values session={session} />
      </header>
      <CommandButton play={play} session={session} command="menu" />
      <main
        style={
          hasBoard || cards.length > 0 ? { background: cssColour(SpriteCache.of(game.scene).background) } : undefined
        }
      >
        {!hasBoard && cards.length > 0 && (
          <>
            <Board {...props} />
            {/* The arena shows all this, but not to a screen reader. */}
            <div class="figures unseen">{cards}</div>
          </>
        )}
        {hasBoard ? <Board {...props} /> : <Log session={session} />}
        {beside.length > 0 && <aside>{beside}</aside>}
        <CommandPanel play={play} session={session} />
      </main>
      <Note play={play} session={session} />
      <footer>
        <ActionControls play={play} session={session} />
        <div class="tools">
          {TOOLS.filter((command) => controls.commands.includes(command)).map((command) => (
            <CommandButton play={play} session={session} command={command} />
          ))}
        </div>
      </footer>
    </div>
  );
}

function Seed({ play, session: { seed, level = 1, game }, options: { linkTo } }: BoardProps): VNode | undefined {
  if (seed === undefined) return undefined;
  const label = `${play.words.seed} ${seed}`;
  if (!linkTo) return <small class="seed">{label}</small>;
  // A later level of a run depends on what was brought to it.
  const first = isRun(game.scene.data) ? 1 : level;
  return (
    <button type="button" class="seed" onClick={() => play.respond(() => shareRun(play, label, linkTo(seed, first)))}>
      {label}
    </button>
  );
}

/** The line under the board: a notice or a hint, else what the game has just printed, else its notes. */
function Note({ play, session: { game, note, localize } }: SessionProps): VNode {
  const { isRealTime, data } = game.scene;
  const notice = play.menu ? undefined : play.notice;
  const latest = isRealTime ? game.log.slice(-1) : game.tree.log.linesOf(game.tick);
  const printed = besideBoard(data, latest).slice(-MOST_LINES);
  const usual =
    game.board.height > 0
      ? printed.map(localize).join(" · ") || localize(data.notes ?? "")
      : localize(data.notes ?? data.description ?? "");
  return (
    <p class={isRealTime ? "note" : "note roomy"} role="status">
      <span class={notice?.tone ?? (note && "strong")}>{notice?.text ?? note ?? usual}</span>
    </p>
  );
}
