import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { boot } from '../../../tools/testing/index.ts';
import { Fault } from '../../../tools/base/fault.ts';
import { buildProject } from '../../../tools/build/build.ts';
import { trialRun } from '../../../tools/profile/trial-run.ts';
import { cachedFirmware } from '../../../tools/uf2/firmware.ts';
import { tempFolder, testWithImage } from '../../support/setup.ts';

// Its sizes come from a file, so that it is compiled once.
const MAIN = `import { readText, run } from 'picogame-ts';
const [atStart, eachTick, pieces] = readText('sizes.txt').split(' ').map(Number);
const kept: ArrayBuffer[] = [new ArrayBuffer(atStart)];
run(() => {
  if (eachTick > 0) kept.push(new ArrayBuffer(eachTick));
  while (kept.length <= pieces) kept.push(new ArrayBuffer(480));
  if (atStart < 0) console.log(kept);
});`;

testWithImage('a game that works on the simulator is warned of if the board lacks the heap', async (t) => {
  const folder = tempFolder(t, { 'main.ts': MAIN });
  const buildWith = async (sizes: string) => {
    writeFileSync(join(folder, 'sizes.txt'), sizes);
    return buildProject(folder);
  };
  const warningOf = async (sizes: string) => {
    const build = await buildWith(sizes);
    await (await boot(build, { on: 'sim' })).step(100);
    return (await trialRun(build, cachedFirmware()!)).map(({ message }) => message).join();
  };
  const { heap } = await (await boot(await buildWith('0 0'), { on: 'emu' })).memory();

  t.is(await warningOf('1000 0'), '');
  await t.throwsAsync(warningOf('200000 0'), {
    instanceOf: Fault,
    message: /stops as it starts: .*heap at main.ts:3 in tick 0/s,
  });
  t.regex(await warningOf('0 6000'), /stops in its first seconds: .*heap/s);
  t.regex(await warningOf('0 200'), /heap keeps filling/);
  t.regex(
    await warningOf(`120000 0 ${Math.round((heap!.freeBytes - 127_000) / 508)}`),
    /only [\d.]+ kB of RAM left/,
  );
});

const PACED = `import { readText, run } from 'picogame-ts';
const [rate, everyTicks] = readText('pace.txt').split(' ').map(Number);
delay(100);
run((_dt, frame) => {
  if (frame < 9) delay(100);
  if (frame % everyTicks === 0)
    delay(40);
}, { rate });`;

testWithImage("ticks that keep overrunning the game's own frame are warned of, at their line", async (t) => {
  const folder = tempFolder(t, { 'main.ts': PACED });
  const warningsOf = async (pace: string) => {
    writeFileSync(join(folder, 'pace.txt'), pace);
    return trialRun(await buildProject(folder), cachedFirmware()!);
  };
  const [warning, ...others] = await warningsOf('30 20');
  t.like({ ...warning, others }, { file: join(folder, 'main.ts'), line: 7, others: [] });
  t.regex(
    warning.message,
    /^on the emulated board, 3 of 57 ticks took longer than the 33\.3 ms.* at 40\.\d ms/,
  );
  t.deepEqual(await warningsOf('20 20'), []);
  t.deepEqual(await warningsOf('30 30'), [], 'two late ticks may be the load of a level');
});

const FAILING = `import { run } from 'picogame-ts';
run((_dt, frame) => {
  if (frame > 30) throw Error('ouch');
});`;

testWithImage('an error in the first seconds is warned of with its line', async (t) => {
  const build = await buildProject(tempFolder(t, { 'main.ts': FAILING }));
  const [{ message }] = await trialRun(build, cachedFirmware()!);
  t.regex(message, /stops in its first seconds \(at main\.ts:3\): ouch/);
});
