// The list of a pack's terrains, from which the brush is chosen.

import { create, element } from "../preview/dom.js";
import { fileName } from "./bytes.js";
/** @import { Entry, View } from "../types.js" */
/** @import { Studio } from "./studio.js" */

export class TerrainList {
  /** @param {Studio} studio */
  constructor(studio) {
    this.studio = studio;
  }

  /** @param {View} view */
  show(view) {
    const {
      session: { shown },
    } = this.studio;
    const hadFocus = element("brushes").contains(document.activeElement);
    const chips = [];
    for (const [place, entry] of view.entries.entries()) {
      const isFaulty = view.faults.some((fault) => fault.entry === place);
      const terrains = [...(shown?.made.origins.entries() ?? [])].filter(([, origin]) => origin.entry === entry.id);
      for (const [terrain] of terrains) chips.push(this.chipFor(entry, isFaulty, terrain));
      if (!terrains.length) chips.push(this.chipFor(entry, isFaulty));
    }
    element("brushes").replaceChildren(...chips);
    this.mark();
    if (hadFocus)
      element("brushes")
        .querySelector(/** @type {"input"} */ (":checked"))
        ?.focus();
  }

  /**
   * @param {Entry} entry
   * @param {boolean} isFaulty
   * @param {number} [place] Among the terrains on the map, if it is one.
   */
  chipFor(entry, isFaulty, place) {
    const { studio } = this;
    const { shown } = studio.session;
    const terrain = place === undefined ? undefined : shown?.tiles.pack.terrains[place];
    const id = terrain?.id ?? entry.id;
    const radio = create("input", {
      type: "radio",
      name: "brush",
      value: id,
      autocomplete: "off",
      onclick: () => studio.choose(id),
    });
    const swatch = place === undefined ? undefined : studio.painter?.swatchOf(place);
    const layout = place === undefined ? "not read" : (shown?.made.origins[place].layout ?? "");
    const detail = entry.needsLayout ? "which layout?" : isFaulty ? "has a fault" : layout;
    const words = create(
      "span",
      {},
      create("b", {}, terrain?.name ?? fileName(entry.art)),
      " ",
      create("small", {}, detail),
    );
    const chip = create(
      "label",
      { className: isFaulty ? "chip faulty" : "chip" },
      radio,
      swatch ?? create("i", { ariaHidden: "true" }, "?"),
      words,
    );
    chip.append(create("mark", { hidden: true }));
    return chip;
  }

  /** Marks the chosen terrain, and those with findings. */
  mark() {
    for (const radio of element("brushes").querySelectorAll("input")) {
      const count = this.studio.seams.countOf(radio.value);
      radio.checked = radio.value === this.studio.chosen;
      const badge = /** @type {HTMLElement} */ (radio.parentElement?.querySelector("mark"));
      Object.assign(badge, {
        hidden: !count,
        textContent: count,
        title: "Seams to mend",
        ariaLabel: `${count} to mend`,
      });
    }
  }
}
