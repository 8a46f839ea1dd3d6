import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { isRows, valueAt } from "../files/data.ts";
import { baseName } from "../project/paths.ts";
import { Button, Dialog } from "../ui/controls.tsx";
import { useListing } from "../ui/hooks.ts";
import { Thumbnail } from "./board/picture.tsx";
import type { Portraits } from "./board/portraits.ts";
import {
  addFile,
  addLevel,
  addMessage,
  canDelete,
  canMove,
  copyEntry,
  deleteEntry,
  moveEntry,
  whyNotAdd,
} from "./model/arrange.ts";
import type { Editor } from "./model/editor.ts";
import type { Entry } from "./model/outline.ts";

function nameOf({ data, home, message, number }: Entry): string {
  const title = valueAt(data, ["title"]) ?? (home.path.length === 0 ? baseName(home.file) : "");
  return message ?? `${number}. ${title}`.trim();
}

/** The game's levels and messages in order. A card can be dragged to another's place. */
export function LevelStrip({ editor, portraits }: { editor: Editor; portraits?: Portraits }): VNode {
  const { outline, entry } = editor;
  const open = useRef<HTMLLIElement>(null);
  const [choosesFile, setChoosesFile] = useState(false);
  const [over, setOver] = useState<Entry>();
  const at = outline.indexOf(entry);
  useLayoutEffect(() => {
    const card = open.current;
    // scrollIntoView would scroll a phone's whole page too.
    card?.parentElement?.scrollTo({ left: card.offsetLeft - (card.parentElement.clientWidth - card.clientWidth) / 2 });
  }, [at]);
  const adder = (what: Parameters<typeof whyNotAdd>[1], onClick: () => void) => {
    const hint = whyNotAdd(editor, what);
    return { hint, disabled: hint !== undefined || !editor.level, onClick };
  };
  const mover = (onto: Entry) => ({ disabled: !canMove(editor, onto), onClick: () => moveEntry(editor, onto) });
  const copier = adder(entry.message === undefined ? "levels" : "message", () => copyEntry(editor));
  return (
    <nav class="strip" aria-label="Levels">
      <ol>
        {outline.map((card, index) => {
          const map = valueAt(card.data, ["map"]);
          return (
            <li
              key={card.key}
              ref={card === entry ? open : undefined}
              data-drop={card === over ? (index < at ? "before" : "after") : undefined}
              onDragOver={(event) => {
                if (!canMove(editor, card)) return;
                event.preventDefault();
                setOver(card);
              }}
              onDrop={() => moveEntry(editor, card)}
            >
              <button
                type="button"
                class={card.message === undefined ? "card" : "card message"}
                title={card.message ?? card.home.file}
                aria-pressed={card === entry}
                draggable
                onClick={() => editor.open(card.key)}
                onDragStart={() => editor.open(card.key)}
                onDragEnd={() => setOver(undefined)}
              >
                {card.message === undefined && <Thumbnail rows={isRows(map) ? map : undefined} portraits={portraits} />}
                <span>{nameOf(card)}</span>
              </button>
            </li>
          );
        })}
      </ol>
      <div class="arrange">
        <div class="tools">
          <Button label="Level" name="Add a level" icon="add" {...adder("levels", () => addLevel(editor))} />
          <Button label="Message" name="Add a message" icon="add" {...adder("message", () => addMessage(editor))} />
          <Button label="File" name="Add a file" icon="add" {...adder("file", () => setChoosesFile(true))} />
        </div>
        <div class="tools">
          <Button bare label="Move earlier" icon="left" {...mover(outline[at - 1])} />
          <Button bare label="Move later" icon="right" {...mover(outline[at + 1])} />
          <Button bare label="Duplicate" icon="copy" {...copier} disabled={copier.disabled || !entry.data} />
          <Button bare label="Delete" icon="delete" disabled={!canDelete(editor)} onClick={() => deleteEntry(editor)} />
        </div>
      </div>
      {choosesFile && <FileDialog editor={editor} close={() => setChoosesFile(false)} />}
    </nav>
  );
}

function FileDialog({ editor, close }: { editor: Editor; close(): void }): VNode {
  const listing = useListing();
  const used = [editor.file, ...editor.outline.map(({ home }) => home.file)];
  const files = listing?.levels.filter((file) => !used.includes(file));
  const add = (file: string): void => {
    addFile(editor, file);
    close();
  };
  return (
    <Dialog title="Add a file as a level" close={close}>
      <p class="note">
        {files?.length === 0
          ? "The game's folder has no level file that the game lacks. Copy one there: "
          : "These lie in the game's folder. It may hold "}
        a Tiled map, a JSON level, a board file or a Sokoban collection.
      </p>
      <div class="files">
        {files?.map((file) => (
          <Button key={file} label={file} onClick={() => add(file)} />
        ))}
      </div>
    </Dialog>
  );
}
