import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ROOT } from "../../../ecs/builtin.ts";
import { Controlled } from "../../../rules/common/controlled.ts";
import { Ghost } from "../../../rules/maze/ghost.ts";
import { Button, Section } from "../ui/controls.tsx";
import { NodeRow, Parts } from "./node-tree.tsx";
import { labelOf } from "./nodes.ts";
import type { Playback } from "./playback.ts";
import type { SignalEntry } from "./signal-log.ts";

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
  const shown = playback.selected || (game.tree.query(Controlled)[0]?.id ?? ROOT);
  const change = (values: Partial<Pick<Playback, "selected" | "showsTargets">>): void =>
    Object.assign(playback, values).refresh();
  const select = (id: number): void => change({ selected: id === playback.selected ? 0 : id });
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
          <NodeRow id={ROOT} game={game} selected={shown} select={select} />
        </ul>
      </Section>
      <Section title="Components">
        <small class="subject">{shown <= game.tree.world.lastId && labelOf(game, shown)}</small>
        <div class="scrolls">
          <Parts game={game} id={shown} />
        </div>
      </Section>
      <Signals entries={log?.entries ?? []} />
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
