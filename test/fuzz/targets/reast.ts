// A `.reast`, from its bytes to a short reading. No mutation gets past a ZIP's checksums, so an input that is not a ZIP
// is taken for files, each as `=== NAME` and its lines, and is zipped first.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { loadStory } from '../../../tools/rea/package/load-story.ts';
import { readBriefly } from '../rigs/reading.ts';
import { repoFile, type Target, unlessFault } from '../engine/target.ts';

const MANIFEST = {
  ...JSON.parse(repoFile('games/caravan/manifest.json').toString()),
  parts: ['story/one.rea', { file: 'story/two.rea', name: 'Two' }],
  decks: ['deck/market'],
  domains: { story: 'tale' },
};
const FILES = `=== manifest.json
${JSON.stringify(MANIFEST, undefined, 1)}
=== reast.json
{ "gold": 3, "tale": { "names": ["a", 1, true] }, "shared.seen": false }
=== story/one.rea
You have {tale.gold}.
{draw deck="market"}
=== story/two.rea
The end.
=== deck/market/tea.rea
{define card tea begin}Hot.{end card}
`;

function zipped(text: Buffer, level: 0 | 6 = 0): Buffer {
  const files = text.toString('latin1').split(/^=== /m).slice(1);
  const entries = files.map((file) => {
    const [name, ...lines] = file.split('\n');
    return [Buffer.from(name, 'latin1').toString(), Buffer.from(lines.join('\n'), 'latin1')] as const;
  });
  // fflate cannot write these.
  const writable = entries.filter(([name]) => name !== '__proto__' && !name.endsWith('/'));
  return Buffer.from(zipSync(Object.fromEntries(writable), { level, mtime: '2000-01-01' }));
}

export default {
  maxBytes: 4096,
  corpus: () => [Buffer.from(FILES), zipped(Buffer.from(FILES), 6), zipped(Buffer.from('=== a/b.rea\nHi.'))],
  run(input) {
    const folder = mkdtempSync(join(tmpdir(), 'picogame-fuzz-'));
    try {
      const path = join(folder, 'story.reast');
      writeFileSync(path, input.toString('latin1', 0, 4) === '=== ' ? zipped(input) : input);
      const loaded = unlessFault(() => loadStory(path));
      if (loaded) readBriefly(loaded.compiled, input.length);
      return loaded !== undefined;
    } finally {
      rmSync(folder, { recursive: true });
    }
  },
} satisfies Target;
