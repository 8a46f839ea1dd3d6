// Engines sort by different algorithms. That shows whenever a comparison is inconsistent, as `() => Math.random() - 0.5`
// and `(a, b) => (a > b ? 1 : -1)` are, so scripts get one stable sort everywhere.

type Compare = (a: unknown, b: unknown) => number;

/** Shorter arrays are sorted by binary insertion, with the same comparisons as in Node. */
const MERGED_FROM = 64;

class Sortable {
  constructor(private readonly array: unknown[]) {}

  sort(compare?: Compare): unknown[] {
    const { array } = this;
    const items = this.toSorted(compare);
    for (let index = 0; index < items.length; index++) array[index] = items[index];
    return array;
  }

  toSorted(compare?: Compare): unknown[] {
    if (typeof compare !== "function") return this.array.toSorted(compare);
    const items = [...this.array];
    if (!items.includes(undefined)) return sorted(items, compare);
    const defined = items.filter((item) => item !== undefined);
    return sorted(defined, compare).concat(items.filter((item) => item === undefined));
  }
}

/** The compiler turns `items.sort(compare)` into `sortable(items).sort(compare)`. */
export const sortable = (value: unknown): unknown =>
  Array.isArray(value) && value.sort === Array.prototype.sort ? new Sortable(value) : value;

function sorted(items: unknown[], compare: Compare): unknown[] {
  if (items.length < MERGED_FROM) return insertionSort(items, compare);
  const middle = items.length >> 1;
  const left = sorted(items.slice(0, middle), compare);
  const right = sorted(items.slice(middle), compare);
  for (let at = 0, l = 0, r = 0; at < items.length; at++)
    items[at] = l === left.length || (r < right.length && compare(right[r], left[l]) < 0) ? right[r++] : left[l++];
  return items;
}

function insertionSort(items: unknown[], compare: Compare): unknown[] {
  if (items.length < 2) return items;
  // The run at the start that is in order already, or in reverse order.
  const isDescending = compare(items[1], items[0]) < 0;
  let end = 2;
  while (end < items.length && compare(items[end], items[end - 1]) < 0 === isDescending) end++;
  if (isDescending) items.splice(0, end, ...items.slice(0, end).reverse());
  for (; end < items.length; end++) {
    const item = items[end];
    let low = 0;
    for (let high = end; low < high; ) {
      const middle = (low + high) >> 1;
      if (compare(item, items[middle]) < 0) high = middle;
      else low = middle + 1;
    }
    for (let at = end; at > low; at--) items[at] = items[at - 1];
    items[low] = item;
  }
  return items;
}
