// Times a program: a file in `games/bench` that exports `work(): number`.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../tools/base/files.ts';
import { buildProject } from '../../tools/build/build.ts';
import { watchPins } from '../../tools/profile/timing.ts';
import { boot } from '../../tools/testing/index.ts';
import { runGameUntil } from './measure.ts';

const WORK_PIN = 0;

/** How a program is timed. */
export interface WorkOptions {
  /** What each call must return. */
  expected: number;
  /** 40 by default. */
  calls?: number;
  compile?: boolean;
}

/** Writes a project that times the program. It stays in `dist/bench`, where `picogame profile` and `build` can take it. */
function writeProject(program: string, calls: number): string {
  const folder = join(PACKAGE_ROOT, 'dist/bench', `${program.replace('/', '-')}-${calls}`);
  const lines = [
    `import { work } from '../../../games/bench/${program}.ts';`,
    `import { timeWork } from '../../../games/bench/time-work.ts';`,
    `timeWork(work, ${calls});\n`,
  ];
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'main.ts'), lines.join('\n'));
  return folder;
}

/** The mean time of a call of a program such as `logic/fire`. A wrong result is an error. */
export async function workMs(
  program: string,
  { expected, calls = 40, compile }: WorkOptions,
): Promise<number> {
  const game = await boot(await buildProject(writeProject(program, calls), { compile }), { on: 'emu' });
  const { machine } = game;
  const edges = watchPins(machine)(WORK_PIN);
  // The tick can be longer than `step` would wait for an answer.
  machine.typeLine('picogame.step(1)');
  for (let call = 1; call <= calls; call++) runGameUntil(game, () => edges.length > call);
  const results = (): string | undefined => game.console.find((line) => line.startsWith('returned '));
  runGameUntil(game, () => results() !== undefined);
  if (results() !== `returned${` ${expected}`.repeat(calls)}`)
    throw new Error(`${program} should return ${expected}, but its calls ${results()}`);
  return (edges[calls] - edges[0]) / calls;
}
