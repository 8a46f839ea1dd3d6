import type { ComponentChildren, VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Problem } from "../../../base/errors.ts";
import { writeEdits } from "../project/connection.ts";
import { problemsOf } from "../project/page-host.ts";
import { Bar, Button } from "../ui/controls.tsx";
import { useRedraw, useWindowEvent } from "../ui/hooks.ts";
import { Alert } from "../ui/problems.tsx";
import { download } from "./download.ts";
import type { Drawing, Rows } from "./drawing.ts";
import { DrawingView } from "./drawing-view.tsx";
import { Glyphs } from "./glyphs.ts";
import { aimAt, hasAim } from "./paint.ts";
import type { Tool } from "./palette.tsx";
import { Trial, type TrialKind } from "./trial.tsx";
import type { Workbench } from "./workbench.ts";

interface EditorProps {
  bench: Workbench;
  /** Chooses among the game's levels. */
  levelChoice: ComponentChildren;
  children?: ComponentChildren;
}

const CLASH = "Your drawing is not saved, and the file now holds something else. Nothing is written until you choose.";

export function Editor({ bench, levelChoice, children }: EditorProps): VNode {
  const redraw = useRedraw();
  const { rules, file, drawing, isDirty, conflict, diskProblems } = bench;
  const glyphs = useMemo(() => new Glyphs(rules.blank(1, 1)), [rules]);
  const [chosenBrush, setBrush] = useState<string>();
  const [tool, setTool] = useState<Tool>("brush");
  const [trial, setTrial] = useState<TrialKind>();
  const [saveProblems, setSaveProblems] = useState<readonly Problem[]>([]);
  const brush = chosenBrush !== undefined && glyphs.swatchOf(chosenBrush) ? chosenBrush : (glyphs.wall ?? glyphs.floor);

  function act(action: () => void): void {
    action();
    setSaveProblems([]);
    redraw();
  }
  const change = (next: Drawing, gesture?: unknown): void => act(() => bench.change(next, gesture));
  const undo = (): void => act(() => bench.undo());
  const redo = (): void => act(() => bench.redo());

  async function save(): Promise<void> {
    if (!bench.canSave) return;
    const saving = bench.save(writeEdits).then(() => [], problemsOf);
    redraw();
    setSaveProblems(await saving);
    redraw();
  }

  function makeTarget(board: Rows): void {
    change(aimAt(drawing, board, glyphs));
    setTrial(undefined);
  }

  useWindowEvent("beforeunload", (event) => bench.isDirty && event.preventDefault());
  useWindowEvent("keydown", (event) => {
    const field = (event.composedPath()[0] as Element).closest?.<HTMLElement>("input, select, textarea");
    const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
    const keys: Record<string, (() => void) | undefined> = {
      s: save,
      enter: () => setTrial(trial ? undefined : {}),
      ...(trial || field ? {} : { z: event.shiftKey ? redo : undo, y: redo }),
    };
    const command = isCommand ? keys[event.key.toLowerCase()] : undefined;
    if (command) {
      event.preventDefault();
      event.stopPropagation();
      // Leaving a field commits what was typed in it.
      field?.blur();
      command();
    } else if (!isCommand && !trial && !field && glyphs.swatchOf(event.key)) setBrush(event.key);
  });

  const alerts = (
    <>
      {children}
      <Alert
        title="The files on disk do not load; your drawing is safe"
        problems={diskProblems}
        snapshot={bench.latest}
      />
      <Alert title="Changed on disk" problems={conflict ? [{ file: conflict.file.file, message: CLASH }] : []}>
        <Button label="Load the file's version" onClick={() => act(() => bench.resolve("theirs"))} />
        <Button label="Keep my drawing" onClick={() => act(() => bench.resolve("mine"))} />
      </Alert>
      <Alert title="Not saved" problems={conflict ? [] : saveProblems}>
        <Button label="Download as JSON" icon="download" onClick={() => download(bench)} />
      </Alert>
    </>
  );
  if (trial)
    return (
      <Trial
        bench={bench}
        kind={trial}
        leave={() => setTrial(undefined)}
        aimAt={hasAim(drawing, glyphs) ? makeTarget : undefined}
      >
        {alerts}
      </Trial>
    );
  const isReadOnly = !file.writable && !bench.canSave;
  return (
    <>
      <Bar file={file.file}>
        {levelChoice}
        <output class="status" aria-label="File" data-dirty={isDirty}>
          {isReadOnly ? "Read-only" : isDirty ? "Unsaved" : "Saved"}
        </output>
        <div class="actions">
          <Button bare label="Undo" icon="undo" hint="Undo (Ctrl+Z)" disabled={!bench.canUndo} onClick={undo} />
          <Button bare label="Redo" icon="redo" hint="Redo (Ctrl+Y)" disabled={!bench.canRedo} onClick={redo} />
          <Button label="Play" icon="play" hint="Ctrl+Enter" onClick={() => setTrial({})} />
          {isReadOnly ? (
            <Button primary label="Download" icon="download" onClick={() => download(bench)} />
          ) : (
            <Button primary label="Save" hint="Ctrl+S" disabled={!bench.canSave} onClick={save} />
          )}
        </div>
      </Bar>
      <DrawingView {...{ bench, glyphs, brush, tool, setBrush, setTool, change }} play={setTrial}>
        {alerts}
      </DrawingView>
    </>
  );
}
