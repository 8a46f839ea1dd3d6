// The report of `gridot analyze --html`: one page with no script, and its pictures inside it.

import type { ComponentChildren, JSX } from "preact";
import { renderToString } from "preact-render-to-string";
import type { Move } from "../../../analysis/mistakes.ts";
import { summarize } from "../../../analysis/summary.ts";
import type { LevelPictures } from "../../../platform/node/images/level-pictures.ts";
import styles from "./report.css";
import {
  difficultyText,
  FIGURES,
  firstNeedText,
  isSettled,
  LEGEND,
  type LevelResult,
  moveText,
  type PlaytestResult,
  playtestRemarks,
  playtestText,
  remarksOf,
} from "./results.ts";

type Levels = { levels: readonly LevelResult[] };

const CURVE = { width: 900, height: 260, margin: 36, labels: 30 };
const ANGLES: Readonly<Record<string, number>> = { right: 0, down: 90, left: 180, up: 270 };

const dataUrl = (type: string, bytes: Uint8Array): string =>
  `data:image/${type};base64,${Buffer.from(bytes).toString("base64")}`;

export function reportPage(
  title: string,
  levels: readonly LevelResult[],
  playtests: readonly PlaytestResult[],
): string {
  return `<!doctype html>\n${renderToString(
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{title}</title>
        <style dangerouslySetInnerHTML={{ __html: styles }} />
      </head>
      <body>
        <h1>{title}</h1>
        {levels.length > 1 && <Overview levels={levels} />}
        <Rules levels={levels} />
        {levels.every(({ analysis }) => isSettled(analysis)) || <p class="note">{LEGEND}.</p>}
        {levels.map((level, index) => (
          <Level key={level.name} level={level} index={index} />
        ))}
        {playtests.map((playtest) => (
          <Playtest key={playtest} playtest={playtest} />
        ))}
      </body>
    </html>,
  )}\n`;
}

function Table({ head, rows }: { head: readonly string[]; rows: readonly ComponentChildren[][] }): JSX.Element {
  return (
    <table>
      <tr>
        {head.map((text) => (
          <th key={text}>{text}</th>
        ))}
      </tr>
      {rows.map((row) => (
        <tr key={row}>
          {row.map((cell) => (
            <td key={cell}>{cell}</td>
          ))}
        </tr>
      ))}
    </table>
  );
}

const figuresOf = ({ analysis }: LevelResult): string[] => Object.values(FIGURES).map((text) => text(analysis));

function Overview({ levels }: Levels): JSX.Element {
  const { order } = summarize(levels.map(({ analysis }) => analysis));
  const link = (index: number): JSX.Element => <a href={`#level-${index}`}>{levels[index].name}</a>;
  return (
    <>
      <Curve levels={levels} />
      <p>Easiest first: {order.flatMap((index, place) => [place > 0 && ", ", link(index)])}</p>
      <Table
        head={["level", "title", ...Object.keys(FIGURES)]}
        rows={levels.map((level, index) => [link(index), level.title, ...figuresOf(level)])}
      />
    </>
  );
}

function Curve({ levels }: Levels): JSX.Element {
  const { width, height, margin } = CURVE;
  const top = 10 * Math.ceil(levels.reduce((most, { analysis }) => Math.max(most, analysis.difficulty ?? 0), 1) / 10);
  const xOf = (index: number): number => 1.5 * margin + (index * (width - 2.5 * margin)) / (levels.length - 1);
  const yOf = (difficulty: number): number => height - margin - (difficulty * (height - 1.5 * margin)) / top;
  const points = levels.flatMap(({ name, analysis }, index) =>
    analysis.difficulty === null ? [] : { name, analysis, index, x: xOf(index), y: yOf(analysis.difficulty) },
  );
  const labelEvery = Math.ceil(levels.length / CURVE.labels);
  return (
    <figure>
      <svg class="curve" viewBox={`0 0 ${width} ${height}`} role="img" aria-label="The difficulty of each level">
        {[0, top / 2, top].map((value) => (
          <g key={value} transform={`translate(0 ${yOf(value)})`}>
            <line x1={margin} x2={width} />
            <text y="4">{value}</text>
          </g>
        ))}
        <polyline points={points.map(({ x, y }) => `${x},${y}`).join(" ")} />
        {points.map(({ name, analysis, index, x, y }) => (
          <a key={name} href={`#level-${index}`}>
            <circle class={analysis.difficultyIsEstimate ? "estimate" : undefined} cx={x} cy={y} r="5" />
            <title>{`${name}: ${difficultyText(analysis)}`}</title>
          </a>
        ))}
        {levels.map(
          ({ name, level }, index) =>
            index % labelEvery === 0 && (
              <text key={name} x={xOf(index)} y={height - margin / 3} text-anchor="middle">
                {name === String(level) ? level : index + 1}
              </text>
            ),
        )}
      </svg>
      <figcaption>Difficulty, level by level. A hollow point is an estimate.</figcaption>
    </figure>
  );
}

