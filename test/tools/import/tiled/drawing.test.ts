import { deflateSync, gzipSync } from 'node:zlib';
import test, { type ExecutionContext } from 'ava';
import { encodeRgba } from '../../../../tools/import/art/png.ts';
import { faultOf, pngOf } from '../../../support/setup.ts';
import { bootImported, corner, flagRows, flags, importText, layer, tileset, tmx } from './maps.ts';

const [FLIP_H, FLIP_V, FLIP_D] = [2 ** 31, 2 ** 30, 2 ** 29];

async function drawn(t: ExecutionContext, map: string | object, files = {}, columns = 6, rows = 4) {
  return corner(await (await bootImported(t, importText(t, map, files).folder)).screen(), columns, rows);
}

const objects = (inside: string, attributes = '') => `<objectgroup ${attributes}>${inside}</objectgroup>`;

test.serial('tiles are drawn with their flips', async (t) => {
  const cells = [0, FLIP_H, FLIP_V, FLIP_D, FLIP_D + FLIP_H, FLIP_D + FLIP_V].map((flips) => 4 + flips);
  t.is(await drawn(t, tmx(tileset() + layer(cells.join()))), 'rggrb. b..brg rbbrg. g..grb');
});

test('every encoding and both file forms give the same game', (t) => {
  const gids = [1, 2, 3, 0, 4 + FLIP_H, 1];
  const bytes = Buffer.from(Uint32Array.from(gids).buffer);
  const zstdRawBlock = Buffer.concat([Buffer.from('28b52ffd2018c10000', 'hex'), bytes]);
  const packed = { '': bytes, zlib: deflateSync(bytes), gzip: gzipSync(bytes), zstd: zstdRawBlock };
  const withData = (data: string) =>
    tmx(`${tileset()}<layer name="ground" width="3" height="2">${data}</layer>`);
  const size = { width: 3, height: 2, tilewidth: 2, tileheight: 2 };
  const maps = [
    ...Object.entries(packed).map(([compression, data]) =>
      withData(`<data encoding="base64" compression="${compression}">\n ${data.toString('base64')}\n</data>`),
    ),
    withData(`<data>${gids.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join('')}</data>`),
    `\ufeff${tmx(tileset() + layer(gids.join(',\r\n')))}`,
    {
      ...size,
      tilesets: [{ ...size, firstgid: 1, name: 'tiles', image: 'tiles.png' }],
      layers: [{ ...size, type: 'tilelayer', name: 'ground', data: gids }],
    },
  ];
  const textOf = (map: string | object) => importText(t, map, {}, { isCopy: true }).text;
  const text = textOf(tmx(tileset() + layer(gids.join())));
  for (const map of maps) t.is(textOf(map), text);
});

test('a map that is not UTF-8 is refused, whatever it declares', (t) => {
  const maps = [
    Buffer.from(`\ufeff${tmx('')}`, 'utf16le'),
    Buffer.from('<?xml version="1.0" encoding="ISO-8859-1"?><map class="café"/>', 'latin1'),
  ];
  for (const map of maps)
    t.regex(faultOf(t, () => importText(t, map)).message, /cave\.tmx:1:\d+: .*not UTF-8/);
});

test.serial('tall tiles stand on their cells, and overlap in the render order', async (t) => {
  const tall =
    '<tileset firstgid="1" name="tall" tilewidth="2" tileheight="3"><image source="tall.png"/></tileset>';
  const files = { 'tall.png': pngOf('rrgg', 'rrgg', 'rrgg') };
  const inside = tall + layer('1,0,0,2,2,0');
  t.is(await drawn(t, tmx(inside), files), 'rr.... gggg.. gggg.. gggg..');
  t.is(await drawn(t, tmx(inside, 'renderorder="right-up"'), files), 'rr.... rrgg.. gggg.. gggg..');
});

test.serial('objects are drawn from the top down, or as listed, from their alignment', async (t) => {
  const pair = '<object gid="1" x="2" y="3"/><object gid="2" x="1" y="2"/>';
  t.is(await drawn(t, tmx(tileset() + objects(pair))), '.gg... .grr.. ..rr.. ......');
  const centred = tileset('', 'objectalignment="center"');
  t.is(
    await drawn(t, tmx(centred + objects(pair, 'draworder="index" offsetx="1"'))),
    '...... .gg... .ggr.. ..rr..',
  );
});

