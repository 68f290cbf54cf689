import test from 'ava';
import { boot, GameError } from '../../../tools/testing/index.ts';
import {
  buildWith,
  bytesOf,
  DOTS,
  type Files,
  pal8,
  playground,
  project,
  testOnBoth,
} from '../../support/playground.ts';

const GOOD_ART = pal8(['012', '123']);
const withArt = (art: Uint8Array | undefined, frame = [3, 2]): Files => ({
  'game.json': {
    assets: { hero: { type: 'sprite', src: 'hero.png', frame } },
    levels: [{ layers: [{ kind: 'sprite', asset: 'hero', pos: [0, 0] }] }],
  },
  ...(art && { 'hero.pal8': art }),
});
const changed = (at: number, byte: number) => Uint8Array.from(GOOD_ART).fill(byte, at, at + 1);
const withLayer = (layer: unknown): Files => ({
  'game.json': project({ layers: [{ kind: 'particles' }, layer] }),
});
const withLevel = (level: object): Files => ({ 'game.json': project({ layers: [], ...level }) });
const text = (json: string | Uint8Array): Files => ({ 'game.json': json });

const LEVEL = 'game.json: level 1 (level1): ';
const LAYER = `${LEVEL}layers[1]: `;
const ART = `${LEVEL}layers[0]: assets.hero: hero.pal8: `;

