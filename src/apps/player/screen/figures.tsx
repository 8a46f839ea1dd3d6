import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Session } from "../../../play/session/session.ts";
import { type Figure, shownValue } from "../../../view/pixel/figures.ts";
import { Pixels } from "../parts.tsx";

interface CardProps {
  readonly session: Session;
  readonly figure: Figure;
  readonly showsName: boolean;
}

/** A node with `bars`. The first bar is its life: the portrait flinches when that falls, and fades when it is empty. */
export function FigureCard({ session: { localize }, figure: { name, portrait, gauges }, showsName }: CardProps): VNode {
  const life = gauges[0]?.value;
  const seen = useRef({ life, hits: 0 });
  const hits = seen.current.hits + Number(life < seen.current.life);
  seen.current = { life, hits };
  // A new key makes a new canvas, which plays its animation again.
  return (
    <div class={life <= 0 ? "figure out" : "figure"}>
      {portrait && <Pixels key={hits} bitmap={portrait} class={hits > 0 ? "hit" : undefined} />}
      {showsName && <b>{name}</b>}
      {gauges.map(({ label, value, max, share, color }) => (
        // biome-ignore lint/a11y/useSemanticElements: a <meter> cannot hold its label, nor take a colour everywhere.
        <div
          class="bar"
          role="meter"
          aria-label={`${name}: ${localize(label)}`}
          aria-valuenow={value}
          aria-valuemax={max}
        >
          <span>{localize(label)}</span>
          <span>{`${shownValue(value)}/${shownValue(max)}`}</span>
          <div>
            <i style={{ width: `${100 * share}%`, backgroundColor: color }} />
          </div>
        </div>
      ))}
    </div>
  );
}
