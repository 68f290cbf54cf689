// The licence notices that must go with a built game, as Markdown.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { PACKAGE_ROOT } from '../base/files.ts';

const read = (...path: string[]): string =>
  readFileSync(join(...path), 'utf8')
    .replaceAll('\r', '')
    .trim();
const section = (title: string, text: string): string => `## ${title}\n\n\`\`\`text\n${text}\n\`\`\`\n`;

const HEADING =
  "# Notices\n\nThis game contains the software below. Its own code, art and sound are its maker's.\n";

/** Whether a file holds notices from here. */
export const isNotices = (file: Buffer): boolean => `${file}`.replaceAll('\r', '').startsWith(HEADING);

/** For what every game contains: the runtime, the kernel with its font, and the compiler's helpers. */
export function gameNotices(): string {
  const tslib = dirname(createRequire(import.meta.url).resolve('tslib'));
  return [
    HEADING,
    section('picogame-ts', read(PACKAGE_ROOT, 'LICENSE')),
    section('Terminus Font, the source of the built-in glyphs', read(PACKAGE_ROOT, 'firmware/font/OFL.txt')),
    section('tslib', read(tslib, 'LICENSE.txt')),
  ].join('\n');
}

/** For a UF2, which also contains Kaluma and all that is linked into that. */
export function imageNotices(): string {
  return `${gameNotices()}\n${read(PACKAGE_ROOT, 'firmware/NOTICES.md')}\n`;
}