test.serial('a resized and flipped object is drawn so', async (t) => {
  const object = `<object gid="${4 + FLIP_H}" x="0" y="4" width="6" height="4"/>`;
  t.is(await drawn(t, tmx(tileset() + objects(object))), 'gggrrr gggrrr ...bbb ...bbb');
});

test.serial('large scenery becomes a few tiles, turned as it was', async (t) => {
  const map = tmx(
    tileset() + objects('<object gid="4" x="-197" y="-198" width="400" height="400" rotation="90"/>'),
  );
  t.true(importText(t, map).game.assets.cave_tiles_scenery.frames < 12);
  t.is(await drawn(t, map), 'bbbrrr bbbrrr ...ggg ...ggg');
});

test.serial('an image layer repeats, a tint multiplies and opacity is a dither', async (t) => {
  const image =
    '<imagelayer offsetx="1" repeatx="1" tintcolor="#ff00ff"><image source="sky.png"/></imagelayer>';
  const map = tmx(tileset() + image + `<group opacity="0.5">${layer('0,0,0,2,2,0')}</group>`);
  t.is(await drawn(t, map, { 'sky.png': pngOf('rgb') }), 'br.br. ...... g.g... .g.g..');
});

test.serial('an animated tile object plays with its durations', async (t) => {
  const frames = '<frame tileid="1" duration="100"/><frame tileid="2" duration="200"/>';
  const map = tmx(
    tileset(`<tile id="0"><animation>${frames}</animation></tile>`) + objects('<object gid="1" y="2"/>'),
  );
  const game = await bootImported(t, importText(t, map).folder);
  let seen = '';
  for (let step = 0; step < 4; step++) {
    await game.step(step ? 3 : 1);
    seen += corner(await game.screen(), 1, 1);
  }
  t.is(seen, 'gbbg');
});

const PLAYER = objects('<object name="Player" gid="3" x="0" y="2"/>');

test.serial('the player is stopped by solid tiles of an upper or a hidden layer', async (t) => {
  const wall = '0,0,1,0,0,1';
  const walls = [
    tileset(`<tile id="0">${flags('solid')}</tile>`) + layer('2,2,2,2,2,2') + layer(wall),
    tileset() + layer('2,2,1,2,2,1') + layer(wall, 'visible="0"', flags('solid')),
  ];
  for (const inside of walls) {
    const game = await bootImported(t, importText(t, tmx(inside + PLAYER)).folder);
    await game.play('right*10');
    t.is(corner(await game.screen(), 6, 2), 'ggbbrr ggbbrr');
  }
});

test.serial('a coin of an upper layer leaves the ground behind when it is taken', async (t) => {
  const inside = tileset('<tile id="3" type="coin"/>') + layer('2,2,2,1,1,0') + layer('0,4,0,0,0,0');
  const game = await bootImported(t, importText(t, tmx(inside + PLAYER)).folder);
  t.is(corner(await game.screen()), 'bbrggg bbbggg rrrr.. rrrr..');
  await game.play('right*10');
  t.is(corner(await game.screen()), 'gggggg gggggg rrrr.. rrrr..');
});

test('a point named player gets a stand-in with its feet there', (t) => {
  const { level, said } = importText(t, tmx(objects('<object name="player" x="3" y="4"><point/></object>')));
  t.like(level.layers[0], { name: 'player', pos: [3, 4], anchor: [0.5, 1] });
  t.regex(said, /stands in/);
});

test("a zone's story properties take the shapes that the story reads, and text stays text", (t) => {
  const odd = '", "x": `${1}` */ \\';
  const values = {
    goto: 'cave, door',
    denied: 'No.&#10;Go.',
    ask: 'Sure?',
    ['__proto__']: odd.replaceAll('"', '&quot;'),
  };
  const properties = Object.entries(values).map(
    ([name, value]) => `<property name="${name}" value="${value}"/>`,
  );
  const zone = `<object type="exit" x="4" width="2" height="3" rotation="90"><properties>${properties.join('')}</properties></object>`;
  const [{ data, ...box }] = importText(t, tmx(objects(zone))).level.zones;
  t.deepEqual(box, { tag: 'exit', x: 1, y: 0, w: 3, h: 2 });
  t.deepEqual(Object.values(data), [['cave', 'door'], ['No.', 'Go.'], { lines: ['Sure?'] }, odd]);
});

