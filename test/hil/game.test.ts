// One file for the three back ends. Each must also give the simulator's very frames.
import test from 'ava';
import { ALL_BACK_ENDS, boot, GameError, pictureDifference, testOn } from '../../tools/testing/index.ts';
import { buildOf, OLD } from '../tools/device/rig.ts';

const QUEST = new URL('../../games/quest', import.meta.url);
/** New game, the moth's greeting, and far enough to scroll. */
const KEYS = '-*5 a -*10 a - -*48 right*28 right+a*8 right*40';
const board = process.env.PICOGAME_BOARD;

for (const on of ALL_BACK_ENDS) {
  testOn(on, test)('quest plays into the meadow, frame for frame as on the simulator', async (t) => {
    const game = await boot(QUEST, { on, board });
    const reference = await boot(game.build, { on: 'sim' });
    await game.play(KEYS);
    await reference.play(KEYS);
    t.deepEqual([game.frame, game.console], [142, ['level meadow, score 0']]);
    t.is(pictureDifference(await game.screen(), await reference.screen()), undefined);

    const { usedArenaBytes, heap } = await game.memory();
    t.is(usedArenaBytes, (await reference.memory()).usedArenaBytes);
    t.true(on === 'sim' ? heap === undefined : heap!.freeBytes > 10_000);
  });

  testOn(on, test)(
    'a game starts with no saves, keeps them over a reset, takes files and reports errors',
    async (t) => {
      const game = await boot(await buildOf(OLD, board), { on });
      t.deepEqual(game.console, ['game old old old missing']);
      await game.reset({ files: { 'b.txt': 'žluťoučký' } });
      t.deepEqual(game.console, ['game old old žluťoučký saved']);
      await t.throwsAsync(game.play('-*2 b'), { instanceOf: GameError, message: /^b is forbidden/ });
      t.is(game.frame, 3);

      t.deepEqual((await boot(game.build, { on })).console, ['game old old old missing']);
    },
  );
}
