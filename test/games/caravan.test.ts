import test from 'ava';
import { testOn } from '../../tools/testing/index.ts';
import { compareBackEnds, readCaravan } from './caravan-film.ts';

/** Into the market's first hand, in about ten emulated seconds. `test/soak/caravan.ts` goes on to the end. */
const OPENING_MOVES = 12;

for (const [board, seed] of [
  ['picopad', 1],
  ['picosystem', 2],
] as const) {
  test(`Caravan can be read to an end on the ${board}`, async (t) => {
    const { game, moves, ended } = await readCaravan({ board, seed });
    t.true(ended);
    t.true(moves.length > 30);
    t.deepEqual(game.console, []);
  });
}

testOn('emu', test)("Caravan's opening has the simulator's frames", async (t) => {
  const { moves } = await readCaravan({}, OPENING_MOVES);
  t.is((await compareBackEnds(moves)).difference, undefined);
});