test('whatever is left out is named', (t) => {
  const cost = '<properties><property name="cost" type="int" value="2"/></properties>';
  const things =
    '<object id="7"><point/></object><object id="8"><text>Hi</text></object><object id="9" gid="1" visible="0"/>';
  const inside =
    cost +
    tileset(`<tile id="0">${cost}</tile>`) +
    layer('1,99,0,0,0,0', 'name="a" mode="add"') +
    objects(things);
  const { said } = importText(t, tmx(inside));
  const subjects = [
    'map property "cost"',
    '"cost" of tile 0',
    'gid 99',
    '"a": a blend mode',
    'object 7',
    'object 8',
    'object 9',
  ];
  t.deepEqual(
    subjects.filter((subject) => !said.includes(subject)),
    [],
  );
});

/** Imports a map of 4x3 cells of 10x10 pixels. Its walls come as rows of `#` and `.`. */
function importWalls(t: ExecutionContext, inside: string, tiles = '', tileHeight = 10) {
  const sheet = `<tileset firstgid="1" name="tiles" tilewidth="10" tileheight="${tileHeight}"><image source="big.png"/>${tiles}</tileset>`;
  const map = `<map width="4" height="3" tilewidth="10" tileheight="10">${sheet}${inside}</map>`;
  const imported = importText(t, map, {
    'big.png': pngOf(...Array(20).fill('r'.repeat(10) + 'g'.repeat(10))),
  });
  const hasMap = imported.level.layers.some(({ kind }: { kind: string }) => kind === 'tilemap');
  const rows = hasMap ? flagRows(imported) : [];
  const walls = rows.map((row) =>
    row.map((cell) => (cell.split(',').includes('solid') ? '#' : '.')).join(''),
  );
  return { ...imported, walls: walls.join(' ') };
}

const painted = (csv: string) => `<layer width="4" height="3"><data encoding="csv">${csv}</data></layer>`;
const COLUMN = 'x="20" y="0" width="10" height="30"';
const NOT_SOLID = '<properties><property name="solid" type="bool" value="false"/></properties>';

test('a rectangle that is marked solid stops the hero, and hides no zone', async (t) => {
  const { folder, level, said } = importWalls(
    t,
    objects(`<object name="player" gid="1" y="20"/><object type="solid" ${COLUMN}/>`),
  );
  t.deepEqual([level.zones, said], [undefined, '']);
  const game = await bootImported(t, folder);
  await game.play('right*20');
  const row = (await game.screen()).pixels.subarray(15 * 320, 16 * 320);
  t.deepEqual([row.indexOf(0xf800), row.lastIndexOf(0xf800)], [10, 19]);
});

test('a shape is a wall by its class, its name, a property or its layer, unless it says otherwise', (t) => {
  const say = '<properties><property name="say" value="Hi"/></properties>';
  for (const group of [
    objects(`<object ${COLUMN}>${flags('collides')}</object>`),
    objects(`<object class="Wall" ${COLUMN}/>`),
    objects(`<object name="blocked" ${COLUMN}/>`, 'visible="0"'),
    objects(`${flags('solid')}<object ${COLUMN}/>`),
    objects(`<object ${COLUMN}/><object name="door" width="10" height="10"/>`, 'name="Collisions"'),
  ]) {
    t.is(importWalls(t, group).walls, '..#. ..#. ..#.', group);
  }
  for (const inside of [NOT_SOLID, say]) {
    t.like(importWalls(t, objects(`<object class="wall" ${COLUMN}>${inside}</object>`)), {
      walls: '',
      level: { zones: [{ tag: 'wall' }] },
    });
  }
  t.like(importWalls(t, objects(`<object name="gate" ${COLUMN}>${flags('solid')}</object>`)), {
    walls: '..#. ..#. ..#.',
    level: { zones: [{ tag: 'gate' }] },
  });
});

test('any shape blocks by whole cells, however thin, and the import says what it rounded', (t) => {
  const wall = (attributes: string, inside = '') =>
    importWalls(t, objects(`<object id="7" class="solid" ${attributes}>${inside}</object>`));
  const rough = wall('x="9" y="-1" width="22" height="13"');
  t.is(rough.walls, '.##. .... ....');
  t.regex(rough.said, /^object 7 \(now 20x10 at 10, 0\): .*rounded/);
  t.is(wall('x="11" width="2" height="30"').walls, '.#.. .#.. .#..');
  t.is(wall('x="31" y="21" width="2" height="2"').walls, '.... .... ...#');
  t.like(wall('x="10" width="30" height="10" rotation="90"'), { walls: '#... #... #...', said: '' });
  t.is(wall('width="40" height="30"', '<ellipse/>').walls, '.##. #### .##.');
  t.is(wall('y="30"', '<polygon points="0,0 40,0 40,-30"/>').walls, '...# ..## ####');
  t.is(wall('y="20"', '<polyline points="0,0 30,0"/>').walls, '.... .... ###.');
  t.regex(wall('x="50" width="10" height="10"').said, /object 7: a wall outside the map/);
});

