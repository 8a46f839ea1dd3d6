// Files' names as the server and the page both spell them: with "/", and without needless steps.

export const baseName = (file: string): string => file.replace(/.*[/\\]/s, "");

export function normalPath(path: string): string {
  const steps: string[] = [];
  for (const step of path.split(/[/\\]/)) {
    if (step === ".." && steps.length > 0 && steps.at(-1) !== "..") steps.pop();
    else if (step !== "." && (step !== "" || steps.length === 0)) steps.push(step);
  }
  const file = steps.join("/");
  // A bare word would be taken for a shipped scene.
  return /[./]/.test(file) ? file : `./${file}`;
}

/** The file that `reference` means when `from` names it. */
export function resolvePath(from: string, reference: string): string {
  return normalPath(/^([/\\]|[a-z]:)/i.test(reference) ? reference : `${from}/../${reference}`);
}

/** How `from` names `file`. Both lie in the game's folder, and are spelled from the same place. */
export function referenceTo(from: string, file: string): string {
  const [folder, steps] = [from.split("/").slice(0, -1), file.split("/")];
  let shared = 0;
  while (shared < folder.length && folder[shared] === steps[shared]) shared++;
  return ("../".repeat(folder.length - shared) || "./") + steps.slice(shared).join("/");
}
