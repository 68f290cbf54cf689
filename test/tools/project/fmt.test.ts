import { chmodSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import fc from 'fast-check';
import jsonc from 'jsonc-parser';
import { Fault } from '../../../tools/base/fault.ts';
import { formatGameJson, formatProject } from '../../../tools/project/write/fmt.ts';
import { mutantsOf } from '../check/mutants.ts';
import { sampleGame } from '../check/sample-game.ts';
import { faultOf, THIRD_PARTY_DATA, tempFolder, testWithThirdPartyData } from '../../support/setup.ts';

const formatted = (game: object, name?: string) => JSON.parse(formatGameJson(JSON.stringify(game), name));
const map = (members: object) => ({ kind: 'tilemap', asset: 't', ...members });
const withMaps = (version: number, legend: object | undefined, ...layers: object[]) =>
  formatted({ version, assets: { t: { legend } }, levels: [{ layers: layers.map(map) }] });

test('keys are ordered, $schema first, with one member and one map row a line', (t) => {
  const text = `{"zz": {"b": 1.0, "10": [], "-1": {}, "2": "\\u010d"}, "aa": 12345678901234567890, "player": {},
    "levels": [{"layers": [{"rows": ["#"], "pos": [1,2], "kind": "tilemap"}]}], "start": "a", "id": "x",
    "assets": {"b": {}, "B": {}}, "name": "n", "version": 2, "$schema": "s.json"}`;
  t.is(
    formatGameJson(text),
    `{
 "$schema": "s.json",
 "version": 2,
 "name": "n",
 "id": "x",
 "start": "a",
 "player": {},
 "assets": {
  "B": {},
  "b": {}
 },
 "levels": [
  {
   "layers": [
    {
     "kind": "tilemap",
     "pos": [1, 2],
     "rows": [
      "#"
     ]
    }
   ]
  }
 ],
 "aa": 12345678901234567890,
 "zz": {
  "-1": {},
  "2": "č",
  "10": [],
  "b": 1
 }
}
`,
  );
});

test('a comment moves with the member that it is above or beside', (t) => {
  const text =
    '// top\r\n{ "size": [1, /* w */ 2],\n// why\n"name": "n", // what\n"version": 2\n/* last */ } // end';
  t.is(
    formatGameJson(text),
    '// top\n{\n "version": 2,\n // why\n "name": "n", // what\n "size": [\n  1, /* w */\n  2\n ]\n /* last */\n} // end\n',
  );
});

test('a grid becomes rows, and the legend only grows, never into a character that rows already use', (t) => {
  const { assets, levels } = withMaps(2, { W: 1, '#': 7, z: 9 }, { grid: [[0, 1, 258, 2]] }, { rows: ['o'] });
  t.deepEqual(assets.t.legend, { W: 1, '#': 7, z: 9, '.': 0, '=': 2, '+': 258 });
  t.deepEqual(levels[0].layers[0], map({ rows: ['.W+='] }));
});

test('a grid with more kinds of cell than there are characters stays a grid', (t) => {
  const grid = [Array.from({ length: 92 }, (_, tile) => tile)];
  t.deepEqual(withMaps(2, undefined, { grid }).levels[0].layers[0], map({ grid }));
});

test("a version 1 layer's legend joins its asset's, unless a map would change", (t) => {
  const layers = [{ a: 1 }, { a: 1, b: 2 }, { a: 3 }, { '.': 4 }].map((legend) => ({ legend, rows: ['a.'] }));
  const { assets, levels } = withMaps(1, undefined, ...layers);
  t.deepEqual(assets.t.legend, { a: 1, b: 2 });
  t.deepEqual(
    levels[0].layers.map(({ legend }) => legend),
    [undefined, undefined, { a: 3 }, { '.': 4 }],
  );
});

test('level names are slugged apart, and start and goto follow; version 2 keeps its identifiers', (t) => {
  const zones = [{ data: { goto: ['1 1', 'p'] } }, { data: { goto: 'Cave' } }];
  const levels = [{ name: '1-1', zones }, { name: '1 1', title: 'Two' }, { name: 'Cave' }];
  t.like(formatted({ version: 1, levels }, 'my.old.json'), {
    name: 'my',
    start: 'l_1_1',
    levels: [
      {
        name: 'l_1_1',
        title: '1-1',
        zones: [{ data: { goto: ['l_1_1_2', 'p'] } }, { data: { goto: 'cave' } }],
      },
      { name: 'l_1_1_2', title: 'Two' },
      { name: 'cave', title: 'Cave' },
    ],
  });
  t.deepEqual(formatted({ version: 2, levels }).levels[2], { name: 'Cave' });
});

test('formatting twice changes nothing, and no comment is lost, wherever it stands', (t) => {
  const { levels, assets } = sampleGame();
  const grid = map({
    asset: 'tiles',
    grid: [
      [1, 2],
      [0, 1025],
    ],
  });
  const forms = [sampleGame(), { ...sampleGame(), version: 1 }, { assets, ...levels[0], layers: [grid] }];
  const comments = fc.array(fc.tuple(fc.nat(), fc.constantFrom('/* N */', '// N\n', '\n/* N\n */\n')), {
    maxLength: 8,
  });
  const property = fc.property(fc.oneof(...forms.map(mutantsOf)), comments, (plain, additions) => {
    const tokens = plain.match(/"(?:[^"\\]|\\.)*"|[^"[\]{},:]+|./g)!;
    additions.forEach(
      ([at, style], index) => (tokens[at % tokens.length] += style.replace('N', `note${index}`)),
    );
    let once: string;
    try {
      once = formatGameJson(tokens.join(''));
    } catch (error) {
      return error instanceof Fault && /is newer/.test(error.message);
    }
    t.is(formatGameJson(once), once);
    t.is(once.match(/note\d/g)?.length ?? 0, additions.length);
    t.deepEqual(jsonc.parse(once), jsonc.parse(formatGameJson(plain)));
  });
  fc.assert(property, { seed: 2, numRuns: 600 });
});

