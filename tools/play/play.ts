import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { BuildNews } from '../../host-sim/page/messages.ts';
import type { BuildOptions } from '../bundle/assemble.ts';
import { fileFault } from '../base/files.ts';
import { findGameJson } from '../project/read/find-game.ts';
import { ProjectFolder } from '../project/read/folder.ts';
import { requireFirmware } from '../uf2/firmware.ts';
import { LiveBuild } from './live-build.ts';
import type { PageBackEnd } from './page-files.ts';
import { PlayServer } from './server.ts';

/** How to play a project. */
export interface PlayOptions extends BuildOptions {
  port?: number;
  /** `'sim'` by default. */
  on?: PageBackEnd;
  /** Called after each build whose outcome differs from the last. */
  onNews?: (news: BuildNews) => void;
}

/** A project that is being served. */
export interface Play {
  url: string;
  close(): Promise<void>;
}

/** Serves the page that plays the project at `path`. One that does not build yet is served with its faults. */
export async function startPlay(
  path: string,
  { port, on, onNews, ...options }: PlayOptions = {},
): Promise<Play> {
  const folder = folderOf(path);
  const firmwareUf2 = on === 'emu' ? requireFirmware() : undefined;
  const server = await PlayServer.start(port, on);
  const builds = new LiveBuild(path, folder, { ...options, confined: true, firmwareUf2 }, (news) => {
    server.publish(news);
    onNews?.(news);
  });
  await builds.start();
  return { url: server.url, close: async () => void (await Promise.all([builds.close(), server.close()])) };
}

/** The folder to watch. One with no game in it is a Fault: it may be a home folder, far too big to watch. */
export function folderOf(path: string): string {
  try {
    if (!statSync(path).isDirectory()) return dirname(resolve(path));
  } catch (error) {
    throw fileFault('read', resolve(path), error);
  }
  findGameJson(new ProjectFolder(resolve(path)));
  return resolve(path);
}
