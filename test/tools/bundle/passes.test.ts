import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import test from 'ava';
import { Inputs } from '../../../tools/base/cache.js';
import { compile } from '../../../tools/bundle/compile.ts';
import { withLookupOrder } from '../../../tools/bundle/passes/lookup-order.ts';
import { withoutScannerFault } from '../../../tools/bundle/passes/scanner-fault.ts';
import { BACK_ENDS, boot, pictureDifference, testOn } from '../../../tools/testing/index.ts';
import { FIXTURES, tempFolder } from '../../support/setup.ts';
import { standInGame } from './stand-in-runtime.ts';

test("to use one of the game's variables before it is made stays an error", async (t) => {
  const names = Array.from({ length: 50 }, (_, index) => `busy${index}`);
  const main = `${names.map((name) => `let ${name} = 0;`).join('')}
    const early = (): number[] => late;
    console.log(() => { for (;;) console.log(${names.map((name) => `${name}++`)}); });
    try { console.log(early()); } catch (error) { console.log((error as Error).name); }
    const late = JSON.parse('[]');
    console.log(early);`;
  const { code } = await compile(standInGame(t, { 'main.ts': main }).sources, new Inputs());
  const printed: unknown[] = [];
  runInNewContext(`"use strict";{${code}}`, { console: { log: (value: unknown) => printed.push(value) } });
  t.is(printed[2], 'ReferenceError');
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
  /** @deferred is a comment like any other. */
  flee(): number { return this.speed; }
}
declare global { var data: number; }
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
  });
}

for (const on of BACK_ENDS) {
  testOn(on, test)('a method that only data names is there', async (t) => {
    t.deepEqual((await boot(join(FIXTURES, 'programs/dropped-method'), { on })).console, ['vx 3']);
  });

  testOn(on, test)("a game's own `_` does not clash with the runtime's names", async (t) => {
    const folder = join(FIXTURES, 'programs/name-underscore-menu');
    const plain = readFileSync(join(folder, 'main.ts'), 'utf8').replace(/\b_\(/g, 'translate(');
    const [game, expected] = [await boot(folder, { on }), await boot(tempFolder(t, { 'main.ts': plain }))];
    for (const one of [game, expected]) await one.step();
    const screen = await game.screen();
    t.true(new Set(screen.pixels).size > 2);
    t.is(pictureDifference(screen, await expected.screen()), undefined);
  });
}

test('the variables that a tick uses most are made last, and so are searched first', (t) => {
  const script =
    'let busy,idle,unread;function tick(){for(;;)busy++}function rare(){return idle}setInterval(()=>tick())';
  t.is(withLookupOrder(script), `if(0)idle,tick,busy;${script}`);
});
