import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { isRows, valueAt } from "../../../scene/edit/data.ts";
import { baseName } from "../project/paths.ts";
import { Button, Dialog, Icon } from "../ui/controls.tsx";
import { useListing } from "../ui/hooks.ts";
import type { GlyphPreviews } from "./board/glyph-previews.ts";
import { Thumbnail } from "./board/picture.tsx";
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
import { ratingWords } from "./review/difficulty.tsx";
import type { Rating } from "./review/rating.ts";
import type { Ratings } from "./review/ratings.ts";

function nameOf({ data, location, message, number }: Entry): string {
  const title = valueAt(data, ["title"]) ?? (location.path.length === 0 ? baseName(location.file) : "");
  return message ?? (title && title !== `Level ${number}` ? `${number}. ${title}` : `Level ${number}`);
}

/** The game's levels and messages in order. A card can be dragged to another's place. */
export function LevelStrip({
  editor,
  ratings,
  previews,
}: {
  editor: Editor;
  ratings: Ratings;
  previews?: GlyphPreviews;
}): VNode {
  const { outline, entry } = editor;
  const list = useRef<HTMLOListElement>(null);
  const [choosesFile, setChoosesFile] = useState(false);
  const [over, setOver] = useState<string>();
  const at = outline.indexOf(entry);
  useLayoutEffect(() => {
    const card = list.current?.children[at] as HTMLElement | undefined;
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
      <ol ref={list}>
        {outline.map((card, index) => (
          <Card
            key={card.key}
            {...{ editor, card, previews, setOver }}
            rating={ratings.of(card)}
            isOpen={card === entry}
            drop={card.key === over ? (index < at ? "before" : "after") : undefined}
          />
        ))}
      </ol>
      <div class="arrange">
        <div class="tools">
          <Button label="Level" name="Add a level" icon="add" {...adder("levels", () => addLevel(editor))} />
          <Button label="Message" name="Add a message" icon="add" {...adder("message", () => addMessage(editor))} />
          <Button label="File" name="Add a file" icon="add" {...adder("file", () => setChoosesFile(true))} />
        </div>
        <div class="tools">
          {outline.length > 1 && <LevelJump editor={editor} />}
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

/** Opens a level as its number is typed. */
function LevelJump({ editor }: { editor: Editor }): VNode {
  return (
    <input
      type="number"
      aria-label="Go to level"
      title={`Go to a level by its number, from 1 to ${editor.outline.at(-1)?.number}`}
      placeholder="Go to"
      min={1}
      onInput={({ currentTarget: { valueAsNumber: number } }) => number >= 1 && editor.openLevel(Math.floor(number))}
      onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
      onBlur={({ currentTarget }) => Object.assign(currentTarget, { value: "" })}
    />
  );
}

interface CardProps {
  editor: Editor;
  card: Entry;
  previews?: GlyphPreviews;
  rating?: Rating;
  isOpen: boolean;
  /** The side on which a dragged card would land. */
  drop?: "before" | "after";
  setOver(key: string | undefined): void;
}

/** Memoized, since each cell of a stroke renders the strip again, which may have a thousand cards. */
function Card({ editor, card, previews, rating, isOpen, drop, setOver }: CardProps): VNode {
  const { key, data, message, number, location } = card;
  return useMemo(() => {
    const map = valueAt(data, ["map"]);
    const [sign, meaning] = (rating && ratingWords(rating)) ?? [];
    const now = (): Entry | undefined => editor.outline.find((entry) => entry.key === key);
    const hover = (event: DragEvent): void => {
      if (!canMove(editor, now())) return;
      event.preventDefault();
      setOver(key);
    };
    return (
      <li data-drop={drop} onDragOver={hover} onDrop={() => moveEntry(editor, now())}>
        <button
          type="button"
          class={message === undefined ? "card" : "card message"}
          title={message ?? location.file}
          aria-pressed={isOpen}
          draggable
          onClick={() => editor.open(key)}
          onDragStart={() => editor.open(key)}
          onDragEnd={() => setOver(undefined)}
        >
          {message === undefined &&
            (isRows(map) ? <Thumbnail rows={map} previews={previews} /> : <Icon name="picture" />)}
          <span>{nameOf(card)}</span>
        </button>
        {sign && (
          <small class="rating" title={meaning} data-kind={rating?.kind}>
            {sign}
          </small>
        )}
      </li>
    );
  }, [data, number, location.file, previews, rating, isOpen, drop]);
}

function FileDialog({ editor, close }: { editor: Editor; close(): void }): VNode {
  const listing = useListing();
  const used = [editor.file, ...editor.outline.map(({ location }) => location.file)];
  const files = listing?.levels.filter((file) => !used.includes(file));
  const add = (file: string): void => {
    addFile(editor, file);
    close();
  };
  return (
    <Dialog title="Add a file as a level" close={close}>
      <p class="note">
        {files?.length === 0
          ? "The game's folder has no other level files. "
          : "These level files lie in the game's folder. "}
        To offer more, copy a Tiled map, a JSON level, a board file or a Sokoban collection there.
      </p>
      <div class="files">
        {files?.map((file) => (
          <Button key={file} label={file} onClick={() => add(file)} />
        ))}
      </div>
    </Dialog>
  );
}
