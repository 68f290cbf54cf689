import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../tools/base/files.ts';
import { buildProject } from '../../tools/build/build.ts';
import { type BackEnd, boot, link, parseKeys, pictureDifference } from '../../tools/testing/index.ts';
import { BUTTON_NAMES } from '../../runtime/core/board/board.ts';
import { textOf } from '../runtime/rea/cards/screen-text.ts';
import { nextMove } from './caravan-film.ts';

/**
 * Two readers on a cable read a copy of Caravan in `folder`, to its end or for some moves, on the simulator and on the
 * emulator. Gives the first move after which the back ends differ.
 */
export async function readLinked(folder: string, mostMoves: number) {
  cpSync(join(PACKAGE_ROOT, 'games/caravan'), folder, { recursive: true });
  const manifest = join(folder, 'manifest.json');
  writeFileSync(
    manifest,
    JSON.stringify({ ...JSON.parse(readFileSync(manifest, 'utf8')), sensors: ['link'] }),
  );
  const build = await buildProject(folder);
  const pairOn = async (on: BackEnd) => {
    const games = [await boot(build, { on, seed: 1 }), await boot(build, { on, seed: 2 })] as const;
    return { games, linked: link(...games) };
  };
  const pairs = [await pairOn('sim'), await pairOn('emu')];
  const [simulated, emulated] = pairs.map(({ games }) => games);
  let wasLinked = false;
  const hasEnded = (seat: number): boolean => textOf(simulated[seat]).includes('Read again');

  for (let move = 0; move < mostMoves && !(hasEnded(0) && hasEnded(1)); move++) {
    for (const seat of [0, 1].filter((one) => !hasEnded(one))) {
      for (const { pad, ticks } of parseKeys(nextMove(simulated[seat], move))) {
        for (const { games, linked } of pairs) {
          games[seat].hold(...BUTTON_NAMES.filter((_, bit) => pad & (1 << bit)));
          await linked.step(ticks);
          games[seat].release();
        }
        wasLinked ||= textOf(simulated[seat]).includes('Linked');
      }
      const difference = pictureDifference(await emulated[seat].screen(), await simulated[seat].screen());
      if (difference) return { wasLinked, ended: false, difference: `move ${move}: ${difference}` };
    }
  }
  return { wasLinked, ended: hasEnded(0) && hasEnded(1), difference: undefined };
}
