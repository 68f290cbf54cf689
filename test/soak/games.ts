// Plays each game with random input, on the simulator and on the emulator. It exits with 1 if a game stops with an
// error, if its memory is not flat, or if the input never got it into play.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Argument, Command, Option } from 'commander';
import { type BackEnd, hasEmulator, pictureDifference } from '../../tools/testing/index.ts';
import { buildProject } from '../../tools/build/build.ts';
import { PACKAGE_ROOT } from '../../tools/base/files.ts';
import { FETCH_COMMAND } from '../../tools/uf2/firmware.ts';
import { coursesOf } from './games/flatness.ts';
import { play, type Played } from './games/play.ts';
import { SUBJECTS } from './games/subjects.ts';

const SECONDS = { sim: 30 * 60, emu: 2 * 60 };
const SAMPLES_FOLDER = join(PACKAGE_ROOT, 'dist/soak');
const KINDS_LISTED = 8;
const QUOTED_LENGTH = 28;

/** The commonest of some texts, with their numbers left out. */
function tally(texts: string[]): string {
  const counts = new Map<string, number>();
  for (const text of texts.filter((one) => /\p{L}{2}/u.test(one))) {
    const kind = text.replace(/\d+/g, 'N').slice(0, QUOTED_LENGTH);
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
  }
  const listed = [...counts].sort(([, a], [, b]) => b - a).slice(0, KINDS_LISTED);
  const rest = counts.size > listed.length ? [`and ${counts.size - listed.length} others`] : [];
  return (
    [...listed.map(([kind, count]) => `${JSON.stringify(kind)} x${count}`), ...rest].join(', ') || 'nothing'
  );
}

function writeSamples(name: string, { samples }: Played): void {
  const rows = [Object.keys(samples[0]), ...samples.map(Object.values)];
  mkdirSync(SAMPLES_FOLDER, { recursive: true });
  writeFileSync(join(SAMPLES_FOLDER, `${name}.csv`), rows.map((row) => `${row.join()}\n`).join(''));
}

/** Gives what went wrong. */
async function soak(name: string, on: keyof typeof SECONDS, seed: number): Promise<string[]> {
  const { folder, signs, level, heapJudgedBy } = SUBJECTS[name];
  const build = await buildProject(join(PACKAGE_ROOT, folder));
  const playOn = (backEnd: BackEnd) =>
    play(build, SUBJECTS[name], { on: backEnd, seconds: SECONDS[on], seed, level });
  const played = await playOn(on);
  writeSamples(`${name}-${on}`, played);
  // The emulator's texts cannot be read, but they are those of a simulator that ends on the same frame.
  const { shown, lastScreen, console: printed } = on === 'sim' ? played : await playOn('sim');
  const failures: string[] = [];
  const difference = pictureDifference(played.lastScreen, lastScreen);
  if (difference) failures.push(`its last frame is not the simulator's: ${difference}`);
  if (printed.join() !== played.console.join()) failures.push('it did not print what the simulator did');

  console.log(`  printed ${tally(played.console)}\n  showed ${tally(shown)}`);
  for (const sign of signs) {
    const count = [...played.console, ...shown].filter((text) => sign.test(text)).length;
    if (count) console.log(`  in play: ${sign} x${count}`);
    else failures.push(`the input never led to ${sign}; change its habits, or the seed`);
  }
  for (const { name: memory, summary, isFlat } of coursesOf(played.samples, played.entries)) {
    console.log(`  ${memory}: ${summary}`);
    if (memory === 'heap' && heapJudgedBy)
      console.log(`  its state grows in play, so see npm run ${heapJudgedBy}`);
    else if (!isFlat) failures.push(`its ${memory} is not flat; see dist/soak/${name}-${on}.csv`);
  }
  return failures;
}

const command = new Command('npm run soak:games --')
  .addArgument(new Argument('[NAME...]', 'what to play; by default, all').choices(Object.keys(SUBJECTS)))
  .addOption(new Option('--on <BACK_END>', 'only one back end').choices(Object.keys(SECONDS)))
  .option('--seed <N>', 'seeds the input and the games', '1')
  .parse();
const options = command.opts<{ on?: keyof typeof SECONDS; seed: string }>();
if (!/^\d{1,9}$/.test(options.seed)) command.error('error: --seed takes a whole number');
if (options.on !== 'sim' && !hasEmulator)
  command.error(`this runs on the Kaluma image; get it with ${FETCH_COMMAND}, or add --on sim`);

for (const on of options.on ? [options.on] : (['sim', 'emu'] as const)) {
  for (const name of command.args.length ? command.args : Object.keys(SUBJECTS)) {
    console.log(`${name}, ${SECONDS[on] / 60} minutes on ${on}`);
    for (const failure of await soak(name, on, Number(options.seed)).catch((error) => [error.message])) {
      console.log(`  FAILED: ${failure}`);
      process.exitCode = 1;
    }
  }
}
