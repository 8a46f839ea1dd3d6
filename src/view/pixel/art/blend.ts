import { CLEAR, type Colour, colourOf } from "./colours.ts";

/** A channel is worked on in 16 bits. */
const FULL = 0xffff;
const WIDEN = 0x101;
/** Qt resamples a picture to flip it, which rounds each channel down twice. */
const FLIP_LOSS = 2;

const share = (value: number, part: number): number => Math.round((value * part) / FULL);

/**
 * `top` over `under`, faded to `opacity`. Each step rounds as Qt's painter does, so that a map has the very colours
 * that it has in Tiled.
 */
export function blend(under: Colour, top: Colour, opacity: number, isFlipped: boolean): Colour {
  const widened = (value: number): number => Math.max(0, value * WIDEN - (isFlipped ? FLIP_LOSS : 0));
  const strength = ((Math.floor(opacity * 256) * 255) >> 8) * WIDEN;
  const topOpacity = top >>> 24;
  const underOpacity = (under >>> 24) * WIDEN;
  const cover = share(widened(topOpacity), strength);
  const total = cover + share(underOpacity, FULL - cover);
  if (total < WIDEN / 2) return CLEAR;
  const channel = (shift: number): number => {
    const above = share(widened(Math.round((((top >>> shift) & 0xff) * topOpacity) / 0xff)), strength);
    const below = share(share(((under >>> shift) & 0xff) * WIDEN, underOpacity), FULL - cover);
    return Math.round(((above + below) * 0xff) / total);
  };
  return colourOf(channel(0), channel(8), channel(16), Math.round(total / WIDEN));
}
