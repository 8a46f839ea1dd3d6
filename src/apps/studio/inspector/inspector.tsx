import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ROOT } from "../../../ecs/builtin.ts";
import { Controlled } from "../../../rules/common/controlled.ts";
import { Ghost } from "../../../rules/maze/ghost.ts";
import { isEqual } from "../../../scene/edit/data.ts";
import type { Scene } from "../../../scene/scene.ts";
import { Button, Section } from "../ui/controls.tsx";
import { Splitter } from "../ui/splitter.tsx";
import type { RuleEntry, SignalEntry } from "./event-log.ts";
import { entityIn, type Inspected } from "./inspected.ts";
import { NodeRow, Parts, TileLayers } from "./node-tree.tsx";
import { labelOf } from "./nodes.ts";
import { partsOf, partsOfTile } from "./parts.ts";
import type { Playback } from "./playback.ts";

const SHOWN_SIGNALS = 60;

export function Inspector({ playback }: { playback: Playback }): VNode {
  const { game, log } = playback;
  if (!game)
    return (
      <aside class="panel inspector">
        <Section title="Nodes">
          <p class="note">Start a level to look inside it.</p>
        </Section>
      </aside>
    );
  const { world } = game.tree;
  const { inspected } = playback;
  const shown =
    inspected?.node === undefined
      ? (game.tree.query(Controlled)[0]?.$entity ?? ROOT)
      : (entityIn(game, inspected.node) ?? 0);
  const change = (values: Partial<Pick<Playback, "inspected" | "showsTargets">>): void =>
    Object.assign(playback, values).changed();
  const choose = (chosen: Inspected): void => change({ inspected: isEqual(chosen, inspected) ? undefined : chosen });
  const select = (id: number): void => choose({ node: world.serialOf(id) });
  return (
    <aside class="panel inspector">
      <Section title="Nodes">
        {game.tree.count(Ghost) > 0 && (
          <Button
            label="Ghosts' targets"
            icon="target"
            pressed={playback.showsTargets}
            onClick={() => change({ showsTargets: !playback.showsTargets })}
          />
        )}
        <ul class="tree scrolls">
          <NodeRow id={ROOT} game={game} selected={inspected?.tile === undefined ? shown : 0} select={select} />
          <TileLayers game={game} selected={inspected?.tile} select={(tile) => choose({ tile })} />
        </ul>
      </Section>
      <Splitter name="nodes" side="above" />
      <Section title="Components">
        <small class="inspected">{inspected?.tile ?? (shown > 0 && labelOf(game, shown))}</small>
        <div class="scrolls">
          <Parts
            parts={
              inspected?.tile === undefined ? shown > 0 && partsOf(game, shown) : partsOfTile(game, inspected.tile)
            }
          />
        </div>
      </Section>
      <Splitter name="components" side="above" />
      {game.scene.data.rules && (
        <>
          <Rules
            scene={game.scene}
            fired={log?.fired ?? []}
            chosen={inspected?.rule}
            choose={(rule) => choose({ rule })}
          />
          <Splitter name="rules" side="above" />
        </>
      )}
      <Signals entries={log?.signals ?? []} />
    </aside>
  );
}

interface RulesProps {
  scene: Scene;
  fired: readonly RuleEntry[];
  chosen?: number;
  choose(index: number): void;
}

function Rules({ scene, fired, chosen, choose }: RulesProps): VNode {
  return (
    <Section title="Rules">
      <div class="scrolls">
        {fired.length === 0 && <p class="note">None fired in this turn.</p>}
        <ol class="rules">
          {fired.map(({ index, count, cells }) => (
            <li key={index}>
              <button type="button" aria-pressed={index === chosen} onClick={() => choose(index)}>
                <span>{scene.data.rules?.[index]}</span>
                <small>
                  line {scene.locate(["rules", index]).line}
                  {cells[0] && `, at ${cells[0].x}, ${cells[0].y}`}
                  {count > 1 && `, and ${count - 1} more`}
                </small>
              </button>
            </li>
          ))}
        </ol>
      </div>
    </Section>
  );
}

function Signals({ entries }: { entries: readonly SignalEntry[] }): VNode {
  const [chosen, choose] = useState("");
  const names = [...new Set(entries.map(({ signal }) => signal)).add(chosen)].filter(Boolean).sort();
  const latest = entries.filter(({ signal }) => !chosen || signal === chosen).slice(-SHOWN_SIGNALS);
  return (
    <Section title="Signals">
      <select aria-label="Show signals" value={chosen} onChange={(event) => choose(event.currentTarget.value)}>
        <option value="">all</option>
        {names.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      <div class="scrolls">
        {latest.length === 0 && <p class="note">None emitted so far.</p>}
        <ol class="signals">
          {latest.reverse().map((entry) => (
            <li key={entry}>
              <small>{entry.tick}</small>
              <span>
                {entry.source}.<b>{entry.signal}</b>({entry.args})
              </span>
            </li>
          ))}
        </ol>
      </div>
    </Section>
  );
}
