import type { VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Problem } from "../../../base/errors.ts";
import { type Level, Levels } from "../../../game/levels.ts";
import type { JsonObject } from "../../../scene/json/document.ts";
import { pageHost, problemsOf } from "../project/page-host.ts";
import type { Snapshot } from "../project/snapshot.ts";
import type { PageProps } from "../serve-page.tsx";
import { Bar } from "../ui/controls.tsx";
import { Alert } from "../ui/problems.tsx";
import { Editor } from "./editor.tsx";
import { Workbench } from "./workbench.ts";

function titleOf(level: Level): string {
  try {
    return String((level.draft().sources[0].data as JsonObject).title ?? "");
  } catch {
    return "(does not load)";
  }
}

function titlesOf(snapshot: Snapshot): string[] {
  try {
    return new Levels(pageHost(snapshot), snapshot.session.game).all.map(titleOf);
  } catch {
    return [];
  }
}

export function EditPage({ snapshot, children }: PageProps): VNode {
  const [level, setLevel] = useState(snapshot.session.level ?? 1);
  const open = useRef<Workbench | undefined>(undefined);
  const titles = useMemo(() => titlesOf(snapshot), [snapshot]);
  const problems = useMemo((): readonly Problem[] => {
    try {
      if (open.current?.level === level) open.current.receive(snapshot);
      else open.current = new Workbench(snapshot, level);
      return [];
    } catch (error) {
      open.current = undefined;
      return problemsOf(error);
    }
  }, [snapshot, level]);
  const bench = open.current;

  function choose(select: HTMLSelectElement): void {
    if (!bench?.isDirty || confirm("Leave this level without saving it?")) setLevel(Number(select.value));
    else select.value = String(level);
  }

  const levelChoice = (titles.length > 1 || level > 1) && (
    <select aria-label="Level" value={level} onChange={(event) => choose(event.currentTarget)}>
      {titles.map((title, index) => (
        <option key={index} value={index + 1}>
          {index + 1}. {title}
        </option>
      ))}
    </select>
  );
  if (bench)
    return (
      <Editor key={level} bench={bench} levelChoice={levelChoice}>
        {children}
      </Editor>
    );
  return (
    <>
      <Bar file={snapshot.session.game}>
        {levelChoice}
        <span class="status">Waiting for a fix</span>
      </Bar>
      <main class="alerts alone">
        {children}
        <Alert title="This level does not load" problems={problems} snapshot={snapshot} />
      </main>
    </>
  );
}
