// `game.json` as the loader sees it. Where a type says `Position`, the scan has left the value in the
// file and put its byte position in its place.

/** A byte position in `game.json`. */
export type Position = number;

/** A flag, `!flag`, or a list of those that must all hold. Absent, it holds. */
export type Condition = string | string[] | null;

export interface ProjectData {
  version?: number;
  name?: string;
  size?: number[];
  start?: string;
  player?: Record<string, unknown>;
  sounds?: Position;
  assets?: Record<string, Position>;
  /** Each level's position, followed by its name if it has one. */
  levels?: (Position | string)[];
  /** Present in a version 1 scene, which is its own level. */
  layers?: Position;
}

export interface AssetData {
  type: string;
  src?: string;
  frame?: number[];
  tile?: number[];
  size?: number[];
  width?: number;
  height?: number;
  frames?: number;
  transparent?: number | null;
  color?: number[];
  colors?: Record<string, number[]>;
  data?: string;
  palette?: number[];
  legend?: Record<string, number>;
  props?: Record<string, Record<string, unknown>>;
  animations?: Record<string, { frames: number[]; fps?: number; loop?: boolean }>;
}

/** The members of a layer that are not unpacked into its record. */
export interface LayerData {
  data?: Record<string, unknown>;
  /** On a tilemap, whether it is in front; on a label, its colour. */
  fg?: boolean | number[];
  bg?: number[];
  capacity?: number;
  size?: number;
  gravity?: number;
  fade?: boolean;
  legend?: Record<string, number>;
  rows?: Position;
  grid?: Position;
}

/** How a level wants its view moved. */
export interface Camera {
  mode: string;
  /** The name of the sprite to follow. */
  target?: string;
  axis: 'x' | 'y' | 'xy';
  /** `[x, y, width, height]`. The view stays within that width and height. */
  bounds: number[];
}

/** A rectangle that a game can ask about. It holds its left and top edges, but not the other two. */
export interface Zone {
  tag?: string;
  x: number;
  y: number;
  w: number;
  h: number;
  data?: Record<string, unknown>;
}

/** A named place. */
export interface Point {
  name: string;
  x: number;
  y: number;
  data?: Record<string, unknown>;
}

/** A change to a level that applies while its condition holds. */
export interface EffectRule {
  if?: Condition;
  swap?: number[];
  unsolid?: number[];
  solid?: number[];
  hide?: string[];
  show?: string[];
}

export interface LevelData {
  title?: string;
  background?: number[];
  worldSize?: number[];
  /** What the layers' records point to: see `Unpacked`. */
  layers: unknown[];
  camera?: Partial<Camera>;
  zones?: Position;
  points?: Position;
  effects?: EffectRule[];
  music?: string;
}
