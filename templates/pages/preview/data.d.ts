// What the Rust code tells the page: src/export/preview/data.rs and src/serve/ write these.

/** x, y, width and height, in pixels. */
export type Rect = [number, number, number, number];
/** Whether a map's cell holds a terrain. */
export type Holds = (x: number, y: number) => boolean;

/** A cell that a tile looks at, and what it adds to the tile's mask. */
export interface Probe {
  name: string;
  dx: number;
  dy: number;
  weight: number;
}

/** A shape to paint: `#` is terrain. */
export interface Sample {
  name: string;
  rows: string[];
}

export interface Rules {
  /** `side` is the weight in a 4-bit mask, and 0 for a corner. */
  neighbours: (Probe & { side: number })[];
  /** The cells under a tile of the dual grid, in the order of a tile's quarters. */
  corners: (Probe & { opposite: number })[];
  /** For each raw mask. */
  reduced: number[];
  /** The names of the quarter kinds. */
  kinds: string[];
  samples: Sample[];
}

export interface Terrain {
  name: string;
  sheet: string;
  frameMs: number[];
  weights: number[];
  /** The place of the terrain that it is drawn over. */
  base: number | null;
  /** Its cells in the pack's example map, counted in reading order. */
  example: number[];
}

export interface Pack {
  name: string;
  about: string;
  matching: "blob" | "sides" | "corners";
  tile: [number, number];
  margin: number;
  spacing: number;
  /** Of one variant in one frame. */
  columns: number;
  rows: number;
  /** The sheet's cell for each raw mask. */
  lookup: number[];
  /** For each of the sheet's cells, a digit for each quarter: a place in `Rules.kinds`. */
  kinds: string[];
  /** The size of the example map, which a pack of several terrains has. */
  example: [number, number] | null;
  /** Lowest first. */
  terrains: Terrain[];
}

/** A quarter of one of the sheet's cells. */
export interface Part {
  cell: number;
  corner: number;
}

/** What the explorer shows. */
export interface Focus {
  terrain: Terrain;
  /** Where each quarter comes from, with the variant that shows there. */
  parts: (Part & { variant: number })[];
}

export interface Finding {
  frame: number;
  x: number;
  y: number;
  message: string;
}

/** Where a terrain is drawn in its file. */
export interface Origin {
  file: string;
  area: Rect;
  /** That area in each of the file's own frames. */
  pictures: string[];
  /** For each of the sheet's cells and each quarter, a place in a frame's pieces. */
  parts: (number | null)[][];
  /** By variant, then by frame. */
  pieces: { frame: number; rect: Rect }[][][];
  findings: Finding[];
  notes: string[];
  /** The zip that holds the terrain. */
  download: { name: string; url: string };
}

/** The server's answer. */
export interface Update {
  version: string;
  errors: string[];
  scenes: { id: string; name: string }[];
  /** The chosen one, with an origin for each terrain. */
  scene: { id: string; pack: Pack; origins: Origin[] };
}