test('a version 2 game keeps every value', (t) => {
  t.deepEqual(formatted(sampleGame()), sampleGame());
});

test('fmt writes once and keeps the mode; --check only says where the text differs', (t) => {
  const folder = tempFolder(t, { 'game.json': '{\n "version":2}' });
  const path = join(folder, 'game.json');
  chmodSync(path, 0o600);
  t.like(
    faultOf(t, () => formatProject(folder, { check: true })),
    { line: 2, col: 12 },
  );
  t.deepEqual([formatProject(folder).changed, formatProject(folder, { check: true }).changed], [true, false]);
  t.is(readFileSync(path, 'utf8'), '{\n "version": 2\n}\n');
  t.is(statSync(path).mode & 0o777, 0o600);
});

test('fmt refuses what it would damage, and leaves the file alone', (t) => {
  const cases: [string, RegExp][] = [
    ['{"a": 1, "a": 2}', /"a" is here twice/],
    ['{"version": 3}', /version 3 is newer/],
    ['{"format": "picogame-project-save", "project": {}}', /picogame migrate/],
  ];
  for (const [text, expected] of cases) {
    const folder = tempFolder(t, { 'game.json': text });
    t.regex(faultOf(t, () => formatProject(folder)).message, expected);
    t.is(readFileSync(join(folder, 'game.json'), 'utf8'), text);
  }
  const linked = tempFolder(t);
  symlinkSync(join(tempFolder(t, { 'a.json': '{ }' }), 'a.json'), join(linked, 'game.json'));
  t.regex(faultOf(t, () => formatProject(linked)).message, /link out of the project/);
});

testWithThirdPartyData('the text is that of picogame for CircuitPython, but for its rows', (t) => {
  const read = (name: string) => readFileSync(join(THIRD_PARTY_DATA, 'projects/quest', name), 'utf8');
  const joinRows = (text: string) =>
    text.replace(/(?<="rows": \[)\n[^\]]*(?=\])/g, (rows) => rows.trim().replace(/\n +/g, ' '));
  t.is(joinRows(formatGameJson(read('game.json'))), read('expected/upstream-fmt.json'));
});
