// Undo and redo.

import { element, input } from "./dom.js";
/** @typedef {() => unknown} Swap Exchanges what is now with what was, so that it both undoes and redoes. */

const MOST_STEPS = 200;

export class UndoHistory {
  /** @type {Swap[]} */
  done = [];
  /** @type {Swap[]} */
  undone = [];
  /** Whether a stroke is under way. */
  isBusy = false;

  constructor() {
    element("undo").onclick = () => this.travel(this.done, this.undone);
    element("redo").onclick = () => this.travel(this.undone, this.done);
    addEventListener("keydown", (event) => {
      const key = event.key?.toLowerCase();
      const isTyping =
        event.target instanceof HTMLElement && event.target.matches("[type=text], [type=number], textarea");
      if (!(event.ctrlKey || event.metaKey) || isTyping || (key !== "z" && key !== "y")) return;
      event.preventDefault();
      element(key === "z" && !event.shiftKey ? "undo" : "redo").click();
    });
    this.showButtons();
  }

  /** @param {Swap} swap */
  add(swap) {
    this.done = [...this.done.slice(1 - MOST_STEPS), swap];
    this.undone = [];
    this.showButtons();
  }

  /**
   * @param {Swap[]} from
   * @param {Swap[]} to
   */
  travel(from, to) {
    const swap = this.isBusy ? undefined : from.pop();
    if (!swap) return;
    to.push(swap);
    swap();
    this.showButtons();
  }

  showButtons() {
    input("undo").disabled = !this.done.length;
    input("redo").disabled = !this.undone.length;
  }
}
