const FACTORS = [1, 8, 1 / 3, 3, 1 / 8, 30];

/** What a variant multiplies a search's trust in its estimate by. No two variants agree. */
export const greedOf = (variant = 0): number =>
  FACTORS[variant % FACTORS.length] * 1.25 ** Math.floor(variant / FACTORS.length);
