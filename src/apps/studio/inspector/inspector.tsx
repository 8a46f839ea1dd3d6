import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ROOT } from "../../../ecs/builtin.ts";
import { Controlled } from "../../../rules/common/controlled.ts";
import { Ghost } from "../../../rules/maze/ghost.ts";
import { isEqual } from "../../../scene/edit/data.ts";
import { Button, Section } from "../ui/controls.tsx";
import { Splitter } from "../ui/splitter.tsx";
import type { SignalEntry } from "./event-log.ts";
import { entityIn, type Inspected } from "./inspected.ts";
import { NodeRow, Parts, TileLayers } from "./node-tree.tsx";
import { labelOf } from "./nodes.ts";
import { partsOf, partsOfTile } from "./parts.ts";
import type { Playback } from "./playback.ts";
import { Rules } from "./rules.tsx";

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
  const choose = (chosen: Inspected): void => playback.inspect(isEqual(chosen, inspected) ? undefined : chosen);
  const select = (id: number): void => choose({ node: world.serialOf(id) });
  return (
    <aside class="panel inspector">
      <Section title="Nodes">
        {game.tree.count(Ghost) > 0 && (
          <Button
            label="Ghosts' targets"
            icon="target"
            pressed={playback.showsTargets}
            onClick={() => Object.assign(playback, { showsTargets: !playback.showsTargets }).changed()}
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
          <Rules playback={playback} game={game} />
          <Splitter name="rules" side="above" />
        </>
      )}
      <Signals entries={log?.signals ?? []} />
    </aside>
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
