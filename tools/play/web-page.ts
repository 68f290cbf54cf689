import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Embedded } from '../../host-sim/page/messages.ts';
import type { Build } from '../bundle/assemble.ts';
import { gameNotices } from '../build/notices.ts';
import { Fault } from '../base/fault.ts';
import { displayPath, PACKAGE_ROOT, readBytes } from '../base/files.ts';
import { readListing } from '../launcher/listing.ts';
import { pageFiles } from './page-files.ts';

/** Tells a page that may be replaced from one that is someone's own. */
const GENERATOR = '<meta name="generator" content="picogame-ts" />';

const asHtml = (text: string): string => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** The simulator's page as one file that holds its styles, its scripts, the game and the notices. */
export async function webPage({ project, board, blob, pack }: Build): Promise<string> {
  const files = await pageFiles();
  const text = (name: string): string => Buffer.from(files.get(`/${name}`)!.content).toString();
  const { name } = readListing(project.jsonPath ?? project.story?.path ?? project.folder, 1, []).listing;
  const embedded: Embedded = {
    game: { id: project.id, name, board, blob, packBase64: Buffer.from(pack).toString('base64') },
    worker: text('worker.js'),
  };
  const head = [
    GENERATOR,
    `<style>${readFileSync(join(PACKAGE_ROOT, 'host-sim/page/shared.css'), 'utf8')}</style>`,
    `<script type="application/json" id="embedded">${JSON.stringify(embedded).replaceAll('<', '\\u003c')}</script>`,
    // esbuild escapes any `</script` in what it writes.
    `<script type="module">${text('main.js')}</script>`,
  ];
  const notices = `<details id="notices" class="card"><summary>Licences</summary><pre>${asHtml(gameNotices().replace(/^(#+ |```.*\n)/gm, ''))}</pre></details>`;
  // In one pass, so that nothing is looked for in the maker's own text.
  return text('').replace(
    /<title>.*<\/title>|<link rel="stylesheet" href="(.*?)" \/>|<script .*<\/script>|<\/main>/g,
    (tag, sheet?: string) => {
      if (sheet) return `<style>${text(sheet)}</style>`;
      if (tag.startsWith('<title')) return `<title>${asHtml(name)}</title>`;
      return tag.startsWith('<script') ? head.join('\n') : notices + tag;
    },
  );
}

/** Whether a file is a page that was built here. */
export const isWebPage = (file: Uint8Array): boolean => Buffer.from(file).includes(GENERATOR);

/** Where the page goes in `folder`. Any site has an `index.html`, so another one is a Fault even outside a project. */
export function webPagePath(folder: string): string {
  const path = join(folder, 'index.html');
  if (!existsSync(path) || isWebPage(readBytes(path))) return path;
  throw new Fault('this page is not from `picogame build`; move it, or name another folder', {
    file: displayPath(path),
  });
}
