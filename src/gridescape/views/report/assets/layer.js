// One quantity on the map. Its values come as the whole levels of scale.py.

import { spell } from "./dom.js";

export const NO_FLOOR = 0;
export const MINUS_INFINITE = 1;
export const ZERO = 2;

export class Layer {
  constructor(described) {
    Object.assign(this, described);
    this.perUnit = 10 ** this.decimals;
  }

  /** The highest level whose time has come. */
  levelAt(time) {
    return Math.min(ZERO + Math.floor(time * this.perUnit + 1e-7), this.infinite - 1);
  }

  /** The value at a level, for people to read. */
  describe(level, unknown) {
    const number = spell((level - ZERO) / this.perUnit, this.decimals);
    const amount = this.unit === "ticks" ? `tick ${number}` : `${number} ${this.unit}`;
    if (level === MINUS_INFINITE) return this.words.minusInfinite;
    if (unknown) return level === ZERO ? "Unknown" : `Unknown from ${amount}`;
    if (level === this.infinite) return this.words.infinite;
    return (level === ZERO && this.words.zero) || (amount === "1 steps" ? "1 step" : amount);
  }
}
