import { statSync } from 'node:fs';
import type { BuildConfig } from '../../runtime/core/board/build-config.ts';
import { sidecarName } from '../import/art/pal8.ts';
import { makeBlob } from '../bundle/blob.ts';
import { readBoard } from '../bundle/board/board-file.ts';
import { makePack, PACK_CAPACITY_BYTES } from '../uf2/pack.ts';
import { atPlace, attempt } from '../base/fault.ts';
import { displayPath } from '../base/files.ts';
import type { GameJson } from '../project/format/game-json.ts';
import { GAME_JSON } from '../base/file-names.ts';
import type { ProjectFolder } from '../project/read/folder.ts';
import type { Project } from '../project/read/project.ts';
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
  /** What the game's code leaves. Unless `isArenaExact`, the code was not compiled and there will be more. */
  arenaLimitBytes: number;
  isArenaExact: boolean;
  reserveBytes: number;
}

/** How to measure. */
export interface MemoryOptions {
  /** A finished build's, which makes the arena's size exact. */
  config?: BuildConfig;
  onProgress?: OnProgress;
}

/** More than the stock player's blob, which has all of the loader and the story in it. A test holds that. */
export const ENGINE_BLOB_BYTES = 56 * 1024;

/** The settings for a blob that is larger than the project's will be, if that leaves an arena at all. */
function cautiousConfig(project: Project, folder: ProjectFolder): BuildConfig | undefined {
  const sources = folder.names.filter((name) => /(?<!\.test|\.d)\.ts$/.test(name));
  const ownBytes = sources.reduce((sum, name) => sum + statSync(folder.pathOf(name)).size, 0);
  // Every board has the same memory.
  const board = readBoard();
  // Minifying more than halves ordinary TypeScript.
  return attempt([], () => makeBlob(' '.repeat(ENGINE_BLOB_BYTES + ownBytes / 2), board, project).config);
}

function peakOf({ base, assets, levels }: Trial, kind: keyof RamUse): number {
  const allAssets = [...assets.values()].reduce((sum, use) => sum + use[kind], 0);
  return base[kind] + allAssets + [...levels.values()].reduce((most, use) => Math.max(most, use[kind]), 0);
}

/**
 * Packs the project and loads all of it with the device's loader, reports what does not fit or load, and
 * gives the sizes. Compiling takes seconds, so it is done only if the game is short of a cautious arena,
 * or has a Rea story, whose engine the cautious size does not allow for.
 */
export async function checkMemory(
  project: Project,
  folder: ProjectFolder,
  game: Sound<GameJson> | undefined,
  findings: Findings,
  options: MemoryOptions,
): Promise<Usage | undefined> {
  const { onProgress } = options;
  const place = { file: displayPath(project.folder) };
  const pack = attempt(findings.errors, () => atPlace(place, () => makePack(project.files)));
  if (!pack) return undefined;
  const load = async (config: BuildConfig): Promise<Trial> =>
    game
      ? trialLoad(game, pack.bytes, config, onProgress)
      : { base: { arenaBytes: 0, heapBytes: 0 }, assets: new Map(), levels: new Map(), refusals: [] };

  let isArenaExact = options.config !== undefined;
  let config = options.config ?? (project.story ? undefined : cautiousConfig(project, folder));
  let trial = config && (await load(config));
  if (
    !config ||
    !trial ||
    (!isArenaExact && trial.refusals.some(({ message }) => message.includes('arena is full')))
  ) {
    const { buildProject } = await import('../build/build.ts');
    ({ config } = await buildProject(project.folder, { project }));
    trial = await load(config);
    isArenaExact = true;
  }
  for (const { path, message, isMild } of trial.refusals) {
    if (isMild) findings.warn(path, `\`view.zones\` would fail, though \`view.inZone\` works: ${message}`);
    else findings.error(path, message);
  }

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
      heapBytes: 0,
    })),
    storyBytes: project.story?.flashBytes,
    peak: { arenaBytes: peakOf(trial, 'arenaBytes'), heapBytes: peakOf(trial, 'heapBytes') },
    packBytes: pack.bytes.length,
    packLimitBytes: PACK_CAPACITY_BYTES,
    arenaLimitBytes: config.arenaBytes,
    isArenaExact,
    reserveBytes: config.reserveBytes,
  };
}
