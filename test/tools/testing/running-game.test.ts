import test from 'ava';
import {
  BACK_ENDS,
  boot,
  EvaluationError,
  GameError,
  MachineError,
  testOn,
} from '../../../tools/testing/index.ts';
import { buildProject } from '../../../tools/build/build.ts';
import type { Build } from '../../../tools/bundle/assemble.ts';
import { dotIn, level, PROBE_JSON, probeProject } from '../../support/probe-project.ts';

const [RED, GREEN, BLUE] = [0xf800, 0x07e0, 0x001f];
const BLUE_JSON = JSON.stringify({ ...PROBE_JSON, levels: [level('red', [0, 0, 255])] });

let shared: Promise<Build> | undefined;
const probe = (t: Parameters<typeof probeProject>[0]) => (shared ??= buildProject(probeProject(t)));

for (const on of BACK_ENDS) {
  const serial = testOn(on, test.serial);

  serial('hold, release, press and play drive the pad tick by tick', async (t) => {
    const game = await boot(await probe(t), { on });
    t.deepEqual([game.frame, dotIn(await game.screen()), game.console], [0, [0, 0], ['ready']]);

    game.hold('right', 'down');
    await game.step(5);
    game.release('down');
    game.press('a', 'down');
    await game.step(3);
    game.release();
    await game.step();
    t.deepEqual([game.frame, dotIn(await game.screen())], [9, [8, 6]]);

    const seen: number[][] = [];
    await game.play('left*2 a', async (frame) => seen.push([frame, dotIn(await game.screen())[0]]));
    t.deepEqual(seen.join(' '), '10,7 11,6 12,6');
    t.deepEqual(game.console, ['ready', 'a at 6 <b>ž</b>', 'a at 12 <b>ž</b>']);
  });

  serial('evaluate runs any source and brings back its value or its exception', async (t) => {
    const game = await boot(await probe(t), { on });
    const text = `'"\\\n</script>😀${'ž'.repeat(300)}`;
    t.is(await game.evaluate(`var kept = ${JSON.stringify(text)};\n// a comment`), undefined);
    t.deepEqual(await game.evaluate('[kept, picogame.frame]'), [text, 0]);
    await t.throwsAsync(game.evaluate('null.x'), { instanceOf: EvaluationError, message: /^TypeError/ });
    await t.throwsAsync(game.evaluate('('), { instanceOf: EvaluationError, message: /^SyntaxError/ });

    const { freeArenaBytes, usedArenaBytes, heap } = await game.memory();
    t.true(freeArenaBytes > 100_000 && usedArenaBytes > 0 && usedArenaBytes < 10_000);
    t.is(heap?.totalBytes, on === 'emu' ? 184_312 : undefined);
    t.deepEqual(game.console, ['ready']);
  });

  serial('an error in a tick rejects, and leaves the screen and the REPL to be read', async (t) => {
    const game = await boot(await probe(t), { on });
    await t.throwsAsync(game.play('-*2 b*9'), { instanceOf: GameError, message: 'b is forbidden' });
    t.deepEqual([game.error, game.frame, await game.evaluate('1 + 1')], ['b is forbidden', 3, 2]);
    t.not((await game.screen()).pixels[1], RED);
    await t.throwsAsync(game.step(), { instanceOf: GameError });
  });

  serial('an error at boot carries the game, which placed files and a reset bring back', async (t) => {
    const { game, message } = await t.throwsAsync(
      boot(await probe(t), { on, files: { 'game.json': '{"a' } }),
      {
        instanceOf: GameError,
      },
    );
    t.regex(message, /^game\.json.*syntax error/);

    // Big enough to need two batches, and with a name that would be trouble as code or as a path.
    await game.placeFiles({ 'game.json': ' '.repeat(24_100) + BLUE_JSON, '\'");/../ž': new Uint8Array() });
    await t.throwsAsync(game.step(), { message: /call reset/ });
    await game.reset();
    t.deepEqual([game.error, (await game.screen()).pixels[1]], [undefined, BLUE]);
    t.is(await game.evaluate("require('fs').readdir('/games/game').length"), 3);
  });

  serial('world is the whole level, beyond the edge of the screen', async (t) => {
    const game = await boot(await probe(t), { on, level: 'green' });
    await game.play('right*3 down*33');
    const world = await game.world();
    t.deepEqual([world.width, world.height, dotIn(world)], [333, 240, [3, 33]]);
    t.is(world.pixels.filter((pixel) => pixel === GREEN).length, 333 * 240 - 1);
  });

  serial('an endless loop ends in an error, and a reset recovers', async (t) => {
    const limit = on === 'sim' ? { hangLimitMs: 2000 } : { limitMs: 1000 };
    const game = await boot(await probe(t), { on, ...limit });
    await t.throwsAsync(game.play('- y'), { instanceOf: MachineError, message: /endless loop/ });
    await game.reset();
    await t.notThrowsAsync(game.step());
  });
}

test.serial('a run longer than the limit goes on for as long as it ticks', async (t) => {
  const game = await boot(await probe(t), { limitMs: 200 });
  await game.evaluate('setInterval(() => delay(50), 0)');
  await game.step(40);
  t.is(game.frame, 40);
});

test.serial('a game that stops ticking is reported, not waited for', async (t) => {
  const game = await boot(await probe(t), { limitMs: 500 });
  await game.evaluate('picogame.step = () => {}');
  await t.throwsAsync(game.step(), { instanceOf: MachineError, message: /stayed at frame 0/ });
});

test.serial('the seed is 1 unless given, and an ordinary boot has a new one each time', async (t) => {
  const game = await boot(await probe(t));
  const draw = async (start = {}) => {
    await game.reset(start);
    await game.play('x');
    return game.console[1];
  };
  const first = await draw();
  t.is(await draw({ seed: 1 }), first);
  t.not(await draw({ seed: 2 }), first);
  t.true(new Set([await draw({ seed: undefined }), await draw(), await draw()]).size > 1);
});

test.serial("taking a placed file away brings back the project's own", async (t) => {
  const game = await boot(await probe(t), { files: { 'game.json': BLUE_JSON } });
  t.is((await game.screen()).pixels[1], BLUE);
  await game.reset({ files: { 'game.json': null } });
  t.is((await game.screen()).pixels[1], RED);
});

test.serial('a file too big for the disk is refused, and the old ones stay in force', async (t) => {
  const game = await boot(await probe(t), { files: { 'game.json': BLUE_JSON } });
  await t.throwsAsync(game.placeFiles({ 'game.json': new Uint8Array(600_000) }), {
    message: /No space left/,
  });
  await game.reset();
  t.is((await game.screen()).pixels[1], BLUE);
});

test.serial('mistakes in a test are named: a wrong button, a wrong count, a missing await', async (t) => {
  const game = await boot(await probe(t));
  t.throws(() => game.hold('start' as never), { message: /"start" is not a button/ });
  await t.throwsAsync(game.step(-1), { instanceOf: RangeError });
  await t.throwsAsync(boot(game.build, { on: 'pico' as never }), { message: /use sim, emu, board/ });
  const pending = game.step();
  await t.throwsAsync(game.screen(), { message: /put await before it/ });
  await pending;
});
