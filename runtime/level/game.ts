import { hook, startOptions } from '../core/board/wrapper.ts';
import { within } from '../core/files/fault.ts';
import { type Position, readJson } from '../core/files/json.ts';
import { startWaking } from '../core/kernel/panel.ts';
import type { Bitmap } from '../scene/bitmap.ts';
import { dictionary, indexAmong, unknown } from '../core/dictionary.ts';
import type { Font } from '../scene/font.ts';
import { loadAsset } from './asset.ts';
import type { AssetData } from './format.ts';
import { loadLevel } from './load-level.ts';
import { openProject, type Project } from './project.ts';
import type { View } from './view.ts';

/** How a `Game` is set up. */
export interface GameOptions {
  /** For the levels' labels. */
  font?: Font;
}

/** A `game.json`. Making one checks the whole file and keeps only the names and places of its levels and assets. */
export class Game {
  /** The project's `name`, if it has one. */
  readonly name: string | undefined;
  /** The screen size that the file declares. The real one is `screen`. */
  readonly size: number[];
  /** The project's `player`, which sets up the stock players. */
  readonly player: Record<string, unknown> | undefined;
  /** The levels' names. */
  readonly levels: string[];
  /** The name of the level to begin with. */
  readonly start: string;
  /** Story flags, which outlast levels. */
  readonly flags = new Set(startOptions.flags);
  /** @internal */
  readonly project: Project;
  /** @internal */
  readonly font: Font | undefined;
  /** Each asset's position, until it is loaded. */
  private readonly assets = dictionary<Position | Bitmap>();
  private view: View | undefined;

  constructor(
    private readonly fileName = 'game.json',
    options: GameOptions = {},
  ) {
    startWaking();
    const project = (this.project = openProject(fileName));
    this.font = options.font;
    this.name = project.name;
    this.size = project.size || [320, 240];
    this.player = project.player;
    this.levels = project.levels;
    this.start = startOptions.level || project.start || project.levels[0];
    Object.assign(this.assets, project.assets);
    project.assets = undefined;
  }

  /** An asset's bitmap, for sprites that the game makes itself. An asset is loaded when first used, and stays unless it is disposed. */
  asset(id: string): Bitmap {
    const { assets } = this;
    const entry = assets[id] || unknown('asset', id || '', Object.keys(assets));
    if (typeof entry !== 'number' && entry.offset) return entry;
    startWaking();
    const position = typeof entry === 'number' ? entry : entry.position!;
    try {
      const bitmap = (assets[id] = loadAsset(readJson(this.project.file, position) as AssetData));
      bitmap.position = position;
      return bitmap;
    } catch (error) {
      throw within(`assets.${id}`, error);
    }
  }

  /**
   * Builds a level afresh and shows it, freeing the one before. With a point, the sprite named `player`
   * starts there. Effects and the camera are the caller's to apply.
   */
  load(name: string = this.start, point?: string): View {
    try {
      const index = indexAmong('level', name, this.levels);
      if (this.levels.includes(name, index + 1)) throw Error('another level has that name; rename one');
      if (this.view) this.view.release();
      const view = (this.view = loadLevel(this, index));
      hook.world = () => view.size;
      const place = point && view.point(point);
      if (place && view.named.player) view.named.player.moveTo(place.x, place.y);
      return view;
    } catch (error) {
      throw within(this.placeOf(name), error);
    }
  }

  /** @internal Names a level for an error: the file and, if it has the level, its number and name. */
  placeOf(level: string): string {
    const number = this.levels.indexOf(level) + 1;
    return number ? `${this.fileName}: level ${number} (${level})` : this.fileName;
  }
}
