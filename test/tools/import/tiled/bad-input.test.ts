import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import test from 'ava';
import fc from 'fast-check';
import { Fault } from '../../../../tools/base/fault.ts';
import { faultOf, tempFolder } from '../../../support/setup.ts';
import { flags, importText, layer, tileset, tmx } from './maps.ts';

const packed = (compression: string, data: Buffer) =>
  tmx(
    `<layer name="a" width="3" height="2"><data encoding="base64" compression="${compression}">${data.toString('base64')}</data></layer>`,
  );
const chunk = (x: number) => `<chunk x="${x}" y="0" width="1" height="1">1</chunk>`;
const JSON_HEAD = '{"width":1,"height":1,"tilewidth":1,"tileheight":1,"layers":';

const REFUSALS: [string, () => string | Uint8Array, RegExp][] = [
  [
    'a layer of noise',
    () =>
      tmx(`<layer width="300" height="300"><data encoding="csv">${[...Array(90_000).keys()]}</data></layer>`),
    /65536 different tiles/,
  ],
  [
    'a row of huge objects',
    () =>
      tmx(
        `${tileset()}<objectgroup>${[1, 2, 3].map((id) => `<object id="${id}" gid="${id}" width="4000" height="4000"/>`).join('')}</objectgroup>`,
      ),
    /object 3: .*pixels of images/,
  ],
  ['an empty file', () => '', /not a Tiled map/],
  ['a tileset', () => tileset(), /a tileset, not a Tiled map/],
  ['XML that is cut short', () => `\n${tmx('').slice(0, -3)}`, /cave\.tmx:2:\d+: the XML is broken/],
  ['JSON that is cut short', () => JSON_HEAD, /cave\.tmx:1:\d+: .*syntax error/],
  ['a hexagonal map', () => tmx('').replace('orthogonal', 'hexagonal'), /only orthogonal/],
  [
    'a missing tileset',
    () => tmx('<tileset firstgid="1" source="gone.tsx"/>' + layer('1,0,0,0,0,0')),
    /"gone\.tsx"/,
  ],
  ['a folder as an image', () => tmx(tileset().replace('tiles.png', '.') + layer('1,0,0,0,0,0')), /a folder/],
  ...['x', 'y', 'width', 'rotation', 'gid', 'visible'].map((key): (typeof REFUSALS)[number] => [
    `an object whose ${key} is null`,
    () => `${JSON_HEAD}[{"type":"objectgroup","name":"a","objects":[{"id":7,"${key}":null}]}]}`,
    RegExp(`layer "a": object 7: ${key} is null, not`),
  ]),
  ...['offsetx', 'opacity', 'objects'].map((key): (typeof REFUSALS)[number] => [
    `a layer whose ${key} is null`,
    () => `${JSON_HEAD}[{"type":"objectgroup","name":"a","${key}":null}]}`,
    RegExp(`layer "a": ${key} is null, not`),
  ]),
  [
    'a corner with one number',
    () => tmx('<objectgroup><object id="7"><polygon points="0,0 4 2,2"/></object></objectgroup>'),
    /object 7: y is "", not a number/,
  ],
  ['an unknown render order', () => tmx('', 'renderorder="down"'), /renderorder is "down", not "right-down"/],
  [
    'a wall of endless length',
    () =>
      tmx(
        `<objectgroup><object class="solid"><polyline points="${'-4000000,0 4000000,0 '.repeat(2)}"/></object></objectgroup>`,
      ),
    /cells under its walls/,
  ],
  ['a short layer', () => tmx(layer('0,0')), /layer "ground": its data has 2 of the 6 cells/],
  ['a cell that is no number', () => tmx(layer('0,x,0,0,0,0')), /cell 2 is "x"/],
  ['a file over the size limit', () => ' '.repeat(2 ** 24 + 1), /limit is 16 MB/],
  ['XML nested too deeply', () => tmx('<group>'.repeat(1e4)), /nest more than 64/],
  [
    'JSON nested too deeply',
    () => JSON_HEAD + '[{"type":"group","layers":'.repeat(1e4) + '[]' + '}]'.repeat(1e4) + '}',
    /nest more than 64/,
  ],
  ['too many elements', () => tmx('<a/>'.repeat(300_000)), /more than 300000 elements/],
  [
    'zlib data that unpacks past its layer',
    () => packed('zlib', deflateSync(Buffer.alloc(1e7))),
    /more than its size/,
  ],
  [
    'zstd data that unpacks past its layer',
    () => packed('zstd', Buffer.from('28b52ffd005803001000', 'hex')),
    /more than its size/,
  ],
  [
    'a zstd header that asks for a gigabyte',
    () => packed('zstd', Buffer.from('28b52ffd00a0c3000000', 'hex')),
    /more than its size/,
  ],
  [
    'a layer of a billion cells',
    () => tmx('<layer width="40000" height="40000"><data/></layer>'),
    /cells in all/,
  ],
  [
    'chunks far apart',
    () =>
      tmx(`${tileset()}<layer><data encoding="csv">${chunk(0)}${chunk(5000)}</data></layer>`, 'infinite="1"'),
    /5001x1 cells.*at most 1024/,
  ],
  [
    'an object stretched past reason',
    () => tmx(`${tileset()}<objectgroup><object id="3" gid="1" width="90000" height="90000"/></objectgroup>`),
    /object 3: .*90000x90000/,
  ],
];

