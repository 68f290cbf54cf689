import test from 'ava';
import { BACK_ENDS, boot, testOn } from '../../../tools/testing/index.ts';
import { tempFolder } from '../../support/setup.ts';

// Each case throws on the line that ends with its name.
const CASES = `import { Game } from 'picogame-ts';
const nothing: any = undefined;
const tag = (parts: TemplateStringsArray) => parts[0];
const text = tag\`a
b\`;
class Thing {
  size = 1;
  part = nothing.part; // field
}
class Other {
  late(by: number): number {
    by += text.length;
    return nothing[by]; // method
  }
}
export const cases: Record<string, () => unknown> = {
  sequence() {
    console.log;
    text.trim();
    nothing.go(); // sequence
    text.trim();
  },
  branch() {
    if (!text) return 1;
    else if (nothing.b) return 2; // branch
  },
  body() {
    if (text)
      throw Error('*/'); // body
  },
  arrow: () =>
    nothing.a, // arrow
  condition() {
    const list = [{ on: true }];
    let i = 0;
    rounds: while (list[i].on) { // condition
      if (i > 5) continue rounds;
      i++;
    }
  },
  step() {
    for (let at: any = { next: {} }; text; at = at.next) // step
      text.trim();
  },
  choice() {
    switch (text.length) {
      case 0:
        return;
      default:
        nothing.x = 1; // choice
    }
  },
  field: () => new Thing(),
  method: () => new Other().late(1),
  runtime() {
    text.trim();
    new Game('absent.json'); // runtime
  },
};
`;
const MAIN = `import { Director, run, Scene } from 'picogame-ts';
import { cases } from './žlutý*/cases.ts';
import { tale } from './story.ts';
const director = new Director(new Scene());
for (const script of [...Object.values(cases), tale]) {
  director.start(script as never);
  director.tick();
  director.stop();
}
run(() => {
  if (cases.sequence()) return;
});
`;
const STORY = `export function* tale() {
  const lines: string[] = [];
  yield lines[0].length;
}`;
const FILES = { 'main.ts': MAIN, 'žlutý*/cases.ts': CASES, 'story.ts': STORY };
const lineOf = (name) => CASES.split('\n').findIndex((line) => line.endsWith(`// ${name}`)) + 1;
const NAMES = 'sequence branch body arrow condition step choice field method runtime'.split(' ');

for (const on of BACK_ENDS) {
  testOn(on, test)('an error names the line of TypeScript that made it, and its callers', async (t) => {
    const game = await boot(tempFolder(t, FILES), { on });
    const places = () => game.console.filter((line) => line.startsWith('picogame: at '));
    t.deepEqual(
      places().map((line) => line.split(/at |,/)[1]),
      [...NAMES.map((name) => `žlutý*/cases.ts:${lineOf(name)}`), 'story.ts:3'],
    );
    const callers = `cases.ts:${lineOf('method')}, from žlutý*/cases.ts:${CASES.split('\n').findIndex((line) => line.includes('.late(')) + 1}`;
    t.true(places()[NAMES.indexOf('method')].endsWith(callers));
    await t.throwsAsync(game.step());
    t.is(places().at(-1), `picogame: at žlutý*/cases.ts:${lineOf('sequence')}, from main.ts:11`);
  });
}

for (const on of BACK_ENDS) {
  testOn(on, test)(
    'an error at the top level, inside the runtime, names the line that called it',
    async (t) => {
      const main = `import { readPal8 } from 'picogame-ts';\nconsole.log(1);\nreadPal8('absent.pal8');\nconsole.log(2);`;
      const { game } = await t.throwsAsync(boot(tempFolder(t, { 'main.ts': main }), { on }));
      t.deepEqual(game.console.slice(0, 2), ['1', 'picogame: at main.ts:3']);
    },
  );
}

for (const on of BACK_ENDS) {
  testOn(on, test)('a function within a statement does not change the line of the rest', async (t) => {
    const main = `const nothing: any = undefined;\nconsole.log(() => {\nconsole.log(1);\n}, nothing.x);`;
    const { game } = await t.throwsAsync(boot(tempFolder(t, { 'main.ts': main }), { on }));
    t.is(game.console[0], 'picogame: at main.ts:2');
  });
}
