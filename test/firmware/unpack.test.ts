import test from 'ava';
import fc from 'fast-check';
import {
  Abi,
  Header,
  ItemField,
  JsonMode,
  JsonStatus,
  Op,
  SceneField,
  Unpacked,
} from '../../runtime/core/kernel/layout.ts';
import { encode } from '../host-sim/reference-kernel/json-texts.ts';
import { guardStores } from './guard.ts';
import { int, runs } from './scenes.ts';
import { Twins } from './twins.ts';

const COLUMNS = 'list :4pos *4many $7name $8other %9turn';

const number = fc.oneof(
  int(-999, 999).map(String),
  fc.double({ min: -5e6, max: 5e6, noNaN: true }).map(String),
  fc.constantFrom(
    '0.001953125',
    '-0.0019531249',
    '2.5',
    '-2.5',
    '1E+2',
    '12e-1',
    '1e41',
    '4194303.999',
    '4194304',
  ),
);
const listOf = (element: fc.Arbitrary<string>, minLength = 0) =>
  fc.array(element, { minLength, maxLength: 3 }).map((elements) => `[${elements}]`);
const string = fc.constantFrom('""', '"a"', '"ab"', '"],\\"}"', '"ž\\\\"', '"0"');
const anything = fc.oneof(
  number,
  string,
  listOf(number),
  fc.constantFrom('null', '{"pos":[1,2]}', '[[1],"x"]'),
);
const member = fc.oneof(
  fc.tuple(fc.constant('pos'), listOf(number, 2)),
  fc.tuple(fc.constant('many'), listOf(listOf(number, 2))),
  fc.tuple(fc.constantFrom('name', 'other'), string),
  fc.tuple(fc.constant('turn'), number),
  fc.tuple(fc.constantFrom('pos', 'many', 'name', 'turn', 'po', 'post', ''), anything),
);
const objectOf = (members: fc.Arbitrary<string[]>) =>
  fc.array(members, { maxLength: 5 }).map((all) => `{${all.map(([key, value]) => `"${key}":${value}`)}}`);
const elements = fc.array(fc.oneof(objectOf(member), objectOf(member), anything), { maxLength: 6 });
const level = fc.oneof(
  {
    weight: 8,
    arbitrary: objectOf(
      fc.oneof(
        member,
        elements.map((all) => ['list', `[${all}]`]),
      ),
    ),
  },
  objectOf(fc.tuple(fc.constant('list'), anything)),
  anything,
);

/** Scans a text, and gives the arguments that unpack it. */
function scanned(twins: Twins, text: string, room: number): number[] {
  twins.attach();
  const scene = twins.scene();
  const columns = twins.store(encode(`${COLUMNS}\0`));
  const address = twins.store(encode(`${text} `), true);
  twins.call(Op.JsonBegin, JsonMode.Value, 0, 0);
  twins.call(Op.JsonFeed, address, encode(text).length + 1);
  return [twins.out[1], scene, columns, room];
}

test('members go into records, strings are listed once, and the rest stays as text', (t) => {
  const twins = new Twins();
  const text =
    '{"a":1,"list":[{"name":"x","pos":[1.002,-3],"z":[]},{"many":[[1,2],[3,4]],"name":"x","turn":"y"}],"b":2}';
  const args = scanned(twins, text, 200);
  t.is(twins.call(Op.Unpack, ...args), JsonStatus.Done);
  const [offset, length] = twins.out;
  t.is(
    Buffer.from(twins.bytes.subarray(offset, offset + length)).toString(),
    '{"a":1,"list":[0,"x",{"z":[]},{"turn":"y"}],"b":2}',
  );
  const records = [];
  for (let at = twins.get(args[1], SceneField.First); at; at = twins.get(at, ItemField.Next)) {
    records.push([ItemField.Z, 4, 5, 7, Unpacked.Rest].map((field) => twins.get(at, field)));
  }
  const second = (2 << Unpacked.PlaceShift) | Unpacked.Mistyped | 0b110;
  t.deepEqual(records, [
    [(1 << Unpacked.PlaceShift) | 0b101, 257, -768, 1, 2],
    [second, 256, 512, 1, 3],
    [second, 768, 1024, 1, 3],
  ]);
});

test('any level is unpacked as in the reference', (t) => {
  const twins = new Twins();
  fc.assert(
    fc.property(
      level,
      (text) => twins.call(Op.Unpack, ...scanned(twins, text, encode(text).length + 8)) === JsonStatus.Done,
    ),
    runs(600),
  );
  t.pass();
});

test('a result that is too long, and records that do not fit, are reported', (t) => {
  const twins = new Twins(2048);
  const statusOf = (text: string, room: number) => {
    twins.words.set([Abi.OpTag + Op.Unpack, ...scanned(twins, text, room)], Header.Op);
    return twins.ringChip();
  };
  t.is(statusOf('{"list":[{"name":"a long name"}]}', 26), JsonStatus.Done);
  t.is(statusOf('{"list":[{"name":"a long name"}]}', 25), JsonStatus.TooLong);
  t.is(statusOf(`{"list":[${Array(30).fill('{}')}]}`, 100), JsonStatus.Full);
  t.is(statusOf('{"list":[]}', 4000), JsonStatus.Full);
});

test('with a damaged text or columns, unpacking returns and writes only where it may', (t) => {
  const twins = new Twins(4096);
  const damage = fc.array(fc.tuple(fc.boolean(), fc.nat(), fc.constantFrom(...encode('"\\[]{},:9-e. *\0'))), {
    maxLength: 6,
  });
  fc.assert(
    fc.property(level, damage, int(-2, 400), (text, changes, room) => {
      twins.chip.watchStores(undefined);
      const args = scanned(twins, text, room);
      for (const [inText, at, byte] of changes) {
        twins.bytes[inText ? twins.out[0] + (at % (args[0] || 1)) : args[2] + (at % COLUMNS.length)] = byte;
      }
      guardStores(twins);
      twins.words.set([Abi.OpTag + Op.Unpack, ...args], Header.Op);
      return [JsonStatus.Done, JsonStatus.Full, JsonStatus.TooLong].includes(twins.ringChip());
    }),
    runs(600),
  );
  t.pass();
});
