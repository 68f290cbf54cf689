import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { PACKAGE_ROOT } from '../base/files.ts';

/** A file that the server holds in memory. */
export interface PageFile {
  type: string;
  content: Uint8Array;
}

const PAGE_FOLDER = join(PACKAGE_ROOT, 'host-sim/page');

const WORKERS = { sim: 'simulator-worker.ts', emu: 'emulator-worker.ts' };

/** What runs the game on the page: the simulator, or the real image on the emulator. */
export type PageBackEnd = keyof typeof WORKERS;

/** All of the page, by the path that each file is served at. */
export async function pageFiles(on: PageBackEnd = 'sim'): Promise<Map<string, PageFile>> {
  const read = (name: string, type: string): PageFile => ({
    type,
    content: readFileSync(join(PAGE_FOLDER, name)),
  });
  return new Map([
    ['/', read('index.html', 'text/html')],
    ['/page.css', read('page.css', 'text/css')],
    ['/handheld.css', read('handheld.css', 'text/css')],
    ['/main.js', await bundle('main.ts')],
    ['/worker.js', await bundle(WORKERS[on])],
  ]);
}

async function bundle(name: string): Promise<PageFile> {
  const { outputFiles } = await build({
    entryPoints: [join(PAGE_FOLDER, name)],
    absWorkingDir: PACKAGE_ROOT,
    bundle: true,
    target: 'es2022',
    write: false,
  });
  return { type: 'text/javascript', content: outputFiles[0].contents };
}
