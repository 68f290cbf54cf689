// How long the command line takes on this machine. These figures are real time, so each is the least of a few runs.
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { appendFileSync, cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../tools/base/files.ts';
import type { GameJson, Level } from '../../tools/project/format/game-json.ts';
import type { Figure } from './measure.ts';

const RUNS = 5;
const LEVEL_COUNTS = [10, 100, 1000];

/** The command line's program. */
export const PICOGAME = join(PACKAGE_ROOT, 'tools/picogame.js');

/** The real time that Node takes with some arguments. */
export function runMs(args: string[], cwd?: string): number {
  const startMs = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8', cwd });
  if (status !== 0) throw new Error(`node ${args.join(' ')} failed:\n${stderr}`);
  return performance.now() - startMs;
}

/** The first run fills the caches, as a maker's first does. */
function leastMs(...args: string[]): number {
  runMs(args);
  return Math.min(...Array.from({ length: RUNS }, () => runMs(args)));
}

/** Levels that each lead to the next, small enough that 1,000 fit the board's flash. */
function gameOf(count: number): GameJson {
  const level = (index: number): Level => ({
    name: `l${index}`,
    layers: [
      {
        kind: 'tilemap',
        asset: 't',
        rows: ['#'.repeat(16), ...Array(4).fill(`#${'.'.repeat(14)}#`), '#'.repeat(16)],
      },
      { kind: 'sprite', asset: 't', name: 'player', pos: [16, 16], frame: 1 },
    ],
    zones: [{ x: 200, y: 16, w: 16, h: 64, data: { goto: [`l${(index + 1) % count}`, 'in'] } }],
    points: [{ name: 'in', x: 16, y: 16 }],
  });
  return {
    format: 'picogame-project',
    version: 2,
    assets: { t: { type: 'tileset_color', tile: [16, 16], colors: { 1: [90, 90, 90] }, legend: { '#': 1 } } },
    levels: Array.from({ length: count }, (_, index) => level(index)),
  };
}

function growth(command: string, timesMs: number[]): Figure[] {
  return LEVEL_COUNTS.flatMap((count, index) => {
    const time = { name: `tools: ${command}, ${count} levels`, value: timesMs[index], unit: 'ms' };
    if (index === 0) return [time];
    const fewer = LEVEL_COUNTS[index - 1];
    const name = `tools: ${command}, ${count} levels / ${fewer}`;
    return [time, { name, value: timesMs[index] / timesMs[index - 1], unit: 'x', budget: count / fewer }];
  });
}

/** `check` and `build` as a game grows, and `check` of Quest. Node's own start-up is taken off each. */
export async function toolTimes(): Promise<Figure[]> {
  const nodeMs = leastMs('-e', '0');
  const picogameMs = (...args: string[]) => leastMs(PICOGAME, ...args) - nodeMs;
  const folder = mkdtempSync(join(tmpdir(), 'picogame-bench-'));
  const checkMs: number[] = [];
  const buildMs: number[] = [];
  try {
    for (const count of LEVEL_COUNTS) {
      writeFileSync(join(folder, 'game.json'), JSON.stringify(gameOf(count)));
      checkMs.push(picogameMs('check', folder));
      buildMs.push(picogameMs('build', folder, '-o', join(folder, 'game.js')));
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  const questMs = picogameMs('check', join(PACKAGE_ROOT, 'games/quest'));
  return [
    { name: "tools: node's own start-up (this machine)", value: nodeMs, unit: 'ms' },
    { name: 'tools: check, games/quest', value: questMs, unit: 'ms', budget: 500 },
    ...growth('check', checkMs),
    ...growth('build', buildMs),
  ];
}

/** Quest's UF2 after an edit to one line of its code, without the trial: the least of a few edits. */
export async function buildTime(): Promise<Figure[]> {
  const folder = mkdtempSync(join(tmpdir(), 'picogame-bench-'));
  const editedMs = (): number => {
    // No earlier run can have left this code in the cache.
    appendFileSync(join(folder, 'main.ts'), `console.log('${randomUUID()}');\n`);
    return runMs([PICOGAME, 'build', folder, '-o', join(folder, 'game.uf2'), '--no-trial']);
  };
  try {
    cpSync(join(PACKAGE_ROOT, 'games/quest'), folder, { recursive: true });
    editedMs();
    const value = Math.min(editedMs(), editedMs(), editedMs());
    return [{ name: "build: quest's UF2 after an edit (this machine)", value, unit: 'ms', budget: 8000 }];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