/** The cases that run on the emulator too. */
const FILE_FAULTS: [string, Files, string | RegExp][] = [
  ['broken JSON', text('{"levels":[{"layers":[]},{"layers":[] "x":1}]}'), 'game.json: level 2 (byte 38): syntax error'],
  ['a wrong magic', withArt(changed(0, 0x89)), `${ART}wrong magic: not a .pal8 file; run picogame art`],
  ['a wrong .pal8 version', withArt(changed(4, 2)), `${ART}wrong version: 2, not 1; run picogame art`],
  ['a wrong size', withArt(GOOD_ART, [2, 3]), `${ART}wrong size: 1 frames of 3x2, not 1 frames of 2x3; run picogame art`],
  ['a short index block', withArt(GOOD_ART.subarray(0, -1)), `${ART}short index block: 5 of 6 bytes; run picogame art`],
  ['a missing .pal8', withArt(undefined), `${ART}the file is missing; add it to the project and build again`],
  ['an unknown asset', withLayer({ kind: 'sprite', asset: 'constructor', pos: [0, 0] }), `${LAYER}unknown asset "constructor"; use one of: r, g, b, tiles`],
  ['an unknown level', text(JSON.stringify({ start: 'cave', levels: [{}] })), 'game.json: unknown level "cave"; use one of: level1'],
  ['a map too big for the arena', withLayer({ kind: 'tilemap', asset: 'tiles', rows: ['r'.repeat(500), ...Array(499).fill('')] }), /^game.json: level 1 \(level1\): layers\[1\]: the arena is full: a 500x500 tilemap needs 250000 bytes in tick 0; .* kB is free/],
  ['too many sprites for the arena', withLayer({ kind: 'group', asset: 'r', instances: Array(1500).fill([0, 0]) }), /^game.json: level 1 \(level1\): layers\[1\]: the (arena|heap) is full: .* scenes and bitmaps take 1\d\d kB/],
  ['data too big for the heap', withLayer({ kind: 'sprite', asset: 'r', pos: [0, 0], data: Array(8000).fill([]) }), /^game.json: level 1 \(level1\): the heap is full: no room for the layers' names and data in tick 0/],
  ['a zone with no size', withLevel({ zones: [{ x: 1, y: 1, w: 2 }] }), `${LEVEL}zones[0]: x, y, w, h must be numbers`],
  ['a colour with two channels', withLevel({ background: [0, 0] }), `${LEVEL}background must be [r, g, b], each from 0 to 255`],
]; // prettier-ignore

const FIELD_FAULTS: typeof FILE_FAULTS = [
  ['an empty file', text(''), 'game.json (byte 0): syntax error: unexpected end of file'],
  ['a file cut short', text('{"levels":[{"layers":[{'), 'game.json: level 1 (byte 23): syntax error: unexpected end of file'],
  ['a fault outside the levels', text('{"levels":[{}],"name":x}'), 'game.json (byte 22): syntax error'],
  ['Windows-1250', text(Buffer.from('{"name":"Dv\xf9r"}', 'latin1')), 'game.json (byte 11): not UTF-8; save it as UTF-8'],
  ['a newer version', text('{"version":3,"levels":[{}]}'), 'game.json: version 3 is newer than 2; update picogame-ts'],
  ['two levels of one name', text('{"levels":[{"name":"a"},{"name":"a"}]}'), 'game.json: level 1 (a): another level has that name; rename one'],
  ['bounds of two numbers', withLevel({ camera: { bounds: [9, 9] } }), `${LEVEL}camera.bounds must be four numbers`],
  ['an unknown axis', withLevel({ camera: { target: 'p', axis: 'both' } }), `${LEVEL}camera.axis must be "x", "y" or "xy"`],
  ['a swap of one tile', withLevel({ effects: [{ swap: [1] }] }), /effects: swap must be two numbers/],
  ['no levels', text('{"levels":[]}'), 'game.json: levels must be a list of at least one level'],
  ['no game.json', {}, 'game.json: the file is missing; add it to the project and build again'],
  ['a level that is a string', text('{"levels":["..."]}'), `${LEVEL}a level must be an object`],
  ['a level with no layers', text('{"levels":[{}]}'), `${LEVEL}layers must be a list`],
  ['a colour out of range', withLevel({ background: [0, 0, 300] }), `${LEVEL}background must be [r, g, b], each from 0 to 255`],
  ['a layer that is a string', withLayer('...'), /layers\[1\]: unknown kind ""; use one of: tilemap,/],
  ['a sprite with no position', withLayer({ kind: 'sprite', asset: 'r' }), `${LAYER}pos must be given`],
  ['a position that no record holds', withLayer({ kind: 'sprite', asset: 'r', pos: [0, 1e7] }), `${LAYER}pos must be within 4194304 of 0`],
  ['a position that is an object', withLayer({ kind: 'sprite', asset: 'r', pos: { 0: 1, 1: 2 } }), `${LAYER}pos must be two numbers`],
  ['an anchor that is text', withLayer({ kind: 'sprite', asset: 'r', pos: [0, 0], anchor: 'feet' }), `${LAYER}anchor must be two numbers`],
  ['an unknown animation', withLayer({ kind: 'sprite', asset: 'r', pos: [0, 0], anim: 'run' }), `${LAYER}unknown animation "run"; there is none`],
  ['a tilemap with no rows', withLayer({ kind: 'tilemap', asset: 'tiles' }), `${LAYER}rows or grid must be given`],
  ['a negative cell', withLayer({ kind: 'tilemap', asset: 'tiles', grid: [[-1]] }), `${LAYER}row 1: rows must be strings, or lists of whole numbers from 0 to 2047`],
  ['too many particles', withLayer({ kind: 'particles', capacity: 5000 }), `${LAYER}capacity must be from 1 to 4096`],
  ['an index past the palette', withArt(changed(GOOD_ART.length - 1, 9)), `${ART}index 9 is past the palette's 4 colours`],
  ['a .pal8 of three bytes', withArt(GOOD_ART.subarray(0, 3)), `${ART}short header: 3 of 16 bytes; run picogame art`],
]; // prettier-ignore

/** Zones are not read until a game looks for one. */
const firstTick = async (...args: Parameters<typeof boot>) => (await boot(...args)).step();

for (const [fault, files, message] of FILE_FAULTS) {
  testOnBoth(`${fault} is named`, async (t, on) => {
    await t.throwsAsync(firstTick(await buildWith(files, true), { on }), { instanceOf: GameError, message });
  });
}

for (const [fault, files, message] of [...FILE_FAULTS, ...FIELD_FAULTS]) {
  test(`${fault} is named when the files are loose`, async (t) => {
    await t.throwsAsync(firstTick(await buildWith({}, true), { files: bytesOf(files) }), {
      instanceOf: GameError,
      message,
    });
  });
}

test('a load that fails gives its memory back, and the next one works', async (t) => {
  const good = { layers: [{ kind: 'sprite', asset: 'r', pos: [4, 0], name: 'player' }] };
  const json = {
    assets: { ...DOTS, bad: { ...DOTS.r, props: { x: {} } } },
    levels: [good, { layers: [...good.layers, { ...good.layers[0], asset: 'bad' }] }],
  };
  const game = await playground({ 'game.json': json });
  const before = await game.evaluate('var game = new Game(); game.load(); freeArena()');
  await t.throwsAsync(game.evaluate(`game.load('level2')`), {
    message: /assets.bad: each key of props must be a tile/,
  });
  t.deepEqual(await game.evaluate('[game.load().named.player.x, freeArena()]'), [4, before]);
});
