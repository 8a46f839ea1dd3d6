import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { ruleIndexes } from "../../../analysis/variants.ts";
import { capitalized } from "../../../base/wording.ts";
import type { Game } from "../../../game/game.ts";
import { Button, Section } from "../ui/controls.tsx";
import type { Playback } from "./playback.ts";
import { inputsOf } from "./rule-answer.ts";

interface RulesProps {
  playback: Playback;
  game: Game;
}

/** Every rule of the game, with those marked that fired in the shown tick. */
export function Rules({ playback, game }: RulesProps): VNode {
  const { scene } = game;
  const { log, inspected, ruleAnswer } = playback;
  const [onlyFired, setOnlyFired] = useState(false);
  const all = useMemo(
    () => ruleIndexes(scene).map((index) => ({ index, line: scene.locate(["rules", index]).line })),
    [scene],
  );
  const counts = new Map(log?.fired.map(({ index, count }) => [index, count]));
  const chosen = inspected?.rule;
  const shown = all.filter(({ index }) => !onlyFired || counts.has(index) || index === chosen);
  const list = useRef<HTMLOListElement>(null);
  // The explanation takes room from the list.
  useLayoutEffect(
    () => list.current?.querySelector('[aria-pressed="true"]')?.scrollIntoView({ block: "nearest" }),
    [chosen],
  );
  return (
    <Section title="Rules" class="rules">
      <Button
        label={`${counts.size} fired`}
        hint="List only those"
        pressed={onlyFired}
        onClick={() => setOnlyFired(!onlyFired)}
      />
      <ol class="scrolls" ref={list}>
        {shown.map(({ index, line }) => (
          <li key={index}>
            <button
              type="button"
              title={`line ${line}`}
              aria-pressed={index === chosen}
              data-fired={counts.has(index)}
              onClick={() =>
                playback.inspect(index === chosen ? undefined : { ...(chosen !== undefined && inspected), rule: index })
              }
            >
              <small>{index}</small>
              <RuleText
                text={scene.data.rules?.[index] ?? ""}
                marked={index === chosen ? ruleAnswer?.mismatch?.offset : undefined}
              />
              {counts.has(index) && <span class="count">×{counts.get(index)}</span>}
            </button>
          </li>
        ))}
      </ol>
      {chosen === undefined ? (
        <small>Choose a rule to see why it fired, or why not.</small>
      ) : (
        <Explanation playback={playback} game={game} />
      )}
    </Section>
  );
}

/** `marked` is the offset of a word to point out. */
function RuleText({ text, marked }: { text: string; marked?: number }): VNode {
  if (marked === undefined) return <span>{text}</span>;
  const [word] = /^[^\s|[\]]*/.exec(text.slice(marked)) ?? [""];
  return (
    <span>
      {text.slice(0, marked)}
      <mark>{word}</mark>
      {text.slice(marked + word.length)}
    </span>
  );
}

function Explanation({ playback, game }: RulesProps): VNode {
  const { inspected, ruleAnswer: answer, clickSelects } = playback;
  if (!answer) return <small>Hold the game to have this rule explained.</small>;
  const cell = inspected?.cell;
  return (
    <div class="explanation">
      <div class="row">
        <select
          aria-label="Turn to explain"
          value={answer.next ?? ""}
          onChange={({ currentTarget }) => playback.inspect({ ...inspected, input: currentTarget.value || undefined })}
        >
          {answer.last && <option value="">Last turn: {answer.last}</option>}
          {inputsOf(game).map((input) => (
            <option key={input} value={input}>
              Next turn: {input}
            </option>
          ))}
        </select>
        {cell ? (
          <Button
            label={`at ${cell.x}, ${cell.y}`}
            icon="close"
            hint="Ask about the whole board"
            onClick={() => playback.selectIn(cell)}
          />
        ) : (
          <small>{clickSelects ? "Click" : "Alt+click"} a cell to ask there</small>
        )}
      </div>
      <output aria-label="Explanation" data-outcome={answer.outcome}>
        {capitalized(answer.message)}
      </output>
    </div>
  );
}
