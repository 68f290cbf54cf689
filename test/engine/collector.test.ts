import test from 'ava';
import { DATA } from '../../firmware/kaluma/addresses.ts';
import { SP } from '../../host-sim/emulator/core.ts';
import { testOn } from '../../tools/testing/index.ts';
import { startEngine, symbols } from './bare-engine.ts';

const onChip = testOn('emu', test);

/** Makes objects of every kind, some in the shapes that marking treats apart, and gives a text that needs them all. */
const WORK = `function work(count) {
  class Base { constructor(n) { this.n = n + 0.5; } get twice() { return [this.n * 2]; } }
  class Derived extends Base { constructor(n) { const early = () => this; super(n); this.early = early; } }
  function* walk(items) { for (const item of items) yield item; }
  const weak = new WeakMap(), map = new Map(), all = [];
  let chain = null;
  for (let i = 0; i < count; i++) {
    const key = { i }, name = 'name ' + i, sparse = [];
    sparse[100 + i] = { name };
    weak.set(key, { key });
    map.set(name, [[[[[{ name }]]]]]);
    chain = { chain, [name]: i / 3, [i]: key, get last() { return sparse[100 + i]; } };
    const steps = walk([key, name]);
    steps.next();
    all.push([key, new Derived(i), steps, Math.max.bind(null, i / 7), new Proxy(key, {}), Uint8Array.of(i), /a+/]);
  }
  let text = '';
  for (; chain; chain = chain.chain) text += chain.last.name + Object.keys(chain).length;
  for (const [key, derived, steps, bound, proxy, bytes, pattern] of all) {
    const name = steps.next().value;
    text += [weak.get(key).key.i, derived.early().twice, bound(), proxy.i, bytes[0], pattern.test(name)];
    text += map.get(name)[0][0][0][0][0].name;
  }
  return text;
}`;

const inNode = (count: number): string => new Function(`${WORK}; return work(${count})`)();

onChip('every kind of object survives while it is reachable, and leaves nothing behind', (t) => {
  const { run, figures } = startEngine();
  run(`${WORK}; work(1).length`);
  const before = figures();
  t.is(run(`work(40) === ${JSON.stringify(inNode(40))}`), 'true');
  const withLiteral = figures();
  t.is(run('work(40).length'), `${inNode(40).length}`);
  t.deepEqual(figures(), withLiteral);
  t.is(withLiteral[2], before[2]);
});

onChip('a collection at every allocation changes no result', (t) => {
  const { run, chip, figures, orphan, objects, call } = startEngine();
  run(WORK);
  const word = symbols.collectsAlways & ~3;
  chip.write(word, chip.read(word) | (1 << (8 * (symbols.collectsAlways & 3))));
  figures();
  t.is(run('work(2)'), inNode(2));
  const garbage = orphan('({})');
  call(symbols.releaseNumber, call(symbols.allocateNumber));
  t.false(objects().includes(garbage));
});

onChip('marking reaches the end of a long list, and all of a collection too wide for its stack', (t) => {
  const { run, figures } = startEngine();
  run(`var first = {}, last = first, wide = new Set();
    for (var i = 0; i < 800; i++) { last = last.next = { i }; wide.add({ inner: { i } }); }`);
  figures();
  const sum = `for (var i = 0; i < 2000; i++) ({ i: 0 });
    var sum = 0; for (last = first.next; last; last = last.next) sum += last.i; wide.forEach((o) => (sum += o.inner.i)); sum`;
  t.is(run(sum), `${800 * 799}`);
});

onChip('bytes 2 and 3 of every object and environment start as zero, and outlast collections', (t) => {
  const { run, chip, objects, figures } = startEngine();
  run(`new Uint8Array(100000).fill(255).length`);
  figures();
  run(`${WORK}; work(3); var kept; with ({}) kept = () => kept`);
  t.false(objects().some((at) => chip.read(at) >>> 16));
  figures();
  const living = objects();
  for (const at of living) chip.write(at, chip.read(at) | 0xabcd0000);
  run('work(3)');
  figures();
  t.true(living.every((at) => chip.read(at) >>> 16 === 0xabcd));
});

onChip('a word of the stack or a saved register keeps an object alive, and other words do no harm', (t) => {
  const { chip, orphan, objects, figures, run } = startEngine();
  const { registers } = chip.core;
  const WORDS = 2000;
  run('var pads = []');
  // Addresses 8 bytes apart can share a bit, so something lasting lies between the objects.
  const spaced = (script: string) =>
    orphan(`pads.push({}); var made = ${script}; pads.push({}); [made, made = 0][0]`);
  chip.write(symbols.scannedStackEnd, registers[SP]);
  registers[SP] -= 4 * WORDS;
  for (let i = 0; i < WORDS; i++)
    chip.write(registers[SP] + 4 * i, i % 2 ? Math.imul(i, 0x9e3779b1) : 0x20002288 + i);
  const kept = [0, 3, 7].map((tag) => {
    const object = spaced('{ inner: [{}] }');
    chip.write(registers[SP] + 4 * (WORDS - 1 - tag), object + tag);
    return object;
  });
  for (const register of [4, 7, 8, 11]) kept.push((registers[register] = spaced('() => 1')));
  const lost = spaced('{}');
  figures();
  const living = new Set(objects());
  t.deepEqual([kept.filter((object) => living.has(object)), living.has(lost)], [kept, false]);
  chip.write(symbols.scannedStackEnd, 0);
  figures();
  t.false(objects().some((object) => kept.includes(object)));
});

onChip('blocks keep their contents as they grow and shrink, and freeing them all restores the heap', (t) => {
  const { chip, call, figures } = startEngine();
  const runs = (): number[] => {
    const all = [];
    for (let at = chip.read(DATA.jmem_heap_first); at !== 0xffffffff; at = chip.read(at))
      all.push(at, chip.read(at + 4));
    return all;
  };
  const before = [figures(), runs()];
  let seed = 1;
  const random = (below: number): number => (seed = (seed * 48271) % 0x7fffffff) % below;
  const randomBytes = (): number => 1 + random(random(3) ? 80 : 900);
  const contentOf = (at: number, bytes: number) => chip.sram.subarray(at & 0xfffff, (at & 0xfffff) + bytes);
  const blocks = Array.from({ length: 200 }, () => ({ at: 0, bytes: 0 }));
  let damaged = 0;
  for (let step = 0; step < 5000; step++) {
    const index = random(blocks.length);
    const { at, bytes } = blocks[index];
    const newBytes = at && random(2) ? 0 : randomBytes();
    const isWhole = (start: number, count: number) => contentOf(start, count).every((byte) => byte === index);
    if (!isWhole(at, bytes)) damaged++;
    let newAt = 0;
    if (!newBytes) call(symbols.releaseBlock, at, bytes);
    else newAt = at ? call(symbols.resizeBlock, at, bytes, newBytes) : call(symbols.allocateBlock, newBytes);
    if (!isWhole(newAt, Math.min(bytes, newBytes))) damaged++;
    contentOf(newAt, newBytes).fill(index);
    blocks[index] = { at: newAt, bytes: newBytes };
  }
  for (const { at, bytes } of blocks) if (at) call(symbols.releaseBlock, at, bytes);
  t.is(damaged, 0);
  for (const bytes of [0, 200_000, -1]) t.is(call(symbols.allocateBlockOrNull, bytes), 0);
  t.deepEqual([figures(), runs()], before);
});
