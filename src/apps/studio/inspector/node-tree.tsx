import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Game } from "../../../game/game.ts";
import { branchesOf, labelOf } from "./nodes.ts";
import type { Part } from "./parts.ts";

const PAGE = 50;

interface TreeProps {
  game: Game;
  selected: number;
  select(id: number): void;
}

export function NodeRow({ id, ...props }: TreeProps & { id: number }): VNode {
  const { game, selected, select } = props;
  const { world } = game.tree;
  const at = world.position.has(id) ? world.nodeOf(id).position : undefined;
  const button = useRef<HTMLButtonElement>(null);
  // A node that was clicked on the board may be far down the list. scrollIntoView would scroll a phone's page too.
  useEffect(() => {
    const [row, list] = [button.current, button.current?.closest(".scrolls")];
    if (id !== selected || !row || !list) return;
    const [own, frame] = [row, list].map((element) => element.getBoundingClientRect());
    list.scrollBy(0, Math.min(0, own.top - frame.top) + Math.max(0, own.bottom - frame.bottom));
  }, [id === selected]);
  return (
    <li>
      <button type="button" ref={button} class="node" aria-pressed={id === selected} onClick={() => select(id)}>
        <span>{labelOf(game, id)}</span>
        <small>{at && `${at.x}, ${at.y}`}</small>
      </button>
      <Children parent={id} {...props} />
    </li>
  );
}

function Children({ parent, ...props }: TreeProps & { parent: number }): VNode | null {
  const branches = branchesOf(props.game, parent);
  if (branches.length === 0) return null;
  const row = ({ label, ids }: (typeof branches)[number]): VNode =>
    ids.length === 1 ? (
      <NodeRow key={ids[0]} id={ids[0]} {...props} />
    ) : (
      <SiblingGroup key={label} label={label} ids={ids} {...props} />
    );
  return <Paged items={branches} row={row} />;
}

function SiblingGroup({ label, ids, ...props }: TreeProps & { label: string; ids: readonly number[] }): VNode {
  const [isOpen, setOpen] = useState(false);
  const shown = isOpen ? ids : ids.filter((id) => id === props.selected);
  return (
    <li>
      <button type="button" class="node" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <span>{label}</span>
        <small>× {ids.length}</small>
      </button>
      {shown.length > 0 && <Paged items={shown} row={(id) => <NodeRow key={id} id={id} {...props} />} />}
    </li>
  );
}

function Paged<T>({ items, row }: { items: readonly T[]; row(item: T): VNode }): VNode {
  const [shown, setShown] = useState(PAGE);
  return (
    <ul>
      {items.slice(0, shown).map(row)}
      {items.length > shown && (
        <li>
          <button type="button" class="node" onClick={() => setShown(2 * shown)}>
            <small>{items.length - shown} more…</small>
          </button>
        </li>
      )}
    </ul>
  );
}

/** Each layer of tiles, from the bottom, with the kinds that lie on it now. */
export function TileLayers({
  game,
  selected,
  select,
}: {
  game: Game;
  selected?: string;
  select(kind: string): void;
}): VNode {
  const { layers, kinds } = game.scene.tileSet;
  return (
    <>
      {layers.map(({ name }, layer) => {
        const column = game.tree.tiles.columns[layer];
        const present = kinds.filter(
          (kind) => column.count(kind.number) > 0 || (kind.name === selected && kind.layer === layer),
        );
        const row = (kind: (typeof kinds)[number]): VNode => (
          <li key={kind.name}>
            <button type="button" class="node" aria-pressed={kind.name === selected} onClick={() => select(kind.name)}>
              <span>{kind.name}</span>
              <small>× {column.count(kind.number)}</small>
            </button>
          </li>
        );
        return (
          <li key={name}>
            <small title="A layer of tiles">▤ {name}</small>
            <Paged items={present} row={row} />
          </li>
        );
      })}
    </>
  );
}

export function Parts({ parts }: { parts: readonly Part[] | false }): VNode {
  if (!parts) return <p class="note">This node does not exist at this tick.</p>;
  return (
    <div class="parts">
      {parts.map(({ name, fields }, index) => (
        <div class="part" key={`${name} ${index}`}>
          <h3>{name}</h3>
          <dl>
            {fields.map(([field, value], at) => (
              <div key={`${field} ${at}`} class={value.startsWith("\n") ? "table" : undefined}>
                <dt>{field}</dt>
                <dd>{value.replace(/^\n/, "")}</dd>
              </div>
            ))}
          </dl>
        </div>
      ))}
    </div>
  );
}
