import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Field, Item, Menu, MenuTable, Slider } from "../../../play/menu.ts";
import type { Play } from "../../../play/play.ts";
import { Form } from "../parts.tsx";
import { pageWords } from "../words.ts";
import { MenuPicture, Preview } from "./pictures.tsx";
import { download, FileButtons } from "./save-files.tsx";

/** With more, the pictures would take too long to draw. */
const MOST_PREVIEWS = 40;
/** These have an entry that leads back, or no way back to offer. */
const WITHOUT_BACK: readonly Menu["kind"][] = ["pause", "end", "message", "dialog"];

interface MenuProps {
  readonly play: Play;
  readonly menu: Menu;
}

/** The menu, message or question that is open. */
export function MenuBox({ play, menu }: MenuProps): VNode {
  const { kind, title, text = [], tables = [], sliders = [], field, items } = menu;
  const { notice, session, words } = play;
  const hasBack = menu.back && !WITHOUT_BACK.includes(kind) && (kind !== "question" || items.length < 2);
  const canSwipe = session?.controls.keyed.some(({ name }) => name === "left");
  return (
    <section class={`box ${kind}`} role="dialog" aria-label={title || text[0] || field?.prompt}>
      {title && <h2>{title}</h2>}
      <MenuPicture play={play} menu={menu} />
      {text.map((paragraph) => (
        <p>{paragraph}</p>
      ))}
      {kind === "help" && canSwipe && <p class="coarse">{pageWords(play).swipe}</p>}
      {tables.map((table) => (
        <TableView {...table} />
      ))}
      {notice && (
        <p class={`notice ${notice.tone}`} role="alert">
          {notice.text}
        </p>
      )}
      {sliders.map((slider) => (
        <MenuSlider play={play} slider={slider} />
      ))}
      {field && <TextField field={field} />}
      {items.length > 0 && (
        <div class="items">
          {items.map((item) => (
            <Entry play={play} menu={menu} item={item} />
          ))}
        </div>
      )}
      {hasBack && (
        <div class="row">
          {kind === "saves" && <FileButtons play={play} />}
          <button type="button" onClick={() => play.back()}>
            {menu.backLabel ?? words.back}
          </button>
        </div>
      )}
    </section>
  );
}

function Entry({ play, menu: { kind, items, selected = items[0] }, item }: MenuProps & { item: Item }): VNode {
  const { label, detail, solved, more = [], save } = item;
  const isCard = kind === "levels" && item.preview !== undefined;
  const main = (
    <button type="button" class={`${isCard ? "card" : ""} ${item === selected ? "primary" : ""}`} onClick={item.run}>
      {isCard && items.length <= MOST_PREVIEWS && <Preview of={item} />}
      <bdi>{isCard ? `${item.key}. ${label}` : label}</bdi>
      {save && <small>{detail}</small>}
      {solved && (
        <i role="img" aria-label={play.words.solved}>
          ✓
        </i>
      )}
    </button>
  );
  if (!save) return main;
  return (
    <div class="row">
      {main}
      {[{ label: pageWords(play).download, run: () => download(play, save) }, ...more].map(({ label, run }) => (
        <button type="button" onClick={run}>
          {label}
        </button>
      ))}
    </div>
  );
}

function MenuSlider({ play, slider }: { play: Play; slider: Slider }): VNode {
  const percent = Math.round(100 * slider.value());
  return (
    <label class="slider">
      {slider.label}
      <input
        type="range"
        step={10}
        value={percent}
        onInput={({ currentTarget }) => play.respond(() => slider.set(currentTarget.valueAsNumber / 100))}
      />
      <b>{percent}%</b>
    </label>
  );
}

function TextField({ field }: { field: Field }): VNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <Form label="OK" onSubmit={() => field.submit(input.current?.value ?? "")}>
      <label>
        {field.prompt}
        <input
          ref={input}
          defaultValue={field.text}
          placeholder={field.suggestion}
          autocomplete="off"
          onInput={({ currentTarget }) => field.change?.(currentTarget.value)}
        />
      </label>
    </Form>
  );
}

function TableView({ title, rows, marked }: MenuTable): VNode {
  return (
    <table>
      {title && <caption>{title}</caption>}
      {rows.map((cells, index) => (
        <tr class={index === marked ? "marked" : undefined}>
          {cells.map((cell) => (
            <td>
              <bdi>{cell}</bdi>
            </td>
          ))}
        </tr>
      ))}
    </table>
  );
}
