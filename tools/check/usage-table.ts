import type { Share, Usage } from './memory-check.ts';

/** Of each kind. `--json` has them all. */
const MAX_ROWS = 16;
const COLUMN_WIDTH = 12;
const COLUMNS = ['flashBytes', 'arenaBytes'] as const;

const size = (bytes: number) =>
  bytes === 0 ? '-' : bytes < 1024 ? `${bytes} B` : `${(bytes / 1024).toFixed(1)} kB`;
const weight = (share: Share) => share.flashBytes + share.arenaBytes;

function rowsOf(kind: string, shares: Share[]): string[][] {
  const shown =
    shares.length > MAX_ROWS ? shares.toSorted((a, b) => weight(b) - weight(a)).slice(0, MAX_ROWS) : shares;
  const rows = shown.map((share) => [
    `${kind} ${share.name}`,
    ...COLUMNS.map((column) => size(share[column])),
  ]);
  return shown === shares ? rows : [...rows, [`and ${shares.length - MAX_ROWS} smaller ${kind}s`]];
}

/** The use of flash and RAM by asset, sound and level, with the totals above the board's limits. */
export function formatUsage(usage: Usage): string {
  const { assets, sounds, levels, peak } = usage;
  const rows = [
    ['', 'flash', 'RAM'],
    ...rowsOf('asset', assets),
    ...rowsOf('sound', sounds),
    ...(usage.storyBytes ? [['Rea story and pictures', size(usage.storyBytes), '-']] : []),
    ...rowsOf('level', levels),
    ['in all, at the most', size(usage.packBytes), size(peak.arenaBytes)],
    ['the board has', size(usage.packLimitBytes), size(usage.arenaLimitBytes)],
  ];
  const nameWidth = Math.max(...rows.map(([name]) => name.length));
  const line = ([name, ...cells]: string[]) =>
    name.padEnd(nameWidth) + cells.map((cell) => cell.padStart(COLUMN_WIDTH)).join('');
  return rows.map((row) => line(row).trimEnd()).join('\n');
}
