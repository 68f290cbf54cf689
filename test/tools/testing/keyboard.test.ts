import { playground, testOnBoth } from '../../support/playground.ts';

testOnBoth('a game sees a named key go down, stay and come up, and no other', async (t, on) => {
  const game = await playground({}, { on });
  const states = (key: string) =>
    `['pressed', 'held', 'released'].filter((state) => keyboard[state]('${key}'))`;
  t.deepEqual(await game.evaluate(states('space')), []);
  await game.evaluate(`run(() => console.log(${states('space')} + '/' + ${states('7')}))`);
  await game.step();
  game.key('space', true);
  game.key('7', false);
  await game.step(2);
  game.key('space', true);
  await game.step();
  game.key('space', false);
  game.key('7', true);
  await game.step(2);
  t.deepEqual(game.console, ['/', 'pressed,held/', 'held/', 'held/', 'released/pressed,held', '/held']);
  t.throws(() => game.key('esc' as never, true), { message: /"esc" is not a key/ });
});
