// The project that is open: its files, the changes to them, and what Rust last made of them.

import { Tiles } from "../preview/tiles.js";
import { fromBase64 } from "./bytes.js";
import { Refusal } from "./engine.js";
import { reported } from "./notices.js";
/** @import { Ask, Change, Made, Project, View } from "../types.js" */
/** @import { UndoHistory } from "../preview/history.js" */
/** @import { Bytes } from "./bytes.js" */
/** @import { Engine } from "./engine.js" */
/** @import { Shelf } from "./storage.js" */
/** @typedef {Record<string, string>} Ids The id of each file's contents, by its path. */
/** @typedef {{ made: Made, tiles: Tiles, pack: string }} Shown */
/** @typedef {{ own: Project, bases: Ids, pack: number, contents: Map<string, Bytes> }} Stored */

/** @type {Project} */
export const NO_PROJECT = { manifest: "blobtile.toml", files: {}, guesses: {} };

export class Session {
  /** The project, with only the files that the page holds itself. */
  own = NO_PROJECT;
  /**
   * The files on the disk, which lie under the page's own.
   * @type {Ids}
   */
  disk = {};
  /**
   * For each of the page's files that replaces one on the disk, what the disk held when the two parted.
   * @type {Ids}
   */
  bases = {};
  pack = 0;
  /** @type {View | undefined} */
  view;
  /**
   * The tiles on the map, which are the last good ones while their art has a fault.
   * @type {Shown | undefined}
   */
  shown;
  /** @type {((view: View) => void)[]} */
  listeners = [];
  /** @type {Promise<unknown>} */
  last = Promise.resolve();
  waiting = 0;

  /**
   * @param {Engine} engine
   * @param {UndoHistory} history
   * @param {Shelf} shelf
   */
  constructor(engine, history, shelf) {
    this.engine = engine;
    this.history = history;
    this.shelf = shelf;
  }

  /** @returns {Project} */
  get project() {
    return { ...this.own, files: { ...this.disk, ...this.own.files } };
  }

  async restore() {
    const stored = /** @type {Stored | undefined} */ (await this.shelf.get("project"));
    if (!stored) return;
    ({ own: this.own, bases: this.bases, pack: this.pack, contents: this.engine.contents } = stored);
  }

  /**
   * Does one job at a time, so that each starts from the project that the last one left.
   * @template Value
   * @param {() => Promise<Value>} job
   */
  inTurn(job) {
    document.body.ariaBusy = `${++this.waiting > 0}`;
    const done = this.last.then(job).finally(() => (document.body.ariaBusy = `${--this.waiting > 0}`));
    this.last = done.catch(() => {});
    return done;
  }

  /**
   * Asks about the project as it will be when the changes so far are made.
   * @template {Ask} Asked
   * @param {Asked} ask
   */
  ask(ask) {
    return this.inTurn(() => this.engine.ask(this.project, ask));
  }

  /**
   * Makes a change as one step of the history. One that is refused leaves everything as it was.
   * @param {Change | null} change
   * @param {Ids} files To add or replace first.
   */
  change(change, files = {}) {
    return this.inTurn(async () => {
      const before = this.project;
      await this.update({ ...before, files: { ...before.files, ...files } }, change);
      this.remember(before, this.project);
    });
  }

  /** @param {number} pack */
  open(pack) {
    return this.inTurn(() => this.update(this.project, null, pack));
  }

  /**
   * @param {Project} before
   * @param {Project} after
   */
  remember(before, after) {
    const paths = Object.keys({ ...before.files, ...after.files }).filter(
      (path) => before.files[path] !== after.files[path],
    );
    if (!paths.length) return;
    this.history.add(() =>
      reported(
        this.inTurn(() => {
          const { files } = this.project;
          // A file that was saved from elsewhere since then stays as it is.
          for (const path of paths.filter((path) => files[path] === after.files[path])) {
            if (path in before.files) files[path] = before.files[path];
            else delete files[path];
          }
          [before, after] = [after, before];
          return this.update({ ...after, files }, null);
        }),
      ),
    );
  }

  /**
   * Shows a project. It is for jobs that have their turn.
   * @param {Project} project
   * @param {Change | null} change
   * @param {number} [pack] By default the one that is open.
   */
  async update(project, change, pack) {
    const name = pack === undefined ? (this.view?.packs[this.pack] ?? null) : null;
    const answer = await this.engine.ask(project, { kind: "show", change, pack: pack ?? this.pack, name });
    const { view } = answer;
    this.shown = await this.tilesFor(view);
    for (const [id, text] of Object.entries(answer.contents)) this.engine.contents.set(id, fromBase64(text));
    this.adopt(answer.project);
    this.pack = view.pack;
    this.view = view;
    this.store();
    for (const listener of this.listeners) listener(view);
  }

  /** @param {Project} project */
  adopt(project) {
    const files = Object.entries(project.files).filter(([path, id]) => id !== this.disk[path]);
    const bases = files.map(([path]) => [path, path in this.own.files ? this.bases[path] : this.disk[path]]);
    this.bases = Object.fromEntries(bases.filter(([, id]) => id));
    this.own = { ...project, files: Object.fromEntries(files) };
  }

  store() {
    const { own, bases, pack } = this;
    const ids = new Set(Object.values(own.files));
    /** @type {Stored} */
    const stored = { own, bases, pack, contents: new Map([...this.engine.contents].filter(([id]) => ids.has(id))) };
    this.shelf.put("project", stored);
  }

  /**
   * @param {View} view
   * @returns {Promise<Shown | undefined>}
   */
  async tilesFor({ made, faults, entries, packs, pack }) {
    const { shown } = this;
    /** @param {string} entry */
    const isLost = (entry) =>
      entries.some(({ id }) => id === entry) && !made?.origins.some((origin) => origin.entry === entry);
    const isBroken =
      !packs.length || (shown?.pack === packs[pack] && shown.made.origins.some(({ entry }) => isLost(entry)));
    if (faults.length && isBroken) return shown;
    if (!made) return;
    const tiles = await Tiles.load(made.painting, shown?.tiles).catch(() => {
      throw new Refusal("The sheets are too large for this browser.");
    });
    return { made, tiles, pack: packs[pack] };
  }
}
