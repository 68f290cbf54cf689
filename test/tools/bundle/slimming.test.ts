import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import test, { type ExecutionContext } from 'ava';
import { BACK_ENDS, boot, testOn } from '../../../tools/testing/index.ts';
import { buildProject } from '../../../tools/build/build.ts';
import { withBuiltInsAtHand } from '../../../tools/bundle/built-ins.ts';
import { Inputs } from '../../../tools/base/cache.js';
import { compile } from '../../../tools/bundle/compile.ts';
import { extractDeferred } from '../../../tools/bundle/extract-deferred.ts';
import { coldVariables } from '../../../tools/bundle/heat.ts';
import { withoutScannerFault } from '../../../tools/bundle/scanner-fault.ts';
import { parseScript } from '../../../tools/bundle/script.ts';
import { tempFolder } from '../../support/setup.ts';
import { standInGame } from './stand-in-runtime.ts';

const MAIN = `import { rectBitmap, run, Scene, Sprite } from 'picogame-ts';
import { tale } from './story.ts';
let calls = 0;
console.log(early(2));
/** @deferred */
function early(by: number, text = 'in a function ž'): string {
  return text + (calls += by);
}
class Base {
  name(): string { return 'base'; }
}
class Thing extends Base {
  size = 3;
  /** @deferred */
  *count(from: number): Generator<string> { yield 'in a method' + (from + this.size + calls); }
  /** @deferred */
  override name(): string { return 'through ' + super.name(); }
  ['un' + 'named'](): string { return 'computed'; }
}
const sprite = new Sprite(new Scene(), rectBitmap(1, 1, 0));
Object.assign(sprite, JSON.parse('{"' + ['flip', 'Y'].join('') + '":true}'));
const thing = new Thing() as Thing & Record<string, () => string>;
run(() => console.log([early(1), ...thing.count(1), thing.name(), thing.unnamed(), ...tale(), sprite.state.words[0]].join()));
`;
const FILES = { 'main.ts': MAIN, 'story.ts': `export function* tale() { yield 'in a story'; }` };

for (const on of BACK_ENDS) {
  testOn(on, test)('deferred functions work as they would in place', async (t) => {
    const game = await boot(tempFolder(t, FILES), { on });
    await game.step();
    t.deepEqual(game.console, [
      'in a function ž2',
      'in a function ž3,in a method7,through base,computed,in a story,2',
    ]);
  });
}

test('deferred functions are in a comment, and methods that nothing names are gone', async (t) => {
  const [, comment, program] = (await buildProject(tempFolder(t, FILES))).blob.split('*/');
  for (const text of ['in a function', 'in a method', 'in a story']) {
    t.deepEqual([comment.includes(text), program.includes(text)], [true, false]);
  }
  t.regex(program, /get flipY/);
  t.notRegex(program, /setVelocity/);
});

const LAZY = `import { run } from 'picogame-ts';
const TABLE = { word: 'lazy table' };
let made = 0;
const EAGER = [++made];
class Base { constructor(readonly size: number) {} say(): string { return 'lazy base' + this.size; } }
class Left extends Base {
  /** @deferred */
  more(): string { return even(this.size) + TABLE.word + new Right(1).say(); }
}
class Right extends Base { override say(): string { return 'lazy right' + odd(this.size); } }
function even(n: number): string { return n ? odd(n - 1) : 'lazy even'; }
function odd(n: number): string { return n ? even(n - 1) : 'lazy odd'; }
const kept: Base[] = [];
/** @deferred */
function first(): string { kept.push(new Left(4), new Left(5)); return (kept[0] as Left).more() + EAGER; }
/** @deferred */
function second(): unknown { return [kept[1] instanceof Left, new Right(2) instanceof Base, third(), third()]; }
/** @deferred */
function third(): string { return TABLE.word + odd(0) + (made + 'a*/b*/').replace(/1a[*/]*/, ''); }
console.log('made ' + made);
run((_, frame) => console.log('' + (frame % 2 ? first() : second())));
`;

