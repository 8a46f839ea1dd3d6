import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Problem } from "../../../base/errors.ts";
import { include, writeEdits } from "../project/connection.ts";
import { problemsOf } from "../project/page-host.ts";
import type { ProjectSnapshot } from "../project/snapshot.ts";
import { Bar, Button, type PageProps } from "../ui/controls.tsx";
import { fieldOf, useDebounced, useRedraw, useWindowEvent } from "../ui/hooks.ts";
import { Alert } from "../ui/problems.tsx";
import { useToolbox } from "./board/toolbox.ts";
import { LevelView } from "./level-view.tsx";
import { downloadsOf } from "./model/download.ts";
import { Editor } from "./model/editor.ts";
import { Questions } from "./questions.tsx";
import { Ratings } from "./review/ratings.ts";
import { TestPlay, type TestPlayMode } from "./test-play.tsx";

/** Writing a large collection takes too long to try after every cell of a stroke. */
const DEBOUNCE_MS = 300;

function download(editor: Editor): void {
  for (const { name, text } of downloadsOf(editor))
    Object.assign(document.createElement("a"), { href: `data:,${encodeURIComponent(text)}`, download: name }).click();
}

/** The address holds the open level, as "#level=3", so a reload returns to it. */
function openEditor(snapshot: ProjectSnapshot, changed: () => void): Editor {
  const editor = new Editor(snapshot, changed);
  const level = Number(new URLSearchParams(location.hash.slice(1)).get("level"));
  if (level >= 1) editor.openLevel(level);
  return editor;
}

/** Resolves once the browser has drawn the page as it is now. */
const nextPaint = (): Promise<unknown> => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

function statusOf(unsaved: number): string {
  return unsaved > 1 ? `Unsaved: ${unsaved} files` : unsaved > 0 ? "Unsaved" : "Saved";
}

export function EditPage({ snapshot, children }: PageProps): VNode {
  const redraw = useRedraw();
  const [editor] = useState(() => openEditor(snapshot, redraw));
  const { workspace } = editor;
  useMemo(() => workspace.receive(snapshot), [workspace, snapshot]);
  const toolbox = useToolbox(editor);
  const [ratings] = useState(() => new Ratings(editor));
  const [testPlay, setTestPlay] = useState<TestPlayMode>();
  const [failure, setFailure] = useState<{ step: object; problems: readonly Problem[] }>();
  const { problems, entry, level, wanted } = editor;
  const { step, unsaved, questions } = workspace;
  const [isSaving, setSaving] = useState(false);
  useEffect(() => history.replaceState(null, "", `#level=${entry.number}`), [entry.number]);
  useEffect(() => include(wanted), [JSON.stringify(wanted), snapshot]);
  const formatErrors = useDebounced(() => editor.formatErrors, step, DEBOUNCE_MS) ?? [];

  async function save(): Promise<void> {
    if (isSaving || !workspace.canSave) return;
    setSaving(true);
    // Replaying solutions and writing a large collection keep the page busy.
    await nextPaint();
    const problems = await editor.save(writeEdits).then(() => [], problemsOf);
    setFailure({ step: workspace.step, problems });
    setSaving(false);
  }
  const travel = (way: "undo" | "redo") => (): void => {
    toolbox.set({ selection: undefined });
    editor[way]();
  };
  const canPlay = level !== undefined && entry.message === undefined;

  useWindowEvent("beforeunload", (event) => workspace.unsaved.length > 0 && event.preventDefault());
  useWindowEvent("keydown", (event) => {
    const field = fieldOf(event);
    const keys: Record<string, (() => void) | undefined> = {
      s: save,
      enter: () => setTestPlay(testPlay || !canPlay ? undefined : {}),
      ...(testPlay || field ? {} : { z: travel(event.shiftKey ? "redo" : "undo"), y: travel("redo") }),
    };
    const command = (event.ctrlKey || event.metaKey) && !event.altKey ? keys[event.key.toLowerCase()] : undefined;
    if (!command) return;
    event.preventDefault();
    event.stopPropagation();
    // Leaving a field commits what was typed in it.
    field?.blur();
    command();
  });

  const downloadButton = <Button label="Download" icon="download" onClick={() => download(editor)} />;
  const isMissing = unsaved.some((file) => workspace.unreadable.has(file));
  const failed = failure?.step === step && questions.length === 0 && failure.problems.length > 0;
  const alerts = (
    <>
      {children}
      <Alert
        title={level ? "The game does not load as it is now; your work is still here" : "This level does not load"}
        problems={questions.length > 0 ? [] : problems}
        snapshot={workspace.unreadable.size > 0 ? snapshot : editor.preview}
      >
        {isMissing && workspace.canSave && <Button label="Save it again under its old name" onClick={save} />}
        {unsaved.length > 0 && downloadButton}
      </Alert>
      <Questions
        editor={editor}
        answer={(question, answer) => {
          workspace.answer(question, answer);
          redraw();
        }}
      />
      {failed && (
        <Alert title="Not saved" problems={failure.problems}>
          {downloadButton}
        </Alert>
      )}
    </>
  );
  if (testPlay && canPlay)
    return (
      <TestPlay editor={editor} level={level} kind={testPlay} leave={() => setTestPlay(undefined)}>
        {alerts}
      </TestPlay>
    );
  const shownFiles = unsaved.length > 0 ? unsaved : [entry.location.file];
  const isReadOnly = level !== undefined && !shownFiles.some((file) => workspace.isWritable(file));
  return (
    <>
      <Bar file={entry.location.file}>
        <output class="status" aria-label="File" data-dirty={unsaved.length > 0} title={unsaved.join("\n")}>
          {isSaving ? "Saving…" : isReadOnly ? "Read-only" : statusOf(unsaved.length)}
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
          <Button label="Play" icon="play" hint="Ctrl+Enter" disabled={!canPlay} onClick={() => setTestPlay({})} />
          {isReadOnly ? (
            downloadButton
          ) : (
            <Button primary label="Save" hint="Ctrl+S" disabled={isSaving || !workspace.canSave} onClick={save} />
          )}
        </div>
      </Bar>
      <LevelView
        editor={editor}
        toolbox={toolbox}
        ratings={ratings}
        play={setTestPlay}
        formatErrors={failed ? [] : formatErrors}
      >
        {alerts}
      </LevelView>
    </>
  );
}
