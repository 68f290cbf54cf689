import { runInNewContext } from 'node:vm';
import test from 'ava';
import { lowered } from '../test262/as-built.ts';
import { ARRAY_BODIES } from './array-cases.ts';
import { startEngine } from './bare-engine.ts';

for (const [title, body] of ARRAY_BODIES) {
  test(title, (t) => {
    const script = `'use strict'; function work() {${body}}`;
    const wanted: string[] = [...runInNewContext(`${script} work()`).split('\n')];
    const engine = startEngine();
    engine.run(`${lowered(script)} var lines = work().split('\\n');`);
    const given = Array.from({ length: Number(engine.run('lines.length')) }, (_, at) =>
      engine.run(`lines[${at}]`),
    );
    t.deepEqual(given, wanted);

    const rerun = (): number[] => (engine.run('void work()'), engine.figures());
    t.deepEqual(rerun(), rerun(), 'it leaks nothing');
  });
}
