import type { Machine } from '../../host-sim/hardware/machine.ts';
import { boot, type RunningGame } from '../../tools/testing/index.ts';
import type { Build } from '../../tools/bundle/assemble.ts';
import { makePack } from '../../tools/uf2/pack.ts';
import { buildGame, type Figure, mean } from './measure.ts';
import { flashedBoard, waitFor, watchPins } from '../../tools/profile/timing.ts';

const LOAD_PIN = 0;
const SCAN_PIN = 1;
const ALL = 100;
const FEW = 10;
const SOME = 50;

/** The project with only its first levels, their text unchanged. */
function firstLevels(build: Build, count: number): Build {
  const text = new TextDecoder().decode(build.project.files.get('game.json'));
  const levelEnds = [...text.matchAll(/^ {2}}/gm)].map((match) => match.index + match[0].length);
  const shortened = new TextEncoder().encode(`${text.slice(0, levelEnds[count - 1])}\n ]\n}\n`);
  const pack = makePack(new Map(build.project.files).set('game.json', shortened));
  return { ...build, pack: pack.bytes, packHash: pack.hash };
}

/** Resets a board and lets it play by itself: how long its scan took, and each of its first loads. */
function time(machine: Machine, loads: number): { scanMs: number; loadMs: number[] } {
  machine.reset();
  const edges = watchPins(machine);
  waitFor(machine, () => edges(LOAD_PIN).length >= loads * 2);
  const pulse = (pin: number, index: number): number => edges(pin)[index * 2 + 1] - edges(pin)[index * 2];
  return { scanMs: pulse(SCAN_PIN, 0), loadMs: Array.from({ length: loads }, (_, i) => pulse(LOAD_PIN, i)) };
}

async function freeBytes(game: RunningGame): Promise<number> {
  return (await game.memory()).freeArenaBytes;
}

function levelTime(source: string, machine: Machine, budget: number): { scanMs: number; figures: Figure[] } {
  const { scanMs, loadMs } = time(machine, ALL);
  const share = scanMs / ALL;
  const name = `levels, ${source}`;
  const figures = [
    {
      name: `${name}: scan + load`,
      value: share + mean(loadMs),
      unit: 'ms',
      budget,
      upstream: '40 to 60 ms',
    },
    { name: `${name}: the scan's part`, value: share, unit: 'ms' },
    { name: `${name}: the slowest of ${ALL}`, value: share + Math.max(...loadMs), unit: 'ms', budget: 60 },
  ];
  return { scanMs, figures };
}

/** What a level costs in time and memory when `game.json` is in the pack. */
export async function levelsInPack(): Promise<Figure[]> {
  const build = await buildGame('bench/levels');
  const game = await boot(build, { on: 'emu' });
  const few = await boot(firstLevels(build, FEW), { on: 'emu' });
  const some = await boot(firstLevels(build, SOME), { on: 'emu' });

  const listedBytes = ((await freeBytes(few)) - (await freeBytes(game))) / (ALL - FEW);
  // JerryScript keeps a little of each new REPL line and built-in, so all are used once before a reading.
  const afterLoads = async (keys: string): Promise<number> => {
    await game.play(keys);
    return freeBytes(game);
  };
  await afterLoads(`a*2 -*${ALL * 2} -*2`);
  const loadedBytes = (await afterLoads('a*2')) - (await afterLoads('-*2'));
  const growthBytes = (await afterLoads(`-*${ALL * 2}`)) - (await afterLoads(`-*${ALL * 2}`));

  const { scanMs, figures } = levelTime('pack', game.machine, 10);
  const someMs = time(some.machine, 1).scanMs;
  const earlyMs = (someMs - time(few.machine, 1).scanMs) / (SOME - FEW);
  const lateMs = (scanMs - someMs) / (ALL - SOME);
  return [
    ...figures,
    { name: 'levels: RAM while loaded', value: loadedBytes, unit: 'B', budget: 4500, upstream: '4.5 kB' },
    { name: 'levels: RAM otherwise', value: listedBytes, unit: 'B', budget: 100, upstream: '4.5 kB' },
    {
      name: `levels: RAM lost in ${ALL} loads`,
      value: growthBytes,
      unit: 'B',
      budget: 0,
      upstream: 'runs out unless lazy',
    },
    { name: 'levels: scan of a late level / an early one', value: lateMs / earlyMs, unit: 'x', budget: 1.1 },
  ];
}

/** What a level costs in time when `game.json` is a loose file. */
export async function levelsOnLittlefs(): Promise<Figure[]> {
  const build = await buildGame('bench/levels');
  const files = { 'game.json': build.project.files.get('game.json') ?? null };
  // The pack holds a single level, so the hundred can only come from littlefs.
  const game = await boot(firstLevels(build, 1), { on: 'emu', files });
  return levelTime('littlefs', game.machine, 20).figures;
}

/** What a level costs in time when the game is shipped. */
export async function levelsShipped(): Promise<Figure[]> {
  const machine = await flashedBoard(await buildGame('bench/levels', { ship: true }));
  const { figures } = levelTime('shipped', machine, 5);
  const edges = watchPins(machine)(SCAN_PIN);
  machine.setButton('b', true);
  waitFor(machine, () => edges.length >= FEW * 2);
  const usesMs = Array.from({ length: FEW }, (_, i) => edges[i * 2 + 1] - edges[i * 2]);
  const [whole, ...rest] = figures;
  return [
    { ...whole, name: 'levels, shipped: scan + load + handles', value: whole.value + mean(usesMs) },
    ...rest,
  ];
}
