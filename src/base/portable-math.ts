// JavaScript lets each engine round `Math.sin` and its kin in its own way. These come from stdlib, which computes them
// with the four basic operations and so gives the same bits everywhere. Each is loaded when it is first called.

type Binary = (x: number, y: number) => number;

const LOADERS: Readonly<Record<string, () => Binary>> = {
  acos: () => require("@stdlib/math-base-special-acos"),
  acosh: () => require("@stdlib/math-base-special-acosh"),
  asin: () => require("@stdlib/math-base-special-asin"),
  asinh: () => require("@stdlib/math-base-special-asinh"),
  atan: () => require("@stdlib/math-base-special-atan"),
  atan2: () => require("@stdlib/math-base-special-atan2"),
  atanh: () => require("@stdlib/math-base-special-atanh"),
  cbrt: () => require("@stdlib/math-base-special-cbrt"),
  cos: () => require("@stdlib/math-base-special-cos"),
  cosh: () => require("@stdlib/math-base-special-cosh"),
  exp: () => require("@stdlib/math-base-special-exp"),
  expm1: () => require("@stdlib/math-base-special-expm1"),
  hypot: () => require("@stdlib/math-base-special-hypot"),
  log: () => require("@stdlib/math-base-special-ln"),
  log10: () => require("@stdlib/math-base-special-log10"),
  log1p: () => require("@stdlib/math-base-special-log1p"),
  log2: () => require("@stdlib/math-base-special-log2"),
  pow: () => require("@stdlib/math-base-special-pow"),
  sin: () => require("@stdlib/math-base-special-sin"),
  sinh: () => require("@stdlib/math-base-special-sinh"),
  tan: () => require("@stdlib/math-base-special-tan"),
  tanh: () => require("@stdlib/math-base-special-tanh"),
};

function lazily(load: () => Binary): Binary {
  let loaded: Binary | undefined;
  return (x, y) => {
    loaded ??= load();
    return loaded(+x, +y);
  };
}

const PORTABLE = Object.fromEntries(Object.entries(LOADERS).map(([name, load]) => [name, lazily(load)]));

export const sin = (angle: number): number => PORTABLE.sin(angle, 0);
export const cos = (angle: number): number => PORTABLE.cos(angle, 0);

/** Also what `**` is compiled to, which takes BigInts too. */
function pow(base: number, exponent: number): number {
  if (exponent === 2 && typeof base === "number") return base * base;
  // The standard fixes the results for zeros, infinities and NaN, and stdlib departs from some of them.
  if (typeof base === "bigint" || !(+base && +exponent && Number.isFinite(+base) && Number.isFinite(+exponent)))
    return base ** exponent;
  return PORTABLE.pow(base, exponent);
}

const hypot = (...sides: number[]): number =>
  sides.some((side) => Math.abs(side) === Infinity)
    ? Infinity
    : sides.reduce((sum, side) => PORTABLE.hypot(sum, side), 0);

/** A script's `Math`. Each load of scripts has its own, which they may add to as they load. */
export function portableMath(random: () => number): Math {
  const standard = Object.getOwnPropertyNames(Math).map((name) => [name, Reflect.get(Math, name)]);
  return { ...Object.fromEntries(standard), ...PORTABLE, pow, hypot, random };
}
