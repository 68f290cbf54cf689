import { formatMemoryUse, kilobytes } from '../build/memory-use.ts';
import type { GameProfile } from './profile.ts';
import { type Part, PARTS, totalMs } from './record.ts';

/** What each part of a tick is called. */
export const PART_NAMES: Record<Part, string> = {
  game: 'your code',
  runtime: 'the runtime',
  collector: 'garbage collection',
  kernel: 'the kernel',
  wire: 'waiting for the wire',
};

const BAR_COLUMNS = 40;
const FUNCTIONS_SHOWN = 8;
const LINES_SHOWN = 3;
const TEXT_COLUMNS = 60;

const ms = (value: number): string => `${value.toFixed(2).padStart(8)} ms`;

/** A profile, for a terminal. */
export function formatProfile(profile: GameProfile): string {
  const { ticks, rate, mean, functions, uncompiled } = profile;
  const totals = ticks.map(totalMs);
  const worstMs = totals.reduce((a, b) => Math.max(a, b));
  const late = totals.filter((total) => total > 1000 / rate).length;
  const bar = (value: number) => '█'.repeat(Math.round((BAR_COLUMNS * value) / totalMs(mean)));
  const functionRows = functions
    .slice(0, FUNCTIONS_SHOWN)
    .flatMap(({ name, msPerTick, lines }) => [
      `${ms(msPerTick)}  ${name}`,
      ...lines
        .slice(0, LINES_SHOWN)
        .map(
          (line) => `${ms(line.msPerTick)}    ${line.file}:${line.line}  ${line.text.slice(0, TEXT_COLUMNS)}`,
        ),
    ]);
  const uncompiledRows = uncompiled
    .slice(0, FUNCTIONS_SHOWN)
    .map(({ name, file, line, msPerTick, why }) => `${ms(msPerTick)}  ${name} at ${file}:${line}: ${why}`);
  return [
    `A tick, uncapped, as the mean of ${ticks.length} on the emulator:`,
    ...PARTS.map((part) => `${ms(mean[part])}  ${PART_NAMES[part].padEnd(22)}${bar(mean[part])}`.trimEnd()),
    `${ms(totalMs(mean))}  in all`,
    `${ms(worstMs)}  the slowest, tick ${totals.indexOf(worstMs) + 1}; ${late} took longer than 1/${rate} s`,
    ...(functionRows.length ? ['', 'Your functions, with the runtime that they call:', ...functionRows] : []),
    ...(uncompiledRows.length
      ? ['', 'Functions that stayed bytecode, which is slower, and why:', ...uncompiledRows]
      : []),
    '',
    `Boot:  ${profile.bootMs.toFixed(0)} ms to the first frame`,
    `RAM:   ${kilobytes(profile.peakBytes)} of ${kilobytes(profile.totalBytes)} at the peak`,
    `Free:  ${kilobytes(profile.freeHeapBytes)} after the last tick, when scenes and bitmaps take ${kilobytes(profile.usedArenaBytes)}`,
    formatMemoryUse(profile.use),
  ]
    .join('\n')
    .replace(/[^\P{Cc}\n]/gu, ' ');
}
