import type { JSX } from 'preact';
import { report } from '../state/report.ts';

/** As `check` words sizes. */
export const kilobytes = (bytes: number): string =>
  bytes < 1024 ? `${bytes} B` : `${(bytes / 1024).toFixed(1)} kB`;

/** How much of the board the game takes. RAM is measured only where there are levels. */
export function Meters(): JSX.Element | null {
  const usage = report.value?.usage;
  if (!usage) return null;
  const meters: [label: string, about: string, used: number, limit: number][] = [
    ['Flash', 'Pictures, sounds and levels', usage.packBytes, usage.packLimitBytes],
    ['RAM', 'Maps and sprites, in the largest level', usage.peak.arenaBytes, usage.arenaLimitBytes],
  ];
  return (
    <div class="meters">
      {meters
        .filter(([, , used]) => used > 0)
        .map(([label, about, used, limit]) => (
          <label title={about}>
            <span>{label}</span>
            <meter
              aria-label={label}
              value={used}
              max={limit}
              low={0.8 * limit}
              high={0.95 * limit}
              optimum={0}
            />
            <small>
              {kilobytes(used)} of {kilobytes(limit)}
            </small>
          </label>
        ))}
    </div>
  );
}
