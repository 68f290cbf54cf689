import test from 'ava';
import { tempFolder, testWithImage } from '../support/setup.ts';
import { batchesOf, CompiledRunner } from './compiled.ts';
import { ChipRunner } from './on-chip.ts';
import { selectCases } from './selection.ts';
import { failureOf } from './verdict.ts';

const file = (description: string, code: string) => `/*---\n${description}\n---*/\n${code}`;

const LANGUAGE = {
  'a-leaves-a-mark': file('features: [let]', 'var mark = 1;'),
  'b-starts-afresh': file('', 'if (typeof mark !== "undefined") throw "marked";'),
  'c-never-ends': file('', 'for (;;);'),
  'd-throws': file('', 'throw new RangeError("too far");'),
  'e-bad-syntax': file('negative:\n  phase: parse\n  type: SyntaxError', 'with ({});'),
  'f-waits': file('flags: [async]', 'Promise.resolve("Test262:AsyncTestComplete").then(print);'),
  'g-waits-in-vain': file('flags: [async]', ''),
  newer: file('features:\n  - let\n  - BigInt', ''),
  sloppy: file('flags: [noStrict]', ''),
  hosted: file('', '$262.gc();'),
};

const suiteFiles = Object.fromEntries(
  Object.entries(LANGUAGE).map(([name, text]) => [`test/language/${name}.js`, text]),
);

test('the rule leaves out newer features, sloppy mode and hooks of the host', (t) => {
  const paths = selectCases(tempFolder(t, suiteFiles), /./).map(({ path }) => path);
  t.deepEqual(
    paths,
    Object.keys(LANGUAGE)
      .slice(0, -3)
      .map((name) => `language/${name}.js`),
  );
});

testWithImage('each test starts afresh on the chip, and one that never ends is a failure', (t) => {
  const chip = new ChipRunner('', () => '', 20);
  t.deepEqual(
    selectCases(tempFolder(t, suiteFiles), /./).map((one) => failureOf(one, chip.run(one)) ?? 'passed'),
    ['passed', 'passed', 'out of time', 'RangeError: too far', 'passed', 'passed', 'it never finished'],
  );
});

testWithImage(
  'compiled tests share a program but start afresh, and one that spoils it fails alone',
  async (t) => {
    const codes = [
      'Object.mark = twice(2); if (Object.mark !== 4) throw "wrong";',
      'if (Object.mark) throw "marked"; class Kept {}',
      'this is no script',
      'throw new RangeError(twice(3));',
      'var own = 1; if (this.own !== 1) throw "wrapped";',
    ];
    const tests = codes.map((code, index) => ({
      path: '',
      code,
      includes: ['twice'],
      isAsync: false,
      canWrap: index < 4,
    }));
    const runner = new CompiledRunner('', () => 'function twice(n) { return 2 * n; }', 20);
    t.deepEqual(
      batchesOf([...tests, { ...tests[0], includes: [] }]).map(({ length }) => length),
      [5, 1],
    );
    t.deepEqual(
      (await runner.run(tests)).map(({ error, reach }) => [
        error?.text.replace(/^SyntaxError.*/, 'unread'),
        reach,
      ]),
      [
        [undefined, 'body'],
        [undefined, 'functions'],
        ['unread', 'harness'],
        ['RangeError: 6', 'body'],
        [undefined, 'harness'],
      ],
    );
  },
);
