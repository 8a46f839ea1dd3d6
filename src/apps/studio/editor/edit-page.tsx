import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Problem } from "../../../base/errors.ts";
import { include, writeEdits } from "../project/connection.ts";
import { problemsOf } from "../project/page-host.ts";
import { Bar, Button, type PageProps } from "../ui/controls.tsx";
import { fieldOf, useRedraw, useSettled, useWindowEvent } from "../ui/hooks.ts";
import { Alert } from "../ui/problems.tsx";
import { useToolbox } from "./board/toolbox.ts";
import { LevelView } from "./level-view.tsx";
import { downloadsOf } from "./model/download.ts";
import { Editor } from "./model/editor.ts";
import { Trial, type TrialKind } from "./trial.tsx";

/** Writing a large collection takes too long to try after every cell of a stroke. */
const SETTLE_MS = 300;

function download(editor: Editor): void {
  for (const { name, text } of downloadsOf(editor))
    Object.assign(document.createElement("a"), { href: `data:,${encodeURIComponent(text)}`, download: name }).click();
}

export function EditPage({ snapshot, children }: PageProps): VNode {
  const redraw = useRedraw();
  const [editor] = useState(() => new Editor(snapshot, redraw));
  const { workspace } = editor;
  useMemo(() => workspace.receive(snapshot), [workspace, snapshot]);
  const toolbox = useToolbox(editor);
  const [trial, setTrial] = useState<TrialKind>();
  const [failure, setFailure] = useState<{ step: object; problems: readonly Problem[] }>();
  const { problems, entry, level, wanted } = editor;
  const { step, unsaved, clashes } = workspace;
  useEffect(() => include(wanted), [JSON.stringify(wanted), snapshot]);
  const refusals = useSettled(() => editor.refusals, step, SETTLE_MS) ?? [];

  async function save(): Promise<void> {
    if (!workspace.canSave) return;
    const saving = workspace.save(writeEdits).then(() => [], problemsOf);
    redraw();
    const problems = await saving;
    setFailure({ step: workspace.step, problems });
  }
  const travel = (way: "undo" | "redo") => (): void => {
    toolbox.set({ selection: undefined });
    editor[way]();
  };
  const resolve = (keep: "mine" | "theirs") => (): void => {
    workspace.resolve(keep);
    redraw();
  };
  const canPlay = level !== undefined && entry.message === undefined;

  useWindowEvent("beforeunload", (event) => workspace.unsaved.length > 0 && event.preventDefault());
  useWindowEvent("keydown", (event) => {
    const field = fieldOf(event);
    const keys: Record<string, (() => void) | undefined> = {
      s: save,
      enter: () => setTrial(trial || !canPlay ? undefined : {}),
      ...(trial || field ? {} : { z: travel(event.shiftKey ? "redo" : "undo"), y: travel("redo") }),
    };
    const command = (event.ctrlKey || event.metaKey) && !event.altKey ? keys[event.key.toLowerCase()] : undefined;
    if (!command) return;
    event.preventDefault();
    event.stopPropagation();
    // Leaving a field commits what was typed in it.
    field?.blur();
    command();
  });

  const wayOut = <Button label="Download" icon="download" onClick={() => download(editor)} />;
  const isMissing = unsaved.some((file) => workspace.unreadable.has(file));
  const failed = failure?.step === step && clashes.length === 0 && failure.problems.length > 0;
  const alerts = (
    <>
      {children}
      <Alert
        title={level ? "The game does not load as it is now; your work is still here" : "This level does not load"}
        problems={problems}
        snapshot={workspace.unreadable.size > 0 ? snapshot : editor.preview}
      >
        {isMissing && workspace.canSave && <Button label="Save it again under its old name" onClick={save} />}
        {unsaved.length > 0 && wayOut}
      </Alert>
      <Alert title="Changed both here and on disk. Nothing is saved until you choose" problems={clashes}>
        <Button label="Keep mine" onClick={resolve("mine")} />
        <Button label="Take the file's" onClick={resolve("theirs")} />
        <small>All other changes of both sides are kept.</small>
      </Alert>
      {failed && (
        <Alert title="Not saved" problems={failure.problems}>
          {wayOut}
        </Alert>
      )}
    </>
  );
  if (trial && canPlay)
    return (
      <Trial editor={editor} level={level} kind={trial} leave={() => setTrial(undefined)}>
        {alerts}
      </Trial>
    );
  const shownFiles = unsaved.length > 0 ? unsaved : [entry.home.file];
  const isReadOnly = level !== undefined && !shownFiles.some((file) => workspace.isWritable(file));
  return (
    <>
      <Bar file={entry.home.file}>
        <output class="status" aria-label="File" data-dirty={unsaved.length > 0} title={unsaved.join("\n")}>
          {isReadOnly
            ? "Read-only"
            : unsaved.length > 1
              ? `Unsaved: ${unsaved.length} files`
              : unsaved.length > 0
                ? "Unsaved"
                : "Saved"}
        </output>
        <div class="actions">
          <Button
            bare
            label="Undo"
            icon="undo"
            hint="Undo (Ctrl+Z)"
            disabled={!workspace.canUndo}
            onClick={travel("undo")}
          />
          <Button
            bare
            label="Redo"
            icon="redo"
            hint="Redo (Ctrl+Y)"
            disabled={!workspace.canRedo}
            onClick={travel("redo")}
          />
          <Button label="Play" icon="play" hint="Ctrl+Enter" disabled={!canPlay} onClick={() => setTrial({})} />
          {isReadOnly ? (
            wayOut
          ) : (
            <Button primary label="Save" hint="Ctrl+S" disabled={!workspace.canSave} onClick={save} />
          )}
        </div>
      </Bar>
      <LevelView editor={editor} toolbox={toolbox} play={setTrial} refusals={failed ? [] : refusals}>
        {alerts}
      </LevelView>
    </>
  );
}
