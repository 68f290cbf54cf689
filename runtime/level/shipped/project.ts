// A game as `build --ship` baked it. This takes the place of `../game/project.ts`, so the blob has no baker.
import { config } from '../../core/board/wrapper.ts';
import { readJson } from '../../core/files/json.ts';
import type { Project } from '../bank.ts';
import { kernel, words } from '../../core/kernel/arena.ts';
import { allocate } from '../../core/kernel/heap.ts';
import { Op } from '../../core/kernel/layout.ts';
import { Bitmap, bitmaps } from '../../scene/bitmap.ts';
import { dictionary } from '../../core/dictionary.ts';
import { type BakedAsset, Entry } from './format.ts';
import { releaseLevel, viewAt } from './view.ts';

const shipment = config.shipment!;
const file = { address: shipment.address, size: shipment.size };

if (allocate(shipment.bytes, 'the shipped levels') !== shipment.base)
  throw Error('the bank does not fit this blob; build again');
kernel(Op.Copy, file.address, shipment.base, shipment.levelAt - shipment.base);

function loadAsset(position: number): Bitmap {
  const baked = readJson(file, position) as BakedAsset;
  const flags = dictionary<Uint8Array>();
  for (const flag in baked.flags) flags[flag] = new Uint8Array(baked.flags[flag]);
  const animations = Object.assign(dictionary(), baked.animations);
  return (bitmaps[baked.offset] = Object.assign(Object.create(Bitmap.prototype), baked, {
    flags,
    animations,
  }));
}

/** The baked game. No JSON is read until a level is loaded. */
export function openProject(fileName: string): Project {
  if (fileName !== 'game.json') throw Error('only game.json is shipped; build without --ship');
  const { name, screenSize, start, player, sounds, assets, base, levelAt } = shipment;
  const levels = shipment.levels.split('\0');
  return {
    file,
    levels,
    name,
    size: screenSize,
    start,
    player,
    sounds,
    assets,
    loadAsset,
    loadLevel(index, bank) {
      const entry = (base >> 2) + index * Entry.Words;
      releaseLevel();
      kernel(Op.Copy, file.address + words[entry + Entry.Position], levelAt, words[entry + Entry.Bytes]);
      return viewAt(levelAt >> 2, levels[index], bank);
    },
  };
}