for (const [what, map, message] of REFUSALS) {
  test(`${what} is refused with the cause, and nothing is written`, (t) => {
    const path = join(tempFolder(t), 'out');
    t.regex(faultOf(t, () => importText(t, map(), {}, { path })).message, message);
    t.false(existsSync(path));
  });
}

test('a DOCTYPE is skipped, and its entities are never expanded', (t) => {
  const doctype = '<!DOCTYPE map SYSTEM "map.dtd" [<!ENTITY note SYSTEM "note.txt">]>';
  const withTitle = (title: string) =>
    doctype + tmx(`<properties><property name="title">${title}</property></properties>`);
  t.is(importText(t, withTitle('A &amp; B')).level.title, 'A & B');
  t.regex(
    faultOf(t, () => importText(t, withTitle('&note;'), { 'note.txt': 'mine' })).message,
    /undefined entity/,
  );
});

test('a tileset that nothing uses may be missing', (t) => {
  t.is(
    importText(t, tmx(`${tileset()}<tileset firstgid="9" source="gone.tsx"/>${layer('1,0,0,0,0,0')}`)).said,
    '',
  );
});

test('any value in any attribute gives a level or a Fault', (t) => {
  const tile = `<tileoffset x="1" y="0"/><tile id="0">${flags('coin')}<animation><frame tileid="1" duration="50"/></animation></tile>`;
  const objects =
    '<objectgroup offsetx="1"><object gid="1" x="1" y="2" width="2" height="2" rotation="5"/><object name="player" width="2" height="2"/></objectgroup>';
  const image =
    '<imagelayer repeatx="1" offsetx="0" opacity="1"><image source="tiles.png" trans="ff00ff"/></imagelayer>';
  const map = tmx(
    tileset(tile, 'margin="0" spacing="0"') + image + layer('1,2,3,4,0,0', 'offsety="0"') + objects,
    'infinite="0"',
  );
  const attributes = [...map.matchAll(/"[^"]*"/g)];
  const values = fc.constantFrom(
    '',
    '0',
    '1',
    '-1',
    '-7',
    '0.3',
    '300',
    '4000000',
    '1e99',
    'NaN',
    'constructor',
  );
  const survives = ({ index, 0: old }: RegExpExecArray, value: string) => {
    try {
      return (
        importText(t, `${map.slice(0, index)}"${value}"${map.slice(index + old.length)}`).written.length > 0
      );
    } catch (error) {
      if (error instanceof Fault) return true;
      throw error;
    }
  };
  t.notThrows(() =>
    fc.assert(fc.property(fc.constantFrom(...attributes), values, survives), { seed: 1, numRuns: 200 }),
  );
});
