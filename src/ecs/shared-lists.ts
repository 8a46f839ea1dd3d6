// Queries and columns hand out their own lists of entities, since copies would be slow. A script must not change one.

let shared: WeakSet<object> | undefined;

/** Notes the lists that are handed out from now on. That takes time, so it waits until a user's script can get one. */
export function noteSharedLists(): void {
  shared ??= new WeakSet();
}

export function share(list: readonly number[]): readonly number[] {
  shared?.add(list);
  return list;
}

export const areListsNoted = (): boolean => shared !== undefined;

export const isSharedList = (list: object): boolean => shared?.has(list) === true;
