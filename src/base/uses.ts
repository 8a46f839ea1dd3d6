/**
 * Guards a feature that not every game needs. It is true, except in an exported page whose scenes and scripts have
 * none of these words: there the linker puts `false` in the call's place, and drops the code that is left unused.
 * The words must be string literals.
 */
export function uses(..._words: string[]): boolean {
  return true;
}
