// The source art, with the pieces of the explorer's tile lit and the findings of `check` marked.

import { create, element, outline, showFigure, write } from "./dom.js";
/** @import { Finding, Focus, Origin, Rect } from "./data.js" */

export class OriginPanel {
  /** @type {Origin | undefined} */
  origin;
  /** @type {Focus["parts"]} */
  parts = [];

  /**
   * @param {Origin} origin
   * @param {Focus["parts"]} parts
   */
  show(origin, parts) {
    if (origin !== this.origin) this.list(origin);
    this.origin = origin;
    this.parts = parts;
    this.draw(origin);
  }

  /** @param {Origin} origin */
  list(origin) {
    const { file, findings, notes, pictures } = origin;
    write("file", file);
    write("verdict", findings.length ? `${findings.length} to mend:` : "No seams found.");
    element("notes").replaceChildren(...notes.map((note) => create("li", {}, `Note: ${note}`)));
    element("findings").replaceChildren(...findings.map((finding) => {
      const pick = () => this.draw(origin, finding);
      const where = `${finding.x},${finding.y}${pictures.length > 1 ? ` in frame ${finding.frame + 1}` : ""}`;
      const handlers = { onclick: pick, onfocus: pick, onpointerenter: pick };
      return create("li", {}, create("button", handlers, create("b", {}, where), ` ${finding.message}`));
    }));
  }

  /**
   * A file with frames of its own shows the picked finding's, else the first that has any.
   * @param {Origin} origin
   * @param {Finding} [picked]
   */
  draw({ area, pictures, parts, pieces, findings }, picked) {
    const frame = (picked ?? findings[0])?.frame ?? 0;
    const lit = this.parts
      .flatMap(({ cell, corner, variant }) => pieces[variant].map((block) => block[parts[cell][corner] ?? -1]))
      .filter((piece) => piece?.frame === frame)
      .map(({ rect }) => rect);
    showFigure("art", { url: pictures[frame], place: area, view: area, lit });

    // A single pixel of large art is too small to see.
    const reach = Math.max(area[2], area[3]) / 80;
    /** @type {(finding: Finding) => Rect} */
    const around = ({ x, y }) => [x - reach, y - reach, 1 + 2 * reach, 1 + 2 * reach];
    element("marks").setAttribute("d", outline(findings.filter((finding) => finding.frame === frame).map(around)));
    element("mark").setAttribute("d", outline(picked ? [around(picked)] : []));
  }
}
