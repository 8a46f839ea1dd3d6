import type { VNode } from "preact";
import type { Session } from "../../../play/session/session.ts";
import { hasArt, SpriteCache } from "../../../view/pixel/art/sprite-cache.ts";
import { shownValue } from "../../../view/pixel/figures.ts";
import { Pixels } from "../parts.tsx";

const MOST_ICONS = 8;

/** A small count is a row of icons, if the scene has one for it. */
function Value({
  session: { game, localize },
  name,
  value,
}: {
  session: Session;
  name: string;
  value: unknown;
}): VNode {
  const { scene, tree } = game;
  const appearance = scene.looks.named(scene.data.icons?.[name] ?? "");
  const count = Number.isInteger(value) ? (value as number) : 0;
  if (!hasArt(appearance) || count < 1 || count > MOST_ICONS) return <dd>{localize(shownValue(value))}</dd>;
  const [icon] = SpriteCache.of(scene).frames(tree, { id: 0, glyph: "", appearance });
  return (
    <dd>
      <span role="img" aria-label={String(count)}>
        {Array.from({ length: count }, () => (
          <Pixels bitmap={icon} />
        ))}
      </span>
    </dd>
  );
}

/** Whose turn it is, the values of the scene's `state`, and the best score so far. */
export function Values({ session }: { session: Session }): VNode {
  const { game, best, words, localize, turn } = session;
  // Room for the longest name keeps the header, and so the board, from moving with each turn.
  const longest = Math.max(0, ...game.scene.players.map((player) => session.nameOf(player).length));
  return (
    <dl class="values">
      {turn && (
        <div class="turn" role="status">
          <dt>{words.turn}</dt>
          <dd style={{ color: turn.color, minWidth: `${longest}ch` }}>{turn.name}</dd>
        </div>
      )}
      {Object.entries(best === undefined ? game.state : { ...game.state, [words.best]: best }).map(([name, value]) => (
        <div>
          <dt>{localize(name)}</dt>
          <Value session={session} name={name} value={value} />
        </div>
      ))}
    </dl>
  );
}
