import test from 'ava';
import fc from 'fast-check';
import { guessAsset, renameAnimation, renameAsset, setTileFlag } from '../../../tools/editor/model/assets.ts';
import { clipOf, pasteInto } from '../../../tools/editor/model/clipboard.ts';
import { resizeInLevel } from '../../../tools/editor/model/extent.ts';
import { flood, lineBetween, placesIn } from '../../../tools/editor/model/grid.ts';
import * as levels from '../../../tools/editor/model/levels.ts';
import { cellsOf, changeTileset, paint, resizeMap } from '../../../tools/editor/model/maps.ts';
import { drawPixels, pixelAt, withRoomFor } from '../../../tools/editor/model/pixels.ts';
import { copyThings, outermost, removeThings, shiftThings } from '../../../tools/editor/model/several.ts';
import { parsePath } from '../../../tools/editor/model/shapes.ts';
import { flagsIn, isWalledIn, setAction } from '../../../tools/editor/model/story.ts';
import { addThing, moveThing, removeThing, renameThing } from '../../../tools/editor/model/things.ts';
import { getAt, moveAt, pathsLike, setAt } from '../../../tools/editor/model/tree.ts';
import { draftFiles } from '../../../tools/editor/server/open-draft.ts';
import { formatPath } from '../../../tools/base/json-places.ts';
import { documentOf, MAP, plain, rootOf, textOf, YARD, yardFolder } from './rig.ts';

const gridOf = (root) => cellsOf(root, MAP).rows.map((row) => [...row]);
const newLines = (root) =>
  textOf(root)
    .split('\n')
    .filter((line) => !YARD.split('\n').includes(line))
    .map((line) => line.trim());

test('comments, unknown keys and long numbers come through the tree', (t) => {
  t.is(textOf(rootOf()), YARD);
  for (const kept of [
    '// above all',
    '/* beside */',
    '// below all',
    '12345678901234567890123',
    '"__proto__"',
  ])
    t.true(YARD.includes(kept));
  t.deepEqual(newLines(setAt(rootOf(), ['serial'], 5)), ['"serial": 5']);
});

test('a layer of an unknown kind is kept', (t) => {
  const text = YARD.replace('"kind": "group"', '"kind": "fog"');
  t.is(
    textOf(moveThing(rootOf(text), ['levels', 0, 'layers', 1], [1, 2])),
    text.replace('[24, 40]', '[1, 2]'),
  );
});

test('painting one tile changes one line, and no other character in it', (t) => {
  t.is(textOf(paint(rootOf(), MAP, [[0, 0]], () => 2)), YARD.replace('"███W██"', '"🌲██W██"'));
  t.is(textOf(paint(rootOf(), MAP, [[4, 1]], () => 1)), YARD.replace('"█ ..🌲█"', '"█ ..██"'));
});

test('painting what is there already, or outside the map, is no edit', (t) => {
  const root = rootOf();
  t.is(
    paint(
      root,
      MAP,
      [
        [3, 0],
        [-1, 0],
        [6, 1],
        [0, 4],
      ],
      () => 1,
    ),
    root,
  );
});

test("a cell with no character gets fmt's next, but never one that a map uses by mistake", (t) => {
  const root = paint(rootOf(YARD.replace('█....█', '█.#..█')), MAP, [[1, 2]], () => 3 + 1536);
  t.is(getAt(root, [...MAP, 'rows', 2]), '█o#..█');
  t.deepEqual(gridOf(root)[2], [1, 1539, 0, 0, 0, 1]);
});

test('a map with more kinds of cell than there are characters becomes a grid', (t) => {
  const big = resizeMap(rootOf(), MAP, [20, 10]);
  const root = rootOf(
    textOf(paint(big, MAP, placesIn({ x: 0, y: 0, width: 20, height: 10 }), (x, y) => y * 20 + x)),
  );
  t.deepEqual(gridOf(root).flat(), [...Array(200).keys()]);
  t.is(gridOf(paint(root, MAP, [[1, 0]], () => 7))[0][1], 7);
});

