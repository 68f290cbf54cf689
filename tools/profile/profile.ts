import { boot, type KeyRun } from '../testing/index.ts';
import type { Build } from '../bundle/assemble.ts';
import { forBoard, uncompiledIn } from '../bytecode/program.ts';
import { requireFirmware } from '../uf2/firmware.ts';
import { memoryUse, type MemoryUse } from '../build/memory-use.ts';
import { sourceReader } from './places.ts';
import { dearestLines, type LineCost, PARTS, rateOf, record, type Times } from './record.ts';
import { bootMs } from './timing.ts';
import { hotUncompiled, type UncompiledTime } from './uncompiled.ts';

/** Time in a line of the game's code, with that of the runtime that it calls. */
export interface LineTime extends LineCost {
  text: string;
}

/** Time in one function's own lines, the dearest first. */
export interface FunctionTime {
  name: string;
  file: string;
  msPerTick: number;
  lines: LineTime[];
}

/** How a game runs on the emulator. */
export interface GameProfile {
  bootMs: number;
  /** The ticks a second that the game asks for, after the last tick. */
  rate: number;
  ticks: Times[];
  mean: Times;
  functions: FunctionTime[];
  /** The game's hot functions that the compiler left as bytecode, the dearest first. */
  uncompiled: (UncompiledTime & { name: string })[];
  /** After the last tick and a collection. */
  freeHeapBytes: number;
  freeArenaBytes: number;
  /** What scenes and bitmaps take then. */
  usedArenaBytes: number;
  /** The most RAM in use at any moment since the boot, with garbage that was yet to be collected. */
  peakBytes: number;
  totalBytes: number;
  use: MemoryUse;
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** Boots a build on the emulator and plays `keys`. */
export async function profileGame(build: Build, keys: KeyRun[], level?: string): Promise<GameProfile> {
  const game = await boot(build, { on: 'emu', level });
  const sampled = await record(game, keys);
  const ticks = sampled.map(({ times }) => times);
  const { freeArenaBytes, usedArenaBytes, heap } = await game.memory();
  const firmwareUf2 = requireFirmware();
  const uncompiled = hotUncompiled(build, await uncompiledIn(build, firmwareUf2), sampled);

  const read = sourceReader(build.project.folder);
  const functions = new Map<string, FunctionTime>();
  for (const line of dearestLines(sampled)) {
    const { name, text } = read(line);
    const key = `${line.file}:${name}`;
    if (!functions.has(key)) functions.set(key, { name, file: line.file, msPerTick: 0, lines: [] });
    const entry = functions.get(key)!;
    entry.lines.push({ ...line, text });
    entry.msPerTick += line.msPerTick;
  }
  const means = PARTS.map((part) => [part, sum(ticks.map((tick) => tick[part])) / ticks.length]);
  return {
    bootMs: await bootMs(build),
    rate: await rateOf(game),
    ticks,
    mean: Object.fromEntries(means),
    functions: [...functions.values()].sort((a, b) => b.msPerTick - a.msPerTick),
    uncompiled: uncompiled.map((one) => ({ name: read(one).name, ...one })),
    freeHeapBytes: heap!.freeBytes,
    freeArenaBytes,
    usedArenaBytes,
    peakBytes: heap!.peakBytes,
    totalBytes: heap!.totalBytes,
    use: memoryUse(build, await forBoard(build, firmwareUf2)),
  };
}
