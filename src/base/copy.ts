/**
 * Copies scene data for a script, so that the script cannot change the scene: arrays are copied, and objects frozen.
 */
export function copyForScript<T>(data: T): T {
  if (typeof data !== "object" || data === null) return data;
  if (Array.isArray(data)) return data.map(copyForScript) as T;
  if (data instanceof Map) return new Map(data) as T;
  const copy = { ...data };
  for (const key in copy) copy[key] = copyForScript(copy[key]);
  return Object.freeze(copy);
}
