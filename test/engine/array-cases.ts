// Arrays, typed arrays and array patterns, where the official image differs from Node.

const HELPERS = `
  const out = [];
  const log = (value) => (out.push(JSON.stringify(value)), value);
  const attempt = (work) => { try { log(work()); } catch (error) { log(error.name); } };
  const spy = (value) => ({ valueOf: () => log(value) });`;

/** Tries each way to change an array, on arrays that `lock` has been given. */
const changesAfter = (lock: string): string => `
  const changes = [
    (a) => (a[0] = 7), (a) => (a[1] = 7), (a) => a[0]++, (a) => (a[5] = 7), (a) => (a.name = 7), (a) => delete a[0],
    (a) => (a.length = 1), (a) => (a.length = 5), (a) => Reflect.set(a, 'length', 1),
    (a) => a.pop(), (a) => a.push(7), (a) => a.shift(), (a) => a.unshift(), (a) => a.unshift(7),
    (a) => a.splice(0, 1), (a) => a.splice(0, 1, 7), (a) => a.splice(0, 0, 7),
    (a) => a.reverse(), (a) => a.fill(7), (a) => a.copyWithin(0, 1), (a) => a.copyWithin(1, 0),
    (a) => Reflect.defineProperty(a, 5, { value: 7, writable: true, enumerable: true, configurable: true }),
  ];
  for (const make of [() => [3, 1.5, 2], () => [3, , 2], () => []])
    for (const change of changes) {
      const a = make();
      // Compiled code notes here that the elements lie in a row.
      log(a[0]);
      ${lock};
      attempt(() => change(a));
      log([a, Object.keys(a)]);
    }`;

const CASES: Record<string, string> = {
  'an array that cannot grow can still be changed': changesAfter('Object.preventExtensions(a)'),
  'so can one that `Reflect` has stopped': changesAfter('Reflect.preventExtensions(a)'),
  'pushing nothing to such an array is no error': 'log(Object.preventExtensions([1]).push());',
  'a sealed array keeps its elements': changesAfter('Object.seal(a)'),
  'a frozen array refuses every change': changesAfter('Object.freeze(a)'),
  'an array with a read-only length keeps it': changesAfter(
    "Object.defineProperty(a, 'length', { writable: false })",
  ),
  '`reduce` takes undefined as a first value': `
    for (const items of [[], [1], [1, 2, 3]])
      for (const list of [items, new Int16Array(items)])
        for (const method of ['reduce', 'reduceRight'])
          for (const first of [[], [undefined], [0.5]])
            attempt(() => list[method]((sum, item, index) => sum + ':' + item + index, ...first));`,
  '`filter` keeps the item that its callback was given': `
    for (const Type of [Array, Uint8Array, Int16Array, Float32Array, Float64Array]) {
      const list = Type.of(1, 2.5, 3, 4, 5);
      log([...list.filter((item, index) => ((list[index] = 9), (list[4] = 8), item !== 3)), ...list]);
    }
    log([...Int16Array.of(1, 2, 3).subarray(1).filter((item, index, all) => all.fill(7))]);`,
  '`filter` on an empty typed array keeps its class': `
    class Vector extends Float32Array {}
    log(new Vector(0).filter(() => true) instanceof Vector);`,
  '`set` within one buffer copies the items as they were': `
    const bytes = Uint8Array.of(1, 2, 3, 4, 5, 6, 7, 8);
    new Uint16Array(bytes.buffer).set(bytes.subarray(0, 3), 1);
    log([...bytes]);
    attempt(() => new Uint16Array(bytes.buffer).set(bytes));`,
  'a store outside a typed array converts its value': `
    for (const list of [new Uint8Array(2), new Uint8ClampedArray(2), new Float64Array(4).subarray(2)]) {
      for (const key of [1, 2, 2 ** 31, 2 ** 40, -1, 1.5, '7', NaN, 'name', '1e3']) {
        attempt(() => void (list[key] = spy(String(key))));
        attempt(() => void (list[key] = { valueOf() { throw new RangeError(); } }));
        attempt(() => void (list[key] = Symbol()));
        log(Reflect.set(list, key, spy(1)));
      }
      for (let index = -1; index < 3; index++) list[index] = spy(index);
      log([[...list], Object.keys(list)]);
    }`,
  'a search of a typed array converts its start once': `
    for (const list of [new Int8Array(0), Int8Array.of(1, 2, 1)])
      for (const method of ['indexOf', 'lastIndexOf', 'includes'])
        for (const item of [1, 'a'])
          for (const start of [spy(1.5), spy(-1), spy(-9), undefined, Symbol()]) attempt(() => list[method](item, start));`,
  'an array pattern works out a target before it takes the item': `
    function* items() { yield log('first'); yield log('second'); }
    const into = {}, key = spy(1);
    let count = 0;
    [into[-key], into[(count += key)] = 7] = items();
    [into[\`\${{ toString: () => log('text') }}\`], ...into[~key]] = items();
    [into[count++], into[count++]] = (function* () { yield count; yield count; })();
    [into[{ toString: () => log('key') }]] = items();
    for ([into[+key]] of [items()]) log('body');
    log(into);`,
};

/** By its title, the body of a function that returns what it observed. */
export const ARRAY_BODIES = Object.entries(CASES).map(
  ([title, work]) => [title, `${HELPERS}${work}\nreturn out.join('\\n');`] as const,
);