test('the usual words for solid block where no tile of the tileset says solid', (t) => {
  const ground = painted('1,2,0,0,0,0,0,0,0,0,0,0');
  for (const word of ['collides', 'collide', 'collision', 'wall', 'blocked', 'Solid']) {
    const imported = importWalls(t, ground, `<tile id="0">${flags(word)}</tile>`);
    t.deepEqual(flagRows(imported)[0], [`${[word, 'solid'].sort()}`, '', '', '']);
    t.regex(imported.said, RegExp(`"${word}": this was read as solid`));
  }
  const mixed = importWalls(
    t,
    ground,
    `<tile id="0">${flags('wall')}</tile><tile id="1">${flags('solid')}</tile>`,
  );
  t.is(mixed.walls, '.#.. .... ....');
  t.regex(mixed.said, /"wall" of tile 0 .*does not block/);
});

test("a tile's collision shapes block where they are drawn, but not those of a coin or a named sprite", (t) => {
  const shaped = (box: string, inside = '') => `<tile id="0">${inside}${objects(`<object ${box}/>`)}</tile>`;
  const ground = painted('0,0,0,0,0,1,0,0,0,0,0,0');
  t.like(importWalls(t, ground, shaped('width="10" height="10"')), { walls: '.... .#.. ....', said: '' });
  t.regex(importWalls(t, ground, shaped('width="10" height="2"')).said, /^tile 0 of "tiles": .*rounded/);
  for (const inside of [flags('coin'), NOT_SOLID])
    t.is(importWalls(t, ground, shaped('width="10" height="10"', inside)).walls, '.... .... ....');

  const trunk = shaped('y="10" width="10" height="10"');
  const [upsideDown, onItsSide] = [2 ** 30 + 1, 2 ** 29 + 1];
  t.is(
    importWalls(t, painted(`0,0,0,0,1,${upsideDown},0,0,0,0,${onItsSide},0`), trunk, 20).walls,
    '.#.. #... ...#',
  );
  const trees = `<object gid="1" x="1" y="21"/><object gid="${upsideDown}" x="20" y="30"/><object name="ent" gid="1" x="30" y="20"/>`;
  t.is(importWalls(t, objects(trees), trunk, 20).walls, '.... #.#. ....');
});

test('nameless tile objects on the grid become a map with their flags, in the order that Tiled draws', async (t) => {
  const placed = [
    '<object gid="1" x="0" y="2"/><object gid="4" x="0" y="2"/><object gid="2" x="2" y="2"/>',
    '<object gid="3" x="1" y="4"/><object gid="1" x="2" y="4"/><object gid="2" x="4" y="4" class="foe"/>',
  ];
  const imported = importText(
    t,
    tmx(tileset(`<tile id="1">${flags('solid')}</tile>`) + objects(placed.join(''))),
  );
  t.deepEqual(
    imported.level.layers.map(({ kind }: { kind: string }) => kind),
    ['tilemap', 'sprite', 'sprite', 'sprite'],
  );
  t.deepEqual(flagRows(imported), [
    ['', 'solid', ''],
    ['', '', ''],
  ]);
  t.is(corner(await (await bootImported(t, imported.folder)).screen()), 'rggg.. brgg.. .brrgg .brrgg');
});

test('a few tile objects that lie far apart stay sprites', (t) => {
  const far = objects('<object gid="1" y="2"/><object gid="1" x="198" y="200"/>');
  const { level } = importText(
    t,
    tmx(tileset() + far).replace('width="3" height="2"', 'width="100" height="100"'),
  );
  t.like(level.layers, [{ kind: 'sprite' }, { kind: 'sprite' }]);
});

test('magenta that Tiled draws is not taken for a backdrop', async (t) => {
  const magenta = encodeRgba({ width: 2, height: 2, data: Buffer.from('ff00ffff'.repeat(4), 'hex') });
  const { folder } = importText(t, tmx(tileset() + objects('<object name="a" gid="1" y="2"/>')), {
    'tiles.png': magenta,
  });
  t.is((await (await bootImported(t, folder)).screen()).pixels[0], 0xf81f);
});
