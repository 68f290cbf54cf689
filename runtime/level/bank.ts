import type { Bitmap } from '../scene/bitmap.ts';
import type { Font } from '../scene/font.ts';
import type { SoundBank } from '../sound/files.ts';
import type { Position } from './format.ts';
import type { View } from './view.ts';

/** What each scan of `game.json` leaves in the file. `JsonMode` explains the notation. */
export const enum Rules {
  Project = '-levels/# ^levels/#/name -assets/* +version +name +size +start +player -*',
  Level = '-layers/#/rows -layers/#/grid +title +background +worldSize +camera +effects +music -*',
  Zones = '-#/data',
}

/** A game's data, from its `game.json` or from a shipped bank. */
export interface Project extends SoundBank {
  levels: string[];
  name?: string;
  size?: number[];
  start?: string;
  player?: Record<string, unknown>;
  /** Each asset's position, until it is loaded. */
  assets: Record<string, Position | Bitmap>;
  loadAsset(position: Position): Bitmap;
  loadLevel(index: number, bank: Bank): View;
}

/** What all of a game's levels are baked from, besides their own text. */
export interface Bank extends SoundBank {
  /** The offset of the rules that read a list of zones. */
  zoneRules: number;
  font?: Font;
  /** Names a level for an error: the file and, if it has the level, its number and name. */
  placeOf(level: string): string;
  asset(id: string): Bitmap;
}
