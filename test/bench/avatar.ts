import { boot, type KeyRun, type RunningGame } from '../../tools/testing/index.ts';
import type { Build } from '../../tools/bundle/assemble.ts';
import { buildGame, type Figure, holdPad, mean } from './measure.ts';
import { waitFor, watchPins } from '../../tools/profile/timing.ts';

const SCRIPT_PIN = 0;
const FRAME_PIN = 1;
const ENEMIES = 20;
const MINUTE_TICKS = 1800;
const TO_TWENTY_ENEMIES = `-*2 a - ${'right - '.repeat(15)} a`;
const PLAY_AGAIN = '-*45 a';

/** By URL, since its types would bring the board's code, and with it Kaluma's globals, into the tools' type check. */
const PLAYER_URL = new URL('../games/avatar-player.ts', import.meta.url).href;

interface Player {
  playBattle(seed: number, enemies: number): { keys: KeyRun[]; outcome: string; nextSeed: number };
}

/** When a tick began, how long its JavaScript took, and how long until its frame was on the wire. */
interface TickTimes {
  startMs: number;
  scriptMs: number;
  frameMs: number;
}

/** Avatar's files, with the code that shows each tick on a pin. */
async function timedBuild(): Promise<Build> {
  const { pack, packHash } = await buildGame('avatar');
  const timed = await buildGame('bench/avatar');
  return { ...timed, pack, packHash };
}

/** Plays at the game's own pace, through the buttons' pins. */
async function playInRealTime(game: RunningGame, keys: KeyRun[]): Promise<TickTimes[]> {
  const { machine } = game;
  // The pins of the last stepped tick come to rest first.
  machine.runUntil(() => false, 5);
  const pins = watchPins(machine);
  const [script, frame] = [pins(SCRIPT_PIN), pins(FRAME_PIN)];
  holdPad(machine, keys[0].pad);
  machine.typeLine('picogame.pad=0,picogame.step(-1)');
  const times = keys.map((_, tick): TickTimes => {
    waitFor(machine, () => script.length >= 2 * tick + 2);
    holdPad(machine, keys[tick + 1]?.pad ?? 0);
    waitFor(machine, () => frame.length >= 2 * tick + 2);
    const startMs = script[2 * tick];
    if (frame[2 * tick + 1] > script[2 * tick + 2])
      throw new Error(`frame ${tick} was timed into the next tick`);
    return { startMs, scriptMs: script[2 * tick + 1] - startMs, frameMs: frame[2 * tick + 1] - startMs };
  });
  game.frame = await game.evaluate<number>('picogame.step(0),picogame.frame');
  return times;
}

/** The scripted player takes on 20 enemies, again and again, until it has fought for a minute. */
export async function avatar(): Promise<Figure[]> {
  const { playBattle }: Player = await import(PLAYER_URL);
  const game = await boot(await timedBuild(), { on: 'emu' });
  const freeHeap = async (): Promise<number> => (await game.memory()).heap?.freeBytes ?? NaN;
  const tickMs: number[] = [];
  const frameMs: number[] = [];
  const gapMs: number[] = [];
  const freeAtStarts: number[] = [];
  const freeAtEnds: number[] = [];

  await game.play(TO_TWENTY_ENEMIES);
  for (let seed = 1; tickMs.length < MINUTE_TICKS || freeAtStarts.length < 3;) {
    const { keys, outcome, nextSeed } = playBattle(seed, ENEMIES);
    seed = nextSeed;
    freeAtStarts.push(await freeHeap());
    const ticks = await playInRealTime(game, keys);
    if (game.console.at(-1) !== `${outcome} after ${keys.length} ticks`) {
      throw new Error(`the fight did not go as scripted: ${game.console.at(-1)}`);
    }
    tickMs.push(...ticks.map(({ scriptMs }) => scriptMs));
    frameMs.push(...ticks.map((tick) => tick.frameMs));
    gapMs.push(...ticks.slice(1).map(({ startMs }, tick) => startMs - ticks[tick].startMs));
    freeAtEnds.push(await freeHeap());
    await game.play(PLAY_AGAIN);
  }

  const sorted = [...tickMs].sort((a, b) => a - b);
  // By the second fight, every screen has been visited.
  const lostBytes = freeAtStarts[1] - (await freeHeap());
  const leastFree = Math.min(...freeAtStarts, ...freeAtEnds) / 1000;
  return [
    { name: 'avatar: from tick to tick, with 20 enemies', value: mean(gapMs), unit: 'ms', budget: 33.4 },
    { name: 'avatar: the same, the longest', value: Math.max(...gapMs), unit: 'ms' },
    {
      name: 'avatar: the worst frame, from tick to wire',
      value: Math.max(...frameMs),
      unit: 'ms',
      budget: 33.3,
    },
    { name: 'avatar: logic a tick', value: mean(tickMs), unit: 'ms' },
    {
      name: 'avatar: the same, 99th percentile',
      value: sorted[Math.floor(sorted.length * 0.99)],
      unit: 'ms',
    },
    { name: 'avatar: the same, the worst tick', value: Math.max(...tickMs), unit: 'ms', budget: 4 },
    { name: 'avatar: the least free heap', value: leastFree, unit: 'kB', budget: 20, atLeast: true },
    { name: 'avatar: heap lost in a minute of play', value: lostBytes, unit: 'B', budget: 512 },
  ];
}
