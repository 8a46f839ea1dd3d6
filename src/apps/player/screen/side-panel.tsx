import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Session } from "../../../play/session/session.ts";
import type { PanelBox } from "../../../view/panel.ts";
import { drawLooks } from "../../../view/pixel/board.ts";
import { Pixels } from "../parts.tsx";

const MOST_ITEMS = 50;

/** Rows of looks, by their names. */
export function Looks({ session: { game }, rows }: { session: Session; rows: (string | null)[][] }): VNode {
  const bitmap = useMemo(() => drawLooks(game.scene, game.tree, rows), [rows.join("\n")]);
  return <Pixels bitmap={bitmap} style={{ "--rows": rows.length }} />;
}

/** One box of the scene's `panel`: a list or a small picture. */
export function Panel({ session, title, items = [], picture }: PanelBox & { session: Session }): VNode {
  const { localize } = session;
  return (
    <section aria-label={localize(title)}>
      <h3>{localize(title)}</h3>
      {picture ? (
        Boolean(picture[0]?.length) && <Looks session={session} rows={picture} />
      ) : (
        <ul>
          {items.slice(0, MOST_ITEMS).map(({ text, count = 1, look }) => (
            <li>
              {look && <Looks session={session} rows={[[look]]} />}
              <bdi>{localize(text)}</bdi>
              {count !== 1 && <b>×{count}</b>}
            </li>
          ))}
          {items.length > MOST_ITEMS && <li>+{items.length - MOST_ITEMS}</li>}
        </ul>
      )}
    </section>
  );
}
