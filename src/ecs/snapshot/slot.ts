import type { CellColumn } from "../cell-column.ts";
import type { CollectionColumn } from "../collections/collection-column.ts";
import type { Column } from "../column.ts";

/** One field of one entity, or one cell of a layer, that has differed from the start at some time. */
export class Slot {
  /** For each byte of the serialized value, its offset in a snapshot's bytes; 0 until that byte first differs. */
  readonly places: number[] = [];
  /** `places[0]` while the value is a whole number of which no other byte has differed; otherwise 0. */
  onlyPlace = 0;
  /** The last load that wrote it. */
  stamp = 0;

  constructor(
    readonly column: Column | CellColumn,
    /** The same column, if it holds collections. */
    readonly collectionColumn: CollectionColumn | null,
    readonly id: number,
    /** The value at the start: a number, or the JSON text of a collection. */
    readonly start: number | string,
    /** False for a counter that snapshots leave out. */
    readonly isKept: boolean,
    /** Whether it holds a text by the number that all threads share. */
    readonly isSharedText: boolean,
  ) {}
}

/** Whether a column's values can name entities. */
export const holdsReferences = (column: Column | CellColumn): column is Column =>
  column.type === "ref" || column.type === "structured" || (column.type !== "cells" && column.field.of?.type === "ref");
