import { hook, startOptions } from '../core/board/wrapper.ts';
import { within } from '../core/files/fault.ts';
import type { JsonError } from '../core/files/json.ts';
import { storeText } from '../core/kernel/heap.ts';
import { startWaking } from '../core/kernel/panel.ts';
import type { Bitmap } from '../scene/bitmap.ts';
import { dictionary, unknown } from '../core/dictionary.ts';
import type { Font } from '../scene/font.ts';
import { type Bank, type Project, Rules } from './bank.ts';
import { openProject } from './project.ts';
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
  readonly bank: Project & Bank;
  private view: View | undefined;

  constructor(fileName = 'game.json', options: GameOptions = {}) {
    let project;
    startWaking();
    try {
      project = openProject(fileName);
    } catch (error) {
      const { match } = error as JsonError;
      throw within(match ? `${fileName}: level ${match}` : fileName, error);
    }
    const levels = (this.levels = project.levels);
    this.name = project.name;
    this.player = project.player;
    this.size = project.size || [320, 240];
    this.start = startOptions.level || project.start || levels[0];
    this.bank = Object.assign(project, {
      assets: Object.assign(dictionary(), project.assets),
      zoneRules: storeText(Rules.Zones),
      font: options.font,
      placeOf: (level: string) =>
        levels.includes(level) ? `${fileName}: level ${levels.indexOf(level) + 1} (${level})` : fileName,
      asset: (id: string) => this.asset(id),
    });
  }

  /** An asset's bitmap, for sprites that the game makes itself. An asset is loaded when first used, and stays unless it is disposed. */
  asset(id: string): Bitmap {
    const { assets } = this.bank;
    const entry = assets[id] || unknown('asset', id || '', Object.keys(assets));
    if (typeof entry !== 'number' && entry.offset) return entry;
    startWaking();
    const position = typeof entry === 'number' ? entry : entry.position!;
    try {
      const bitmap = (assets[id] = this.bank.loadAsset(position));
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
    const { bank, levels } = this;
    const index = levels.indexOf(name);
    try {
      // Calling `indexAmong` would add 50 µs, and a shipped level has none to spare.
      if (index < 0) unknown('level', name, levels);
      if (this.view) this.view.release();
      const view = (this.view = bank.loadLevel(index, bank));
      hook.world = () => view.size;
      const place = point && view.point(point);
      const player = place && view.item('player');
      if (player) player.moveTo(place.x, place.y);
      return view;
    } catch (error) {
      throw within(bank.placeOf(name), error);
    }
  }
}
