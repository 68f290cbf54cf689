import test from 'ava';
import fc from 'fast-check';
import { Block, JsonMode, JsonStatus, Limit, Op } from '../../runtime/core/kernel/layout.ts';
import {
  damaged,
  encode,
  file,
  grid,
  PIECE_BYTES,
  pieces,
  rules,
} from '../host-sim/reference-kernel/json-texts.ts';
import { int, runs } from './scenes.ts';
import { Twins } from './twins.ts';

const twins = new Twins(16384);

function scanText(
  bytes: Uint8Array,
  sizes: number[],
  ruleText = '',
  mode = JsonMode.File,
  position = 0,
): number {
  twins.attach();
  const buffer = twins.allocate(PIECE_BYTES);
  twins.call(Op.JsonBegin, mode, position, twins.store(encode(`${ruleText}\0`)));
  const status = twins.feed(buffer, bytes, sizes);
  twins.call(Op.JsonFeed, buffer, 1);
  return status;
}

test('sound and damaged files, in any pieces and under any rules, are copied as in the reference', (t) => {
  const mode = fc.constantFrom(JsonMode.File, JsonMode.Value);
  const seen = new Set<number>();
  fc.assert(
    fc.property(damaged(file), pieces, rules, mode, fc.constantFrom(0, 0, 99990), (...args) => {
      seen.add(scanText(...args));
    }),
    runs(900),
  );
  t.deepEqual([...seen].sort(), [
    JsonStatus.Done,
    JsonStatus.Syntax,
    JsonStatus.CutShort,
    JsonStatus.NotUtf8,
  ]);
});

test('every short run of the bytes that make numbers is judged as in the reference', (t) => {
  twins.attach();
  const buffer = twins.allocate(PIECE_BYTES);
  const cut = twins.store(encode('-#\0'));
  const extend = (text: string): void => {
    for (const [mode, table] of [
      [JsonMode.Cells, 0],
      [JsonMode.File, cut],
      [JsonMode.File, 0],
    ]) {
      twins.call(Op.JsonBegin, mode, 0, table);
      twins.feed(buffer, encode(`[[1,${text},2]]`), [PIECE_BYTES]);
    }
    if (text.length < 4) for (const next of '07-.e,') extend(text + next);
  };
  extend('');
  t.pass();
});

test('every short run of tokens inside a value that is cut is judged as in the reference', (t) => {
  twins.attach();
  const buffer = twins.allocate(PIECE_BYTES);
  const cut = twins.store(encode('-#\0'));
  const extend = (text: string, tokensLeft: number): void => {
    twins.call(Op.JsonBegin, JsonMode.File, 0, cut);
    const sound = twins.feed(buffer, encode(text), [PIECE_BYTES]) === JsonStatus.CutShort;
    if (!sound || !tokensLeft) return;
    for (const next of ['"a"', '1 ', 'null', ...'[]{}:,']) extend(text + next, tokensLeft - 1);
  };
  extend('[[[[', 5);
  t.pass();
});

test('UTF-8 is judged as in the reference at the edges of each range', (t) => {
  twins.attach();
  const buffer = twins.allocate(PIECE_BYTES);
  for (const lead of [0x80, 0xc1, 0xc2, 0xdf, 0xe0, 0xe1, 0xed, 0xef, 0xf0, 0xf1, 0xf4, 0xf5]) {
    for (const second of [0x7f, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0]) {
      twins.call(Op.JsonBegin, JsonMode.File);
      twins.feed(buffer, Uint8Array.of(0x22, lead, second, 0x80, 0xbf, 0x22), [3]);
    }
  }
  t.pass();
});

test('a copy that outgrows the free space stops where the reference does', (t) => {
  fc.assert(
    fc.property(damaged(file), pieces, rules, int(0, 100), (bytes, sizes, ruleText, roomBytes) => {
      twins.attach();
      const buffer = twins.allocate(PIECE_BYTES);
      const table = twins.store(encode(`${ruleText}\0`));
      twins.call(Op.Allocate, twins.arenaBytes, Block.Unowned);
      twins.allocate(twins.out[0] - 8 - roomBytes);
      twins.call(Op.JsonBegin, JsonMode.File, 0, table);
      twins.feed(buffer, bytes, sizes);
    }),
    runs(300),
  );
  t.pass();
});

test('nesting is refused past the limit', (t) => {
  const nest = (depth: number) => encode(`${'[{"a":'.repeat(depth / 2)}0${'}]'.repeat(depth / 2)}`);
  t.is(scanText(nest(Limit.JsonDepth), [7]), JsonStatus.Done);
  t.is(scanText(nest(Limit.JsonDepth + 2), [7], '-#'), JsonStatus.TooDeep);
});

test('rows and grids become the same cells as in the reference', (t) => {
  const legend = [...'ab#é€😀A\n"a'].flatMap((character, i) => [character.codePointAt(0)!, i * 0x101]);
  fc.assert(
    fc.property(
      damaged(grid),
      pieces,
      int(0, 10),
      int(0, 7),
      int(0, 2),
      (bytes, sizes, columns, rows, planes) => {
        twins.attach();
        const buffer = twins.allocate(PIECE_BYTES);
        const table = twins.storeWords([legend.length / 2 + 1, ...legend, 0x2e, 0x300]);
        const [cells, turns] = [0, 1].map((plane) => (plane < planes ? twins.allocate(columns * rows) : 0));
        twins.call(Op.JsonBegin, JsonMode.Cells, 1, table, cells, turns, columns, rows);
        twins.feed(buffer, bytes, sizes);
      },
    ),
    runs(600),
  );
  t.pass();
});

test('a file is scanned in place in flash, and a feed with no scan is a syntax error', (t) => {
  twins.attach();
  const bytes = encode('{"a": [1, 2]}');
  const address = twins.store(bytes, true);
  t.is(twins.call(Op.JsonFeed, address, bytes.length), JsonStatus.Syntax);
  twins.call(Op.JsonBegin, JsonMode.Value);
  t.is(twins.call(Op.JsonFeed, address, bytes.length), JsonStatus.Done);
});
