// A game as its `game.json` has it. `build --ship` puts `../ship/project.ts` in this module's place.
import { config } from '../core/board/wrapper.ts';
import { openFile } from '../core/files/game-file.ts';
import { readJson, scanText } from '../core/files/json.ts';
import { kernel } from '../core/kernel/arena.ts';
import { storeText } from '../core/kernel/heap.ts';
import { Op } from '../core/kernel/layout.ts';
import { arenaFull } from '../core/kernel/pool.ts';
import { Scene } from '../scene/scene.ts';
import { loadAsset } from './asset.ts';
import { bakeLevel } from './bake.ts';
import { type Bank, type Project, Rules } from './bank.ts';
import { list, mustBe, object } from './fields.ts';
import type { AssetData, Position, ProjectData } from './format.ts';
import { Layers } from './layers.ts';

const enum Format {
  NewestVersion = 2,
}

/** Checks the whole file, and keeps only the names and places of its levels and assets. */
export function openProject(fileName: string): Project {
  const file = openFile(fileName);
  const data = object(readJson(file, 0, storeText(Rules.Project)) as ProjectData, 'the file');
  if ((data.version as number) > Format.NewestVersion) {
    throw Error(`version ${data.version} is newer than ${Format.NewestVersion}; update picogame-ts`);
  }
  const levels: string[] = [];
  const positions: Position[] = [];
  const isScene = data.layers && !data.levels;
  const entries = isScene ? [0, data.name || config.sceneName || 'level1'] : list(data.levels, 'levels');
  for (let i = 0; i < entries.length; i++) {
    const entry = entries[i];
    if (typeof entry === 'string') levels[levels.length - 1] = entry;
    else levels.push(`level${positions.push(entry)}`);
  }
  if (!levels.length) mustBe('levels', 'a list of at least one level');
  const levelRules = storeText(Rules.Level);
  const columns = storeText(Layers.Columns);

  return {
    file,
    levels,
    name: data.name,
    size: data.size,
    start: data.start,
    player: data.player,
    sounds: data.sounds,
    assets: object(data.assets || {}, 'assets'),
    loadAsset: (position) => loadAsset(readJson(file, position) as AssetData),
    loadLevel(index: number, bank: Bank) {
      const name = levels[index];
      if (levels.includes(name, index + 1)) throw Error('another level has that name; rename one');
      do {
        const scene = new Scene();
        let view;
        try {
          file.stop = positions[index + 1];
          scanText(file, positions[index], levelRules);
          if ((view = bakeLevel(name, scene, bank, columns))) return view;
        } finally {
          if (!view) scene.dispose();
        }
      } while (kernel(Op.Grow, 0));
      return arenaFull('no room for so many layers and sprites');
    },
  };
}