for (const on of BACK_ENDS) {
  testOn(on, test)('what only deferred functions use is made once, when one of them needs it', async (t) => {
    const game = await boot(tempFolder(t, { 'main.ts': LAZY }), { on });
    await game.step(4);
    const lines = [
      'lazy evenlazy tablelazy rightlazy even1',
      'true,true,lazy tablelazy oddb*/,lazy tablelazy oddb*/',
    ];
    t.deepEqual(game.console, ['made 1', ...lines, ...lines]);
    t.notRegex(game.build.blob.split('*/')[2], /lazy /);
  });
}

test('a variable inside a function does not keep a top-level one of its name from being deferred', (t) => {
  const blob = extractDeferred('function a(){}const b=PICOGAME_DEFER(function(){a()});(a=>a(b))(go);');
  t.regex(blob, /^\/\*.*a=function\(\)\{\}.*\*\//);
});

const TYPED_RUNTIME = `
  interface Filler { fill(): string }
  export class Base { say(): string { return 'kept base'; } }
  export class Sprite extends Base {
    override say(): string { return 'kept override'; }
    fill(): string { return 'kept for an interface'; }
    byKey(): string { return 'kept for a key'; }
    named(): string { return 'kept for the game'; }
    join(): string { return 'gone: only an array is joined'; }
    sprite(): string { return 'gone: only a word in the runtime'; }
  }
  export class Other { say(): string { return 'gone: no Other says'; } size = 1; }
  export const pad = { held: () => 'kept arrow', released: () => 'gone: never asked' };
  export const table: Record<string, () => string> = { first: () => 'kept in a table' };
  export function all(base: Base & { named(): string }, filler: Filler, key: 'byKey'): string {
    const { size } = new Other();
    return [base.say(), filler.fill(), new Sprite()[key](), pad.held(), table['fir' + 'st'.repeat(size)](), 'sprite'].join();
  }`;

/** Compiles a program on a runtime of the test's own, and runs it. In `runtime/` it is like a stock player. */
async function runOn(t: ExecutionContext, runtime: string, main: string, path = 'main.ts') {
  const { folder, sources } = standInGame(t, { 'runtime/index.ts': runtime, [path]: main });
  const { code } = await compile(
    { ...sources, modules: [sources.modules[0], join(folder, path)] },
    new Inputs(),
  );
  const printed: unknown[] = [];
  runInNewContext(`"use strict";{${code}}`, { console: { log: (value: unknown) => printed.push(value) } });
  return { code, printed: printed.slice(1) };
}

test("the runtime's members stay by the types that use them, and the game's by their names", async (t) => {
  const main = `import { all, Sprite } from 'picogame-ts';
    const sprite = new Sprite();
    console.log(all(sprite, sprite, JSON.parse('"by' + 'Key"'.repeat(1))));
    console.log((sprite as any).named());`;
  const { code, printed } = await runOn(t, TYPED_RUNTIME, main);
  t.deepEqual(printed, [
    'kept override,kept for an interface,kept for a key,kept arrow,kept in a table,sprite',
    'kept for the game',
  ]);
  t.notRegex(code, /gone:/);
});

test("shorter spellings keep the runtime's meaning", async (t) => {
  const runtime = `
    export class Counter {
      a = 1; b = 2;
      sum(): number { this.a += this.b; return [1].map(() => this.a + this.b)[0] + this.a * this.b; }
    }
    export function closures(count: number): number[] {
      const made: (() => number)[] = [];
      for (let i = 0; i < count; i++) { const twice = i * 2; made.push(() => i + twice); }
      return made.map((make) => make());
    }
    export function unset(value: number): unknown { let last; if (value > 1) last = value; return [last, last]; }
    export function check(value: number): number {
      if (value < 0) throw Error('negative');
      for (let i = 0; i < value; i++) { const inner = Math.min(i, 1); value -= inner * inner; }
      const half = value / 2;
      return half * half;
    }`;
  const main = `import { check, closures, Counter, unset } from 'picogame-ts';
    const failure = (act: () => unknown): unknown => { try { return act(); } catch (error) { return (error as Error).name; } };
    console.log(JSON.stringify([new Counter().sum(), closures(3), [1, 2].map(unset), [6].map(check), failure(() => check(-1))]));`;
  const { printed } = await runOn(t, runtime, main, 'runtime/stock.ts');
  t.deepEqual(JSON.parse(printed[0] as string), [
    11,
    [0, 3, 6],
    [
      [null, null],
      [2, 2],
    ],
    [2.25],
    'Error',
  ]);
});

test('tests of types mean the same through a shared function', async (t) => {
  const runtime = `
    export function kinds(value: any): unknown[] {
      if (typeof value !== 'string') value = [typeof value.a === 'string', typeof (value.c || value.b) !== 'string'];
      return [value, typeof (typeof value === 'string' ? value.length : 'list') === 'string'];
    }`;
  const main = `import { kinds } from 'picogame-ts';
    console.log(JSON.stringify(JSON.parse('["a", {"a": "", "b": 1}, {"b": ""}]').map(kinds)));`;
  const { code, printed } = await runOn(t, runtime, main, 'runtime/stock.ts');
  t.is(printed[0], '[["a",false],[[true,true],true],[[false,false],true]]');
  t.is(code.match(/typeof/g)!.length, 1);
});

test('a stock player drops a shortcut only where the base still has that member', async (t) => {
  const runtime = `
    export class Base { a(): string { return 'base a'; } b(): string { return 'base b'; } }
    export class Quick extends Base {
      own = 1;
      /** @shortcut */
      override a(): string { return 'quick a'; }
      /** @shortcut */
      override b(): string { return 'quick b'; }
    }`;
  const main = `import { Base, Quick } from 'picogame-ts';
    console.log([new Base().a(), new Quick().a(), new Quick().b()].join());`;
  t.deepEqual((await runOn(t, runtime, main, 'runtime/stock.ts')).printed, ['base a,base a,quick b']);
  t.deepEqual((await runOn(t, runtime, main)).printed, ['base a,quick a,quick b']);
});

test('an accessor in a list is read, unless the list is assigned to', async (t) => {
  const runtime = `
    export class Box {
      seen: unknown = 0;
      get a(): number { return 1; }
      set a(value: number) { this.seen = 'gone: ' + value; }
      get b(): number { return 2; }
      set b(value: number) { this.seen = value; }
    }`;
  const main = `import { Box } from 'picogame-ts';
    const box = new Box();
    let list: number[] = [];
    list = [box.a, box.b];
    [box.b] = list;
    console.log(box.seen);`;
  const { code, printed } = await runOn(t, runtime, main, 'runtime/stock.ts');
  t.deepEqual(printed, [1]);
  t.notRegex(code, /gone:/);
});

test("to use one of the game's variables before it is made stays an error", async (t) => {
  const names = Array.from({ length: 50 }, (_, index) => `busy${index}`);
  const main = `${names.map((name) => `let ${name} = 0;`).join('')}
    const early = (): number[] => late;
    console.log(() => { for (;;) console.log(${names.map((name) => `${name}++`)}); });
    try { console.log(early()); } catch (error) { console.log((error as Error).name); }
    const late = JSON.parse('[]');
    console.log(early);`;
  t.is((await runOn(t, '', main)).printed[1], 'ReferenceError');
});

test('a sequence that JerryScript would misread starts with a number', (t) => {
  t.is(
    withoutScannerFault('go((f=()=>a,a.b),(f=()=>a,b.a),(a,()=>a))'),
    'go((0,f=()=>a,a.b),(f=()=>a,b.a),(a,()=>a))',
  );
});

test('so do parentheses with a function that JerryScript would take for a parameter', (t) => {
  for (const risky of ['{f:a=>1}', '[[a=>1]][0]', 'b,{f:async()=>1}', 'b,async()=>1']) {
    t.is(withoutScannerFault(`go((${risky}))`), `go((0,${risky}))`);
  }
  const sound = 'go((a=>1),(async()=>1),({f:(a,b)=>1,g:go(a=>1)}),(f={g:a=>1}))';
  t.is(withoutScannerFault(sound), sound);
});

const UNUSUAL = `import { rectBitmap, run, Scene, Sprite } from 'picogame-ts';
const scene = new Scene();
const bitmap = rectBitmap(1, 1, 0);
const made: string[] = [];
function noted<Value>(value: Value): Value { made.push(typeof value); return value; }
class Unused extends noted(Sprite) {}
class AlsoUnused { [noted('key')]() {} }
function withHealth<Base extends new (...all: any[]) => Sprite>(base: Base) {
  return class extends base { health = 3; };
}
class Enemy {
  speed = 1;
  /** @deferred */
  flee(): number { return this.speed; }
}
declare global { var data: number; }
/** @deferred */
function counted(): number { return ++counted.calls; }
counted.calls = 0;
const cases: Record<string, () => unknown> = {
  global: () => ((globalThis.data = 4), data),
  function() {
    const listeners = [counted];
    return [counted(), counted(), listeners.indexOf(counted)];
  },
  patch() {
    const { flee } = Enemy.prototype;
    Enemy.prototype.flee = function () { return flee.call(this) + 1; };
    const results = [new Enemy().flee(), new Enemy().flee()];
    Enemy.prototype.flee = flee;
    return results;
  },
  pattern() {
    const { x } = [{ at: { x: 1 } }, { at: { x: 5 } }].find(({ at }) => { const far = at.x > 2; return far; })!.at;
    return x;
  },
  mixin: () => new (withHealth(Sprite))(scene, bitmap).health,
  classes: () => made,
  command() {
    const sprite = new Sprite(scene, bitmap);
    const command: { name: 'setVelocity' | 'moveTo' } = JSON.parse('{"name":"setVelocity"}');
    sprite[command.name](2, 0);
    (scene as any)[JSON.parse('"invalidate"')]();
    return sprite.vx;
  },
  members() {
    const keys = [];
    for (const key in new Enemy()) keys.push(key);
    return [keys, new Enemy().flee()];
  },
  table() {
    ({ up: (by: number) => made.push('up' + by), down: (by: number) => by })[made.length ? 'up' : 'down'](1);
    return made.pop();
  },
};
for (const name in cases) console.log(name + ' ' + cases[name]());
run(() => {});
`;

for (const on of BACK_ENDS) {
  testOn(on, test)('less usual code means what it says', async (t) => {
    const game = await boot(tempFolder(t, { 'main.ts': UNUSUAL }), { on });
    t.deepEqual(game.console, [
      'global 4',
      'function 1,2,0',
      'patch 2,2',
      'pattern 5',
      'mixin 3',
      'classes function,string',
      'command 2',
      'members speed,1',
      'table up1',
    ]);
    t.notRegex(game.build.blob, /setDirection/);
  });
}

test('the variables that a tick uses most are searched first', (t) => {
  const idle = Array.from({ length: 60 }, (_, index) => `idle${index}`);
  const script = `let ${idle},busy;function rare(){return[${idle}]}function tick(){for(;;)busy++}setInterval(()=>tick())`;
  const cold = coldVariables(parseScript(script));
  t.deepEqual(
    ['busy', 'tick', 'rare'].map((name) => cold.includes(name)),
    [false, false, true],
  );
});

test('a built-in function is called through a variable, unless the script changes it', (t) => {
  t.notRegex(withBuiltInsAtHand('go(a=>Math.min(a,1))'), /Math\.min\(/);
  t.regex(withBuiltInsAtHand('Math.min=go;go(a=>Math.min(a,1))'), /Math\.min\(/);
  t.regex(withBuiltInsAtHand('global.Math.min=go;go(a=>Math.min(a,1))'), /Math\.min\(/);
});
