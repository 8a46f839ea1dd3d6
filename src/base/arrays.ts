type NumberArray = Uint8Array | Int32Array | Float64Array;

/** A copy of `array` with room for `length` items. */
export function resized<T extends NumberArray>(array: T, length: number): T {
  const copy = new (array.constructor as new (length: number) => T)(length);
  copy.set(array.length > length ? array.subarray(0, length) : array);
  return copy;
}

/** Where `value` is, or belongs, in an ascending list. */
export function sortedIndex(list: readonly number[], value: number): number {
  let low = 0;
  let high = list.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (list[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

export const ascending = (a: number, b: number): number => a - b;
