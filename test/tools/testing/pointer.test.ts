import { playground, testOnBoth } from '../../support/playground.ts';

testOnBoth('a game sees the pointer move, click, drag and leave', async (t, on) => {
  const game = await playground({}, { on });
  await game.evaluate(`run(() => console.log(
    [pointer.x, pointer.y, ...['pressed', 'held', 'released'].filter((state) => pointer[state])].join(' ')))`);
  await game.step();
  game.point(10, 20);
  await game.step();
  game.click(30, 40);
  await game.step(3);
  for (const [x, held] of [
    [1, true],
    [2, true],
    [-1, false],
  ] as const) {
    game.point(x, x, held);
    await game.step();
  }
  t.deepEqual(game.console, [
    '-1 -1',
    '10 20',
    '30 40 pressed held',
    '30 40 released',
    '30 40',
    '1 1 pressed held',
    '2 2 held',
    '-1 -1 released',
  ]);
  t.throws(() => game.point(0.5, 1), { message: /not a pixel/ });
});
