/**
 * A scene's data for a script, which cannot reach the scene through it: the arrays are the script's own, and the
 * objects are frozen.
 */
export function copyForScript<T>(data: T): T {
  if (typeof data !== "object" || data === null) return data;
  if (Array.isArray(data)) return data.map(copyForScript) as T;
  if (data instanceof Map) return new Map(data) as T;
  const copy = { ...data };
  for (const key in copy) copy[key] = copyForScript(copy[key]);
  return Object.freeze(copy);
}