test('a resize keeps the cells and their comments at the offset, and a short row can be painted', (t) => {
  const root = resizeMap(rootOf(), MAP, [5, 3], [-2, 1]);
  t.deepEqual(getAt(root, [...MAP, 'rows']), ['.....', '█W██.', '..🌲█.']);
  t.regex(textOf(root), /"█W██\.", \/\/ the north wall/);
  t.is(
    getAt(
      paint(rootOf(YARD.replace('█....█', '█')), MAP, [[3, 2]], () => 1),
      [...MAP, 'rows', 2],
    ),
    '█..█',
  );
});

test('another tileset keeps each cell and changes no asset, and going back leaves no trace', (t) => {
  const root = rootOf();
  const tried = changeTileset(root, MAP, 'hero');
  t.deepEqual(gridOf(tried), gridOf(root));
  t.is(tried.assets, root.assets);
  t.is(textOf(changeTileset(rootOf(textOf(tried)), MAP, 'tiles')), YARD);
});

test('a line has no gaps, and a fill does not cross corners', (t) => {
  t.deepEqual(lineBetween([0, 0], [3, 1]), [
    [0, 0],
    [1, 0],
    [2, 1],
    [3, 1],
  ]);
  t.deepEqual(
    flood(2, 2, [0, 0], (x, y) => x ^ y),
    [[0, 0]],
  );
  t.is(flood(6, 4, [1, 1], (x, y) => gridOf(rootOf())[y][x]).length, 7);
});

test('references follow a renamed level, point, sprite, asset and animation', (t) => {
  t.is(textOf(levels.renameLevel(rootOf(), 0, 'Back yard')), YARD.replaceAll('"yard"', '"back_yard"'));
  t.is(textOf(levels.renameLevel(rootOf(), 1, 'yard')), YARD.replaceAll('"cave"', '"yard_2"'));
  t.is(textOf(renameThing(rootOf(), ['levels', 1, 'points', 0], 'pit')), YARD.replaceAll('"mouth"', '"pit"'));
  t.is(textOf(renameThing(rootOf(), ['levels', 0, 'layers', 1], 'me')).match(/"me"/g)!.length, 4);
  t.is(textOf(renameAsset(rootOf(), 'hero', 'kid')), YARD.replaceAll('"hero"', '"kid"'));
  t.is(textOf(renameAnimation(rootOf(), 'hero', 'idle', 'rest')), YARD.replaceAll('"idle"', '"rest"'));
});

