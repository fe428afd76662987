// The first screen: templates, textures and the starter art.

import { element, input } from "../preview/dom.js";
import { cardFor } from "./cards.js";
import { pick, readAll } from "./intake.js";
import { reported } from "./notices.js";
import { NO_PROJECT } from "./session.js";
/** @import { Setup } from "../types.js" */
/** @import { Ids, Session } from "./session.js" */

export class StartScreen {
  hasCards = false;

  /**
   * @param {Session} session
   * @param {Setup} setup
   */
  constructor(session, setup) {
    this.session = session;
    this.starters = setup.starters;
    this.form = /** @type {HTMLFormElement} */ (element("template"));
    element("template-layout").replaceChildren(...setup.templates.map((name) => new Option(name)));
    element("example").onclick = () => this.openStarter(setup.starters[0]);
    this.form.onsubmit = (event) => {
      event.preventDefault();
      reported(this.openTemplate({})).then(() => input("pencil").click());
    };
    element("template-texture").onclick = async () => {
      const arrivals = await pick("pick-extra");
      reported(readAll(session, arrivals).then((texture) => this.openTemplate(texture)));
    };
  }

  /** @param {string} name */
  openStarter(name) {
    reported(this.session.change({ kind: "starter", name }));
  }

  /** @param {Ids} texture One file, or none. */
  openTemplate(texture) {
    const [name, layout, tileSize] = ["terrain", "layout", "size"].map((key) => `${new FormData(this.form).get(key)}`);
    return this.session.change(
      { kind: "template", name, layout, tileSize, texture: Object.keys(texture)[0] ?? null },
      texture,
    );
  }

  /** The cards come one by one, so that a file which is dropped meanwhile does not wait for them all. */
  async show() {
    if (this.hasCards) return;
    this.hasCards = true;
    for (const name of this.starters) {
      const { painting } = await this.session.engine.ask(NO_PROJECT, { kind: "starter", name });
      const detail = painting.terrains
        .map((terrain) => terrain.name)
        .filter((own) => own !== name)
        .join(", ");
      element("starters").append(await cardFor(painting, name, detail, () => this.openStarter(name)));
    }
  }
}
