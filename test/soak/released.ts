// Builds the released games, unchanged, with today's tools and with the release's, and plays both alike on the
// simulator. It exits with 1 if a game does not build, stops with an error, or shows another frame.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Argument, Command } from 'commander';
import { PACKAGE_ROOT } from '../../tools/base/files.ts';
import { encodePng } from '../../tools/import/art/png.ts';
import { boot } from '../../tools/testing/index.ts';
import { Monkey } from './games/monkey.ts';
import { SUBJECTS } from './games/subjects.ts';
import { Pair } from './released/pair.ts';
import { install, RELEASE, unpack } from './released/release.ts';
import { SCRIPTS } from './released/scripts.ts';

const MONKEY_TICKS = 1800;
const PICTURES_FOLDER = 'dist/soak';

const command = new Command('npm run soak:released --')
  .addArgument(new Argument('[NAME...]', 'what to play; by default, all').choices(Object.keys(SCRIPTS)))
  .option('--ship', "builds with today's --ship")
  .option('--unmended', 'leaves released/mends.patch out of the release, to show what those mends change')
  .option('--seed <N>', 'seeds the input and the games', '1')
  .parse();
const {
  ship,
  unmended,
  seed: seedText,
} = command.opts<{ ship?: boolean; unmended?: boolean; seed: string }>();
if (!/^\d{1,9}$/.test(seedText)) command.error('error: --seed takes a whole number');
const seed = Number(seedText);

function fail(failure: string): void {
  console.log(`  FAILED: ${failure}`);
  process.exitCode = 1;
}

function report(title: string, { first, differing, frame }: Pair): void {
  if (!first) return console.log(`  ${title}: all ${frame + 1} frames are the same`);
  const stem = `${PICTURES_FOLDER}/${title}`;
  mkdirSync(join(PACKAGE_ROOT, PICTURES_FOLDER), { recursive: true });
  writeFileSync(join(PACKAGE_ROOT, `${stem}-today.png`), encodePng(first.today));
  writeFileSync(join(PACKAGE_ROOT, `${stem}-released.png`), encodePng(first.released));
  fail(
    `${title}: ${differing} of ${frame + 1} frames differ. In frame ${first.frame}, ${first.description}; ` +
      `see ${stem}-*.png`,
  );
}

const scratch = mkdtempSync(join(tmpdir(), 'picogame-released-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));
// Today's tools get a copy of the games that has nothing else of the release around it.
const [release, projects] = [join(scratch, 'release'), join(scratch, 'projects')];
const bootReleased = await install(release, { mended: !unmended });
unpack(projects, ['games', 'templates']);

async function soak(name: string): Promise<void> {
  const { folder, habits } = SUBJECTS[name];
  const players = {
    script: (pair: Pair) => SCRIPTS[name](pair, join(projects, folder), seed),
    async monkey(pair: Pair) {
      const monkey = new Monkey(pair, habits, seed);
      while (pair.frame < MONKEY_TICKS) await monkey.move();
    },
  };
  for (const [player, play] of Object.entries(players)) {
    const pair = new Pair(
      await boot(join(projects, folder), { on: 'sim', seed, ship }),
      await bootReleased(join(release, folder), { on: 'sim', seed }),
    );
    await pair.compare();
    await play(pair);
    report(`${name}-${player}`, pair);
  }
}

for (const name of command.args.length ? command.args : Object.keys(SCRIPTS)) {
  console.log(`${name} of ${RELEASE}`);
  await soak(name).catch((error) => fail(error.message));
}