function Rules({ levels }: Levels): JSX.Element | null {
  const { rules } = summarize(levels.map(({ analysis }) => analysis));
  const rows = rules.map((use) => [use.index, firstNeedText(use, levels), <code key="rule">{use.rule}</code>]);
  return rules.length === 0 ? null : (
    <>
      <h2>Rules</h2>
      <Table head={["rule", "first needed in", ""]} rows={rows} />
    </>
  );
}

function Level({ level, index }: { level: LevelResult; index: number }): JSX.Element {
  const { name, title, analysis, solution, pictures } = level;
  const win = solution.moves ?? solution.inputs?.join(", ");
  const caption = analysis.fatalMoves
    ? "Moves that lose the level, within reach of its solution: red whenever they can be made, yellow only at some points."
    : "The start.";
  return (
    <section id={`level-${index}`}>
      <h2>{title ? `${name}. ${title}` : `Level ${name}`}</h2>
      <Table head={Object.keys(FIGURES)} rows={[figuresOf(level)]} />
      <Remarks lines={remarksOf(level)} />
      <div class="pictures">
        <Board pictures={pictures} caption={caption + (analysis.unneeded?.length ? " Blue is not needed." : "")}>
          {analysis.unneeded
            ?.flatMap(({ cells }) => cells)
            .map(({ x, y }) => (
              <rect key={`${x} ${y}`} class="unneeded" x={x + 0.05} y={y + 0.05} width="0.9" height="0.9" />
            ))}
          {analysis.fatalMoves?.map((move) => (
            <Mark key={move} move={move} kind={move.always ? "fatal" : "trap"} note={`after move ${move.after}`} />
          ))}
        </Board>
        {win && (
          <figure>
            {pictures?.replay && <img src={dataUrl("gif", pictures.replay)} alt="The solution, played" />}
            <figcaption>
              The solution: <code>{win}</code>
            </figcaption>
          </figure>
        )}
      </div>
    </section>
  );
}

function Playtest({ playtest }: { playtest: PlaytestResult }): JSX.Element {
  const { game, level, title, fatalMoves, pictures } = playtest;
  return (
    <section>
      <h2>{`Playtests of ${game}, level ${level}${title && `: ${title}`}`}</h2>
      <p>{playtestText(playtest)}</p>
      <Remarks lines={playtestRemarks(playtest)} />
      <div class="pictures">
        <Board pictures={pictures} caption="The moves after which players could no longer win.">
          {fatalMoves.map((move) => (
            <Mark key={move} move={move} kind="fatal" note={`in ${move.count} of the attempts`} />
          ))}
        </Board>
      </div>
    </section>
  );
}

const Remarks = ({ lines }: { lines: readonly string[] }): JSX.Element => (
  <ul>
    {lines.map((line) => (
      <li key={line}>{line}</li>
    ))}
  </ul>
);

/** The board at the start. Its children are drawn over it, with a cell as their unit. */
function Board(props: { pictures?: LevelPictures; caption: string; children: ComponentChildren }): JSX.Element | null {
  if (!props.pictures?.start) return null;
  const { width, height, start } = props.pictures;
  return (
    <figure>
      <svg viewBox={`0 0 ${width} ${height}`} role="img" aria-label="The board at the start">
        <image href={dataUrl("png", start)} width={width} height={height} preserveAspectRatio="none" />
        {props.children}
      </svg>
      <figcaption>{props.caption}</figcaption>
    </figure>
  );
}

/** An arrow out of the cell for a direction, and a diamond in it for any other action. */
function Mark({ move, kind, note }: { move: Move; kind: string; note: string }): JSX.Element | null {
  if (move.x === undefined || move.y === undefined) return null;
  const isDirection = Object.hasOwn(ANGLES, move.action);
  return (
    <path
      class={kind}
      d={isDirection ? "M.2-.17 .52 0 .2 .17Z" : "M0-.18 .18 0 0 .18-.18 0Z"}
      transform={`translate(${move.x + 0.5} ${move.y + 0.5}) rotate(${isDirection ? ANGLES[move.action] : 0})`}
    >
      <title>{`${moveText(move)}, ${note}`}</title>
    </path>
  );
}
