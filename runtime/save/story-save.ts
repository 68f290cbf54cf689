import { replayEffects } from '../level/effects.ts';
import type { Game } from '../level/game.ts';
import type { View } from '../level/view.ts';
import { damaged, failure, newer, type ReadResult, type WriteResult } from './result.ts';
import { type ReadOptions, readSave, type WriteOptions, writeSave } from './slots.ts';

const enum StoryFormat {
  Version = 1,
}

const enum Slot {
  Default = 'story',
}

/** Where a story stands. */
export interface SavedStory<Extra = unknown> {
  /** The version of this shape. */
  story: number;
  level: string;
  /** The player's `[x, y]`. With none, it starts where the level has it. */
  position?: number[];
  flags: string[];
  /** The game's own data. */
  extra: Extra;
}

/** How a story is read. */
export interface ReadStoryOptions extends ReadOptions {
  /** `story` by default. */
  slot?: string;
}

/** How a story is saved. `overwrite` also replaces a save whose level is gone. */
export interface SaveStoryOptions extends ReadStoryOptions, WriteOptions {
  /** `[x, y]`. By default, that of the sprite named `player`. */
  position?: number[];
  /** The game's own data, such as a score. `version` is its version. */
  extra?: unknown;
}

/** Saves the level, the player's position and the game's flags. */
export function saveStory(game: Game, view: View, options: SaveStoryOptions = {}): WriteResult {
  const { player } = view.named;
  const { slot = Slot.Default, position = player && [player.x, player.y], extra } = options;
  if (!options.overwrite) {
    const old = readStory(game, options);
    if (!old.ok && old.problem !== 'missing' && old.problem !== 'damaged') return old;
  }
  const flags = Array.from(game.flags);
  const story: SavedStory = { story: StoryFormat.Version, level: view.name, position, flags, extra };
  if (!isSound(story)) throw Error('saveStory: position must be two numbers, and each flag a string');
  return writeSave(slot, story, { version: options.version, overwrite: true });
}

function isSound({ story, level, position = [0, 0], flags }: SavedStory): boolean {
  return (
    story === StoryFormat.Version &&
    typeof level === 'string' &&
    Array.isArray(position) &&
    Number.isFinite(position[0]) &&
    Number.isFinite(position[1]) &&
    Array.isArray(flags) &&
    flags.every((flag) => typeof flag === 'string')
  );
}

/** The saved story, checked against the game's levels, or why it cannot be used. It changes nothing. */
export function readStory<Extra = unknown>(
  game: Game,
  options: ReadStoryOptions = {},
): ReadResult<SavedStory<Extra>> {
  const result = readSave<SavedStory<Extra>>(options.slot || Slot.Default, options);
  if (!result.ok) return result;
  const saved = result.data;
  if (saved && saved.story > StoryFormat.Version) return newer();
  if (!saved || !isSound(saved)) return damaged();
  if (game.levels.indexOf(saved.level) >= 0) return result;
  return failure('level-gone', `The save is in the level "${saved.level}", which the game no longer has.`);
}

/** Loads a saved story's level with exactly its flags, replays the effects, and places the player and the camera. */
export function restoreStory(game: Game, { level, position, flags }: SavedStory): View {
  const view = game.load(level);
  const { player } = view.named;
  game.flags.clear();
  flags.forEach((flag) => game.flags.add(flag));
  replayEffects(view, game.flags);
  if (player && position) player.moveTo(position[0], position[1]);
  view.follow();
  return view;
}
