import { resized } from "../../base/arrays.ts";
import { Connection, Look, ROOT } from "../../ecs/builtin.ts";
import type { Column } from "../../ecs/column.ts";
import { pack, packedLength } from "../../ecs/snapshot/packing.ts";
import { holdsReferences, type Slot } from "../../ecs/snapshot/slot.ts";
import type { Snapshots } from "../../ecs/snapshot/snapshots.ts";
import { StringTable } from "../../ecs/string-table.ts";
import type { World } from "../../ecs/world.ts";
import { IntList } from "./int-list.ts";
import type { Meter } from "./meter.ts";
import { PositionTable } from "./position-table.ts";

/** Stands for a node's own id in its description. */
const SELF = -1;
/** What one more entry in a table of texts costs, beside its characters. */
const BYTES_A_TEXT = 80;

/**
 * Makes keys in which like nodes are interchangeable. A node on the board is described by its fields, its name and its
 * own connections, without its id. One that a field refers to keeps its id, as does any entity off the board.
 *
 * A key is the snapshot without the bytes of such nodes, then the number of their arrangement: the descriptions that
 * have come and gone since the start.
 */
export class LikeNodes {
  private readonly world: World;
  /** For each node of the start that has a like one: its connections, and its description there. */
  private readonly members = new Map<number, { connections: number[]; start: number }>();
  /** The member that each of those connections belongs to. */
  private readonly owners = new Map<number, number>();
  /** Masks over the snapshot's words: the bytes that a key drops, and those that the arrangement depends on. */
  private dropped = new Int32Array(0);
  private read = new Int32Array(0);
  private isAnyDropped = false;
  private maskedPlaces = 0;
  private masked = new Int32Array(0);
  private row = new Int32Array(0);
  private readonly descriptions: PositionTable;
  private readonly arrangements: PositionTable;
  /** A cache from the bytes that `read` selects to their arrangement. Most steps move no like node. */
  private readonly parts: PositionTable;
  private readonly arrangementOfPart: IntList;
  private readonly boxTexts = new StringTable();
  /** A description's numbers, and the same memory as words. Reused, since a new typed array is slow to make. */
  private numbers = new Float64Array(0);
  private numberWords = new Int32Array(0);

  constructor(
    private readonly snapshots: Snapshots,
    private readonly meter: Meter,
  ) {
    this.world = snapshots.world;
    this.descriptions = new PositionTable(meter);
    this.arrangements = new PositionTable(meter);
    this.arrangements.intern(new Int32Array(0));
    this.parts = new PositionTable(meter);
    this.arrangementOfPart = new IntList(meter);
    if (this.world.position.count === 0) return;
    const present = snapshots.store().slice();
    snapshots.load(Int32Array.of(1));
    this.findMembers();
    snapshots.load(present);
  }

  static lengthOf(key: Int32Array): number {
    return key[key[0]] === 0 ? key[0] : key[0] + 1;
  }

  /** The key of the position that was just stored, or undefined if that is the snapshot itself. */
  key(): Int32Array | undefined {
    const { words, wordCount, boundPlaces } = this.snapshots;
    if (this.maskedPlaces < boundPlaces.length || this.read.length < wordCount) this.extendMasks();
    if (!this.isAnyDropped) return undefined;
    const { masked, row, read, dropped, parts } = this;
    for (let word = 0; word < wordCount; word++) masked[word] = words[word] & read[word];
    const part = parts.intern(row, pack(masked, wordCount, row));
    if (part === this.arrangementOfPart.length) this.arrangementOfPart.push(this.arrangement());
    for (let word = 0; word < wordCount; word++) masked[word] = words[word] & ~dropped[word];
    row[pack(masked, wordCount, row)] = this.arrangementOfPart.get(part);
    return row;
  }

  private findMembers(): void {
    const { world, members, owners } = this;
    const { from, to } = world.store(Connection).fields;
    const ownerOf = (connection: number): number => (from.data[connection] > ROOT ? from : to).data[connection];
    const referred = new Set<number>();
    for (const column of world.columns.filter(holdsReferences))
      for (let id = ROOT; column.store.count > 0 && id <= world.lastId; id++) {
        const isOwnEnd = (column === from || column === to) && column.data[id] === ownerOf(id);
        if (column.store.has(id) && !isOwnEnd) this.addTargets(column, id, referred);
      }
    const stores = world.stores.filter(({ count }) => count > 0);
    const bySort = new Map<string, number[]>();
    for (let id = ROOT + 1; id <= world.lastId; id++) {
      if (!world.position.has(id) || referred.has(id)) continue;
      const sort = `${stores.map((store) => +store.has(id)).join("")} ${world.identity.fields.name.data[id]}`;
      if (!bySort.get(sort)?.push(id)) bySort.set(sort, [id]);
    }
    for (const ids of bySort.values())
      for (const id of ids.length > 1 ? ids : []) members.set(id, { connections: [], start: 0 });
    for (let id = ROOT + 1; id <= world.lastId; id++)
      if (members.get(ownerOf(id))?.connections.push(id)) owners.set(id, ownerOf(id));
    for (const [id, member] of members) member.start = this.describe(id, false);
  }

