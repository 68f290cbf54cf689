// The game that `build --ship` runs on the simulator. It loads everything through the ordinary loader, so that there
// is one baker, and tells the build what it made.
import { Game } from '../level/game.ts';
import { allocate, free } from '../core/kernel/heap.ts';
import { Sprite } from '../scene/sprite.ts';
import type { BakedAsset, LoadedLevel } from '../level/shipped/format.ts';

declare const global: object;

const base = allocate(0, 'the baker');
free(base);
const game = new Game();

/** The project's own values, and every asset. */
function bakeBank(): object {
  const { name, size, start, player, levels } = game;
  const assets = Object.keys(game.bank.assets).map((id): [string, BakedAsset] => {
    const { offset, width, height, frames, animations, flags } = game.asset(id);
    const tables: Record<string, number[]> = Object.create(null);
    for (const flag in flags) tables[flag] = Array.from(flags[flag]);
    return [id, { offset, width, height, frames, animations, flags: tables }];
  });
  return { base, name, screenSize: size, start, player, levels, assets };
}

/** Loads a level. Its assets, zones and points are the build's to add. */
function bakeLevel(index: number): LoadedLevel {
  const view = game.load(game.levels[index]);
  const { scene, named, camera, world, title, effects } = view;
  // Zones and points are checked when they are first read.
  view.point('');
  view.inZone(0, 0);
  const items = scene.handles.map((item): LoadedLevel['items'][number] => [
    item.offset,
    Object.keys(named).find((key) => named[key] === item) || '',
    (item instanceof Sprite && item.data) || 0,
  ]);
  const level = {
    title: title === view.name ? undefined : title,
    worldSize: world,
    camera,
    effects: effects.length ? effects : undefined,
    music: view.music,
  };
  return { scene: scene.offset, level, extent: view.extent, tags: scene.tags as string[], items };
}

Object.assign(global, { bakeBank, bakeLevel });
