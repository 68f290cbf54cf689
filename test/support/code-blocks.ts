import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../tools/base/files.ts';

/** The fenced blocks of a page. `label` is what follows the language, and `line` is that of the opening fence. */
export function codeBlocks(page: string) {
  const text = readFileSync(join(PACKAGE_ROOT, page), 'utf8');
  return [...text.matchAll(/^ *```(\w*) ?([^\n]*)\n(.*?)^ *```$/gms)].map((match) => {
    const [, language, label, code] = match;
    return { language, label, code, line: text.slice(0, match.index).split('\n').length };
  });
}
