import { sidecarName } from '../import/art/pal8.ts';
import { makeBlob } from '../bundle/blob.ts';
import { readBoard } from '../bundle/board/board-file.ts';
import { makePack, PACK_CAPACITY_BYTES } from '../uf2/pack.ts';
import { atPlace, attempt } from '../base/fault.ts';
import { displayPath } from '../base/files.ts';
import type { GameJson } from '../project/format/game-json.ts';
import { GAME_JSON } from '../base/file-names.ts';
import type { Project } from '../project/read/project.ts';
import { LEVEL_RAM_BYTES } from '../build/device-loader.ts';
import type { Findings, Sound } from './findings.ts';
import { levelSizes } from './level-sizes.ts';
import { type OnProgress, type RamUse, type Trial, trialLoad } from './trial-load.ts';

/** What one asset, level or sound takes. */
export interface Share extends RamUse {
  name: string;
  flashBytes: number;
}

/** What a game takes of the board, beside what there is. */
export interface Usage {
  assets: Share[];
  levels: Share[];
  sounds: Share[];
  /** The Rea story with its pictures, if there is one. */
  storyBytes?: number;
  /** The most RAM at any one time: every asset stays loaded, but only one level. */
  peak: RamUse;
  packBytes: number;
  packLimitBytes: number;
  /** About what the board has for that. A game's own objects take from it too. */
  arenaLimitBytes: number;
}

/** How to measure. */
export interface MemoryOptions {
  onProgress?: OnProgress;
}

function peakOf({ base, assets, levels }: Trial): number {
  const allAssets = [...assets.values()].reduce((sum, use) => sum + use.arenaBytes, 0);
  return (
    base.arenaBytes +
    allAssets +
    [...levels.values()].reduce((most, use) => Math.max(most, use.arenaBytes), 0)
  );
}

/**
 * Packs the project and loads all of it with the device's loader, reports what does not fit or load, and
 * gives the sizes.
 */
export async function checkMemory(
  project: Project,
  game: Sound<GameJson> | undefined,
  findings: Findings,
  options: MemoryOptions,
): Promise<Usage | undefined> {
  const { onProgress } = options;
  const place = { file: displayPath(project.folder) };
  const pack = attempt(findings.errors, () => atPlace(place, () => makePack(project.files)));
  if (!pack) return undefined;
  // Every board has the same memory, and the loader needs none of the game's code.
  const { config } = makeBlob('', readBoard(), project);
  const trial: Trial = game
    ? await trialLoad(game, pack.bytes, config, onProgress)
    : { base: { arenaBytes: 0 }, assets: new Map(), levels: new Map(), refusals: [], walledStarts: [] };
  for (const { path, message, isMild } of trial.refusals) {
    if (isMild) findings.warn(path, `\`view.zones\` would fail, though \`view.inZone\` works: ${message}`);
    else findings.error(path, message);
  }
  for (const { path, message } of trial.walledStarts) findings.warn(path, message);

  const levelBytes = game ? levelSizes(project.files.get(GAME_JSON)!) : [];
  const pictureBytes = (id: string): number => {
    const asset = game?.assets?.[id];
    return (asset && 'src' in asset && asset.src && project.files.get(sidecarName(asset.src))?.length) || 0;
  };
  return {
    assets: [...trial.assets].map(([name, ram]) => ({ name, flashBytes: pictureBytes(name), ...ram })),
    levels: [...trial.levels].map(([name, ram], index) => ({ name, flashBytes: levelBytes[index], ...ram })),
    sounds: project.sounds.map(({ name, bytes }) => ({
      name,
      flashBytes: bytes.length,
      arenaBytes: 0,
    })),
    storyBytes: project.story?.flashBytes,
    peak: { arenaBytes: peakOf(trial) },
    packBytes: pack.bytes.length,
    packLimitBytes: PACK_CAPACITY_BYTES,
    arenaLimitBytes: LEVEL_RAM_BYTES,
  };
}
