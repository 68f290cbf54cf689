import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import test from 'ava';
import { createNoise } from '../../../../host-sim/emulator/noise.ts';
import { Cable } from '../../../../host-sim/hardware/cable.ts';
import { BACK_ENDS, boot, link, type RunningGame, testOn } from '../../../../tools/testing/index.ts';
import { Place } from '../../../../runtime/rea/engine/api.ts';
import { readBoard } from '../../../../tools/bundle/board/board-file.ts';
import { buildProject } from '../../../../tools/build/build.ts';
import { bareBoard } from '../../../support/bare-board.ts';
import { tempFolder } from '../../../support/setup.ts';

const HEIST = fileURLToPath(new URL('../../../../games/bench/link', import.meta.url));
const TEXT = readFileSync(join(HEIST, 'heist.rea'), 'utf8');
const stock = buildProject(HEIST, { stock: true });
const probed = buildProject(HEIST);

const seat = (game: RunningGame) => game.evaluate('[story.role, story.placeOf(0), story.placeOf(1)]');
const status = (game: RunningGame) => game.evaluate('link.status');

for (const on of BACK_ENDS) {
  testOn(on, test.serial)(
    'two boards share a role deck, and a card is reclaimed when one is unplugged',
    async (t) => {
      const games = [await boot(await probed, { on }), await boot(await probed, { on })] as const;
      const pair = link(...games);
      const noise = createNoise(1);
      let flips = 0;
      pair.cable.disturb = (byte) => [noise() % 150 ? byte : (flips++, byte ^ 4)];
      await pair.until(
        async () => (await status(games[0])) === 'linked' && (await status(games[1])) === 'linked',
      );
      const leads = [
        await games[0].evaluate('link.isAuthority'),
        await games[1].evaluate('link.isAuthority'),
      ];
      t.deepEqual([...leads].sort(), [false, true]);
      const [authority, guest] = leads[0] ? games : [games[1], games[0]];
      const pressA = async (...pressing: RunningGame[]) => {
        for (const game of pressing) game.press('a');
        await pair.step(8);
      };

      await pressA(authority, guest);
      // Both reach for the driver during a short cut.
      pair.cable.unplug();
      await pressA(guest, authority);
      t.is(await guest.evaluate('story.pause.kind'), 'busy');
      pair.cable.plug();
      await pair.until(async () => (await guest.evaluate('story.pause.cards+""')) === 'lookout');
      await pair.step(8);
      await pressA(guest);
      await pair.until(async () => (await guest.evaluate('story.role')) === 'lookout');
      await pair.step(15);
      const winner = await authority.evaluate('story.role');
      t.is(winner, 'driver');
      t.deepEqual(await seat(authority), ['driver', Place.Consumed, Place.Away]);
      t.deepEqual(await seat(guest), ['lookout', Place.Away, Place.Consumed]);

      pair.cable.unplug();
      await authority.step(40);
      t.deepEqual(await seat(authority), ['driver', Place.Consumed, Place.Away]);
      await authority.step(52);
      t.deepEqual(await seat(authority), ['driver', Place.Consumed, Place.Deck]);

      pair.cable.plug();
      await pair.until(async () => (await guest.evaluate('story.role')) === undefined);
      t.deepEqual(await seat(guest), [null, Place.Away, Place.Deck]);
      t.true(flips > 0);
    },
  );

  testOn(on, test.serial)(
    'two boards with only a story, switched on at the same instant, link by themselves',
    async (t) => {
      const boards = [await bareBoard(await stock, on), await bareBoard(await stock, on)];
      const cable = new Cable([boards[0].machine, boards[1].machine]);
      const wire = ['', ''];
      cable.disturb = (byte, from) => ((wire[from] += String.fromCharCode(byte)), [byte]);
      // Only a connected end sends an entry.
      t.true(
        cable.runUntil(() => wire.every((text) => text.includes('["role"')), 4000),
        wire.join(),
      );
    },
  );
}

test('a board with another build says so, and plays alone', async (t) => {
  const other = tempFolder(t, { 'heist.rea': TEXT.replace('the wheel', 'the reins') });
  const games = [await boot(await probed), await boot(other)] as const;
  await link(...games).step(5);
  t.is(await status(games[0]), 'refused');
  await games[0].play('a -*8 a -*8');
  t.deepEqual(await seat(games[0]), ['driver', Place.Consumed, Place.Deck]);
});

test('a board with no link pins plays a story for two alone, and cannot be linked', async (t) => {
  const board = join(tempFolder(t, { 'bare.json': { ...readBoard(), link: undefined } }), 'bare.json');
  const game = await boot(HEIST, { board });
  await game.play('a -*8 a -*8');
  t.deepEqual([await status(game), await game.evaluate('story.role')], ['alone', 'driver']);
  t.throws(() => link(game, game), { message: /has no link; give its board file "link" pins/ });
});

test('a story that does not ask for the link has nothing of it in its blob', async (t) => {
  const solo = await buildProject(tempFolder(t, { 'heist.rea': TEXT.replace('"link"', '') }));
  t.deepEqual([solo.blob.includes('uart'), solo.config.link], [false, undefined]);
  t.deepEqual([(await stock).blob.includes('uart'), (await stock).config.link], [true, [0, 0, 1]]);
});