test('comments move with what is reordered, and the start stays where it was', (t) => {
  const root = levels.moveLevel(setAt(rootOf(), ['start'], undefined), 1, 0);
  t.regex(textOf(root), /"levels": \[\s+\/\/ deep down\s+\{\s+"name": "cave"/);
  t.is(root.start, 'yard');
  t.regex(textOf(moveAt(root, ['levels', 1, 'layers', 1], 0)), /"layers": \[\s+\/\/ who plays/);
});

test('levels are added, duplicated and removed, but never the last', (t) => {
  const root = levels.removeLevel(levels.duplicateLevel(levels.addLevel(rootOf(), 0), 0), 0);
  t.deepEqual(levels.levelNames(root), ['yard_2', 'cave', 'level3']);
  t.is(root.start, 'yard_2');
  t.deepEqual(getAt(root, ['levels', 2, 'layers', 0, 'rows']), Array(15).fill('.'.repeat(20)));
  t.deepEqual(levels.levelNames([0, 0, 0].reduce((tree, index) => levels.removeLevel(tree, index), root)), [
    'level3',
  ]);
});

test("a zone's own data outlasts a change of action, and flags are gathered from all forms", (t) => {
  const zone = ['levels', 0, 'zones', 0];
  const root = setAction(rootOf(), zone, 'say', [{ if: ['!a', 'b'], set: 'c' }]);
  t.deepEqual(Object.keys(getAt(root, [...zone, 'data']) as object), ['toll', 'say']);
  t.deepEqual(flagsIn(setAt(root, ['levels', 0, 'effects', 0, 'if'], 'd')), ['a', 'b', 'c', 'd']);
});

test("a zone's words go on to a question or a speech, and each earlier action comes back whole", (t) => {
  const zone = ['levels', 0, 'zones', 0];
  const dataOf = (root) => plain(getAt(root, [...zone, 'data']));
  const locked = setAt(
    setAt(rootOf(), [...zone, 'data', 'if'], 'key'),
    [...zone, 'data', 'denied'],
    'Locked.',
  );
  const said = setAction(locked, zone, 'say', [{ if: 'a', lines: ['Hi.'] }, { lines: 'Bye.' }]);
  const asked = setAction(setAction(said, zone, undefined, undefined), zone, 'ask', { lines: ['?'] });
  t.deepEqual(dataOf(asked), { toll: 3, ask: { lines: ['Hi.'] } });
  t.false(textOf(asked).includes('Bye.'));
  const moved = moveThing(asked, zone, [0, 0]);
  t.deepEqual(dataOf(setAction(moved, zone, 'say', ['Hello!'])), dataOf(said));
  t.deepEqual(dataOf(setAction(moved, zone, 'goto', 'yard')), dataOf(locked));
});

test('several things are copied, moved and removed at once, though that changes their places', (t) => {
  const [hero, mice] = [1, 2].map((index) => ['levels', 0, 'layers', index]);
  const paths = [[...mice, 'instances', 1], ['levels', 0, 'zones', 0], hero, [...mice, 'instances', 0]];
  const [copied, copies] = copyThings(rootOf(), paths);
  const moved = shiftThings(copied, copies, [1, 2]);
  t.like(plain(getAt(moved, ['levels', 0])), {
    layers: [{ kind: 'tilemap' }, { pos: [24, 40] }, { name: 'player_2', pos: [25, 42] }],
    zones: [{ x: 64 }, { x: 65 }],
  });
  t.is(`${getAt(moved, ['levels', 0, 'layers', 3, 'instances'])}`, '40,40,41,42,56,40,57,42');
  t.is(textOf(removeThings(moved, copies)), YARD);
  // A member goes with its group, and so moves once.
  t.is(textOf(shiftThings(rootOf(), [paths[0], mice], [1, 0])), textOf(moveThing(rootOf(), mice, [41, 40])));
});

test('paths are put in the order of their lists, each once', (t) => {
  const layer = (...rest) => ['levels', 0, 'layers', ...rest];
  const zone = ['levels', 0, 'zones', 0];
  t.deepEqual(
    outermost([
      zone,
      layer(10),
      layer(2, 'instances', 11),
      layer(10, 'instances', 0),
      layer(2, 'instances', 9),
      zone,
    ]),
    [layer(2, 'instances', 9), layer(2, 'instances', 11), layer(10), zone],
  );
});

test("a copy keeps the tag that a game's code knows it by", (t) => {
  const [yard, cave] = [0, 1].map((index) => ['levels', index]);
  const mice = [...yard, 'layers', 2];
  const clip = clipOf(rootOf(), [
    [...mice, 'instances', 1],
    [...yard, 'zones', 0],
    [...yard, 'layers', 1],
  ]);
  const [pasted, paths] = pasteInto(rootOf(), yard, clip);
  t.like(plain(getAt(pasted, yard)), {
    layers: [{ kind: 'tilemap' }, { name: 'player' }, { tag: 'mice' }, { name: 'player_2' }],
    zones: [{ tag: 'door' }, { tag: 'door' }],
  });
  t.is(`${getAt(pasted, [...mice, 'instances'])}`, '40,40,56,40,56,40');
  t.is(textOf(removeThings(pasted, paths)), YARD);

  const layersAfter = (root) => plain(getAt(pasteInto(root, cave, clip)[0], [...cave, 'layers']));
  // A sprite with the tag is no rival, but a group of another asset is.
  t.like(layersAfter(setAt(rootOf(), [...cave, 'layers', 0, 'tag'], 'mice'))[2], { tag: 'mice' });
  const rival = { kind: 'group', asset: 'tiles', tag: 'mice', instances: [] };
  t.like(layersAfter(setAt(rootOf(), [...cave, 'layers', 0], rival))[2], { tag: 'mice_2' });
});

test('a new or pasted map goes under the sprites, and a sprite under what is in front', (t) => {
  const layers = ['levels', 0, 'layers'];
  let root = addThing(rootOf(), layers, { kind: 'hudlabel' })[0];
  root = addThing(root, layers, { kind: 'tilemap', fg: true })[0];
  const [pasted, paths] = pasteInto(
    root,
    ['levels', 0],
    [
      { list: 'layers', thing: { kind: 'sprite' } },
      { list: 'layers', thing: { kind: 'tilemap' } },
    ],
  );
  t.deepEqual(paths, [
    [...layers, 4],
    [...layers, 1],
  ]);
  t.is(
    `${plain(getAt(pasted, layers)).map(({ kind }) => kind)}`,
    'tilemap,tilemap,sprite,group,sprite,hudlabel,tilemap',
  );
});

test('a zone is walled in only if all of it is on solid tiles that no effect opens', (t) => {
  const zone = ['levels', 0, 'zones', 0];
  const at = (x, y) => moveThing(rootOf(), zone, [x, y]);
  t.deepEqual(
    [at(16, 0), at(16, 1), at(16, -1), at(90, 0)].map((root) => isWalledIn(root, zone)),
    [true, false, false, false],
  );
  t.false(isWalledIn(setAt(at(16, 0), ['levels', 0, 'effects', 0, 'swap'], [1, 0]), zone));
  t.false(isWalledIn(rootOf(), ['levels', 1, 'zones', 0]));
});

test('a tile flag that is set and cleared leaves nothing behind', (t) => {
  t.is(textOf(setTileFlag(setTileFlag(rootOf(), 'hero', 1, 'coin', true), 'hero', 1, 'coin', false)), YARD);
});

test("a new picture's frames are guessed from its shape", (t) => {
  t.like(guessAsset('a.png', 96, 24), { type: 'sprite', frame: [24, 24], frames: 4 });
  t.like(guessAsset('a.png', 80, 48), { type: 'tileset', tile: [16, 16], frames: 15 });
  t.like(guessAsset('a.png', 50, 31), { type: 'sprite', frame: [50, 31], frames: 1 });
});

test('a picture grows for a frame, and keeps the others', (t) => {
  const { image } = documentOf(yardFolder(t)).now.files.get('hero.png')!;
  const grown = withRoomFor(image!, { size: [2, 2] }, 3);
  t.deepEqual([grown.width, grown.height], [6, 2]);
  t.deepEqual(
    [0, 1, 2].map((index) => pixelAt({ image: grown, size: [2, 2], index }, 1, 1)),
    [0xff0000, 0x0000ff, -1],
  );
});

test("a problem's path is read back, whatever its keys", (t) => {
  for (const path of [['levels', 10, 'zones', 0, 'data'], ['assets', 'a.b["', 'props', '1'], []])
    t.deepEqual(parsePath(formatPath(path)), path);
});

const pick = (items, n) => items[n % items.length];
const anyThing = (root, n) =>
  pick(
    ['layers', 'zones', 'points'].flatMap((list) => pathsLike(root, ['levels', '*', list, '*'])),
    n,
  );
const anyMap = (root, n) => pick(pathsLike(root, ['levels', '*', 'layers', '*', 'rows']), n)?.slice(0, 4);
const onThing = (edit) => (root, a, b, word) =>
  anyThing(root, a) ? edit(root, anyThing(root, a), b, word) : root;
const onMap = (edit) => (root, a, b) => (anyMap(root, a) ? edit(root, anyMap(root, a), a, b) : root);

const EDITS = [
  onMap((root, map, a, b) => paint(root, map, lineBetween([a % 7, 0], [b % 7, 3]), () => b)),
  onMap((root, map, a, b) => resizeMap(root, map, [1 + (a % 9), 1 + (b % 9)], [(a % 3) - 1, (b % 3) - 1])),
  onMap((root, map, a, b) =>
    resizeInLevel(root, map, [1 + (a % 9), 1 + (b % 9)], [(a % 3) - 1, (b % 3) - 1]),
  ),
  onMap((root, map, a) => changeTileset(root, map, pick(Object.keys(root.assets), a))),
  onThing((root, path, b) => moveThing(root, path, [b, -b])),
  onThing((root, path) => removeThing(root, path)),
  onThing((root, path, _b, word) => renameThing(root, path, word)),
  onThing((root, path, b) => moveAt(root, path, b % 3)),
  onThing((root, path) => addThing(root, path.slice(0, -1), getAt(root, path))[0]),
  onThing((root, path, b) => copyThings(root, [path, anyThing(root, b)])[0]),
  onThing((root, path, b) => pasteInto(root, ['levels', b % root.levels.length], clipOf(root, [path]))[0]),
  onThing((root, path, b) => removeThings(root, [path, anyThing(root, b)])),
  (root, a) => levels.addLevel(root, a % root.levels.length),
  (root, a) => levels.duplicateLevel(root, a % root.levels.length),
  (root, a) => levels.removeLevel(root, a % root.levels.length),
  (root, a, b) => levels.moveLevel(root, a % root.levels.length, b % root.levels.length),
  (root, a, _b, word) => levels.renameLevel(root, a % root.levels.length, word),
  (root, a, _b, word) =>
    renameAsset(root, pick(Object.keys(root.assets), a), levels.freeName(word, Object.keys(root.assets))),
  (root, a, b, word) => setTileFlag(root, pick(Object.keys(root.assets), a), b % 3, word, a % 2 === 0),
  (root, a) => setAt(root, ['serial'], a),
];

test('any run of edits, undone, restores the files, and redone, the edits', (t) => {
  const folder = yardFolder(t);
  const step = fc.tuple(
    fc.nat(EDITS.length),
    fc.nat(2047),
    fc.nat(2047),
    fc.string({ unit: 'grapheme', maxLength: 4 }),
    fc.boolean(),
  );
  const runs = fc.property(fc.array(step, { minLength: 1, maxLength: 25 }), (steps) => {
    const document = documentOf(folder);
    const { history } = document;
    const files = () =>
      plain(
        [...draftFiles(document.draft(), 'game.json')].map(([name, bytes]) => [
          name,
          Buffer.from(bytes).toString('latin1'),
        ]),
      );
    const before = files();
    for (const [kind, a, b, word, isJoined] of steps) {
      const { root, files: media } = document.now;
      const drawn = () =>
        drawPixels(
          { image: media.get('hero.png')!.image!, size: [2, 2], index: a % 2 },
          [[0, b % 2]],
          () => b,
        );
      const change = EDITS[kind]
        ? { root: EDITS[kind](root, a, b, word) }
        : { files: new Map([['hero.png', { image: drawn() }]]) };
      document.edit('edit', change, isJoined ? 'gesture' : undefined);
    }
    const after = files();
    while (history.undoLabel) history.travel(-1);
    t.deepEqual(files(), before);
    t.is(textOf(document.now.root), YARD);
    t.false(document.isDirty);
    while (history.redoLabel) history.travel(1);
    t.deepEqual(files(), after);
  });
  fc.assert(runs, { seed: 8, numRuns: 100 });
});
