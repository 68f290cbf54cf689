import { type Part, PARTS, type Times, totalMs } from './record.ts';
import { PART_NAMES } from './table.ts';

const COLORS: Record<Part, string> = {
  game: '#e69f00',
  runtime: '#0072b2',
  collector: '#cc79a7',
  kernel: '#009e73',
  wire: '#d0d4d9',
};

const [WIDTH, HEIGHT] = [900, 340];
const PLOT = { left: 56, top: 44, width: 824, height: 260 };
/** A level's load would otherwise flatten every other tick. A longer one has its time written above it. */
const MAX_MS = 100;
const GRID_MS = 10;

const TITLE = '<title>Where each tick went, on the emulator</title>';

/** Whether a file is from `chartOf`. */
export const isChart = (file: Buffer): boolean => file.includes(TITLE);

/** An SVG of each tick as a stack of its parts, with a line at the frame of a game of `rate` ticks a second. */
export function chartOf(ticks: Times[], rate: number): string {
  const frameMs = 1000 / rate;
  const worstMs = ticks.reduce((worst, tick) => Math.max(worst, totalMs(tick)), frameMs);
  const gridMs = GRID_MS * Math.ceil(frameMs / MAX_MS);
  const topMs = Math.ceil(Math.min(worstMs, Math.max(MAX_MS, frameMs)) / gridMs) * gridMs;
  const x = (tick: number) => (PLOT.left + (PLOT.width * tick) / ticks.length).toFixed(2);
  const y = (ms: number) => (PLOT.top + PLOT.height * (1 - Math.min(ms, topMs) / topMs)).toFixed(1);
  const text = (left: string | number, top: string | number, words: string, anchor = 'start') =>
    `<text x="${left}" y="${top}" dy="4" text-anchor="${anchor}">${words}</text>`;
  const rule = (ms: number, style: string) => `<path d="M${x(0)} ${y(ms)}H${x(ticks.length)}" ${style}/>`;

  const grid = Array.from({ length: topMs / gridMs + 1 }, (_, index) => index * gridMs).map(
    (ms) => rule(ms, 'stroke="#eee"') + text(PLOT.left - 6, y(ms), `${ms} ms`, 'end'),
  );
  // Each layer reaches down to zero, so the highest is drawn first.
  const layers = PARTS.map((part, index) => {
    const height = (tick: Times) => PARTS.slice(0, index + 1).reduce((ms, below) => ms + tick[below], 0);
    const steps = ticks.map((tick, at) => `V${y(height(tick))}H${x(at + 1)}`).join('');
    return `<path d="M${x(0)} ${y(0)}${steps}V${y(0)}Z" fill="${COLORS[part]}"/>`;
  }).reverse();
  const overshoots = ticks.flatMap((tick, at) =>
    totalMs(tick) > topMs
      ? [text(x(at + 0.5), PLOT.top - 7, String(Math.round(totalMs(tick))), 'middle')]
      : [],
  );
  const legend = PARTS.map((part, index) => {
    const left = PLOT.left + index * 165;
    return `<rect x="${left}" y="12" width="12" height="12" fill="${COLORS[part]}"/>${text(left + 17, 18, PART_NAMES[part])}`;
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="sans-serif" font-size="12">`,
    TITLE,
    `<rect width="${WIDTH}" height="${HEIGHT}" fill="#fff"/>`,
    ...grid,
    ...layers,
    ...overshoots,
    ...legend,
    rule(frameMs, 'stroke="#d55e00" stroke-dasharray="4 3"'),
    text(x(ticks.length), Number(y(frameMs)) - 9, `${rate} ticks a second`, 'end'),
    text(x(0), HEIGHT - 22, 'tick 1'),
    text(x(ticks.length), HEIGHT - 22, `tick ${ticks.length}`, 'end'),
    '</svg>\n',
  ].join('\n');
}