  private addTargets(column: Column, id: number, targets: Set<number>): void {
    column.stored(id, (serial) => {
      targets.add(this.world.entityOf(serial));
      return serial;
    });
  }

  /** The member or the spawned entity that a slot belongs to, or 0. */
  private subjectOf({ column, id }: Slot): number {
    if (column.type === "cells") return 0;
    return id > this.snapshots.startLastId || this.members.has(id) ? id : (this.owners.get(id) ?? 0);
  }

  private extendMasks(): void {
    const { words, slotAtPlace, boundPlaces } = this.snapshots;
    if (this.read.length < words.length) {
      this.read = resized(this.read, words.length);
      this.dropped = resized(this.dropped, words.length);
      this.masked = new Int32Array(words.length);
      this.row = new Int32Array(packedLength(words.length) + 1);
    }
    for (; this.maskedPlaces < boundPlaces.length; this.maskedPlaces++) {
      const place = boundPlaces[this.maskedPlaces];
      const slot = slotAtPlace[place] as Slot;
      const isDropped = this.subjectOf(slot) !== 0;
      if (isDropped) this.dropped[place >> 2] |= 0xff << (8 * place);
      if (isDropped || holdsReferences(slot.column)) this.read[place >> 2] |= 0xff << (8 * place);
      this.isAnyDropped ||= isDropped;
    }
  }

  /** Works from the bytes in `masked`. */
  private arrangement(): number {
    const { world, masked, members } = this;
    const { slotAtPlace, startLastId } = this.snapshots;
    const changed = new Set<number>();
    const referred = new Set<number>();
    for (let place = 0; place < slotAtPlace.length; place++) {
      if (((masked[place >> 2] >>> (8 * place)) & 0xff) === 0) continue;
      const slot = slotAtPlace[place] as Slot;
      changed.add(this.subjectOf(slot));
      if (holdsReferences(slot.column)) this.addTargets(slot.column, slot.id, referred);
    }
    changed.delete(0);
    const come: number[] = [];
    const gone: number[] = [];
    for (const id of changed) {
      if (world.isAlive(id)) come.push(this.describe(id, referred.has(id) || !world.position.has(id)));
      if (id <= startLastId) gone.push(members.get(id)?.start as number);
    }
    // A description that has come and gone cancels out. One that has only gone is listed as its complement.
    for (const description of gone) {
      const at = come.indexOf(description);
      if (at < 0) come.push(~description);
      else come.splice(at, 1);
    }
    return this.arrangements.intern(new Int32Array(come).sort());
  }

  private describe(id: number, keepsId: boolean): number {
    const { world } = this;
    // A script can change the look, but only the legend reads the glyph that a node began as.
    const { glyph } = world.store(Look).fields;
    const values = [keepsId ? id : SELF];
    for (const entity of [id, ...(this.members.get(id)?.connections ?? [])])
      for (const store of world.stores) {
        if (store.count === 0 || !store.has(entity)) continue;
        values.push(store.component.slot);
        for (const column of store.columns) {
          const value = column.data[entity];
          if (column === glyph || (column.type === "counter" && !column.wasRead)) continue;
          if (column.field.Column) values.push(this.numberOfText(JSON.stringify(column.stored(entity))));
          else values.push(column.type === "ref" && value === id ? SELF : value);
        }
      }
    if (values.length > this.numbers.length) {
      this.numbers = new Float64Array(values.length);
      this.numberWords = new Int32Array(this.numbers.buffer);
    }
    this.numbers.set(values);
    return this.descriptions.intern(this.numberWords, 2 * values.length);
  }

  private numberOfText(text: string): number {
    if (this.boxTexts.find(text) < 0) this.meter.reserve(BYTES_A_TEXT + text.length);
    return this.boxTexts.hold(text);
  }
}
