// Holds who plays which side, and which way the board is turned.

/** @import { Side, View } from "../service.js" */
/** @import { Options } from "../storage/stored.js" */
import { Signal } from "../signal.js";

export class Seats {
  changed = new Signal();

  /** @param {Partial<Options>} options */
  constructor(options) {
    /** @type {Options} */
    this.options = { opponent: "second", level: "3", isFlipped: false, ...options };
  }

  /** @param {Partial<Options>} changes */
  change(changes) {
    this.options = { ...this.options, ...changes };
    this.changed.emit();
  }

  /**
   * @param {Side} side
   * @param {Side} first
   */
  isEngine(side, first) {
    const { opponent } = this.options;
    return opponent === "both" || opponent === (side === first ? "first" : "second");
  }

  /** @param {Side} first @returns {Side} */
  bottom(first) {
    const isBlackAlone = this.isEngine("white", first) && !this.isEngine("black", first);
    return isBlackAlone === this.options.isFlipped ? "white" : "black";
  }

  /** Counts the plies from one turn of a person's to the next, from this position. @param {View} view */
  stride({ side, variant: { first } }) {
    return !this.isEngine(side, first) && this.isEngine(side === "white" ? "black" : "white", first) ? 2 : 1;
  }
}
