// How long each command takes on this machine, on a usual input and on one ten times the size.
import { rmSync } from 'node:fs';
import type { Figure, Suite } from './measure.ts';
import { type Files, folderWith, sampleCode, sampleGame, sampleMap, sampleStory } from './sample-projects.ts';
import { PICOGAME, runMs } from './tools.ts';

const RUNS = 3;
const LARGE = 10;

/** Each command's input, and its arguments in that input's folder. */
const COMMANDS: Record<string, [input: (scale: number) => Files, args: string]> = {
  check: [sampleGame, 'check'],
  fmt: [sampleGame, 'fmt'],
  migrate: [(scale) => sampleGame(scale, 1), 'migrate game.json'],
  art: [sampleGame, 'art'],
  tiled: [sampleMap, 'tiled map.tmj -o imported'],
  shot: [sampleGame, 'shot --frames 30 -o out.png'],
  'shot-gif': [
    (scale) => ({ ...sampleGame(1), 'walk.keys': `right*${30 * scale}` }),
    'shot --keys walk.keys -o out.gif',
  ],
  profile: [sampleGame, 'profile --frames 30'],
  'build-web': [sampleGame, 'build --web -o out'],
  'build-uf2': [sampleGame, 'build -o out.uf2'],
  'build-ship': [sampleGame, 'build --ship --no-trial -o out.uf2'],
  'build-code': [sampleCode, 'build --no-trial -o out.uf2'],
  'story-check': [sampleStory, 'story check story.rea'],
  'story-run': [sampleStory, `story run story.rea --choose ${Array(30 * LARGE).fill(1)}`],
  'story-cover': [sampleStory, 'story cover story.rea --readings 50'],
};

function commandMs(files: Files, args: string): number {
  const folder = folderWith(files);
  try {
    return runMs([PICOGAME, ...args.split(' ')], folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const leastOf = (timeMs: () => number): number => Math.min(...Array.from({ length: RUNS }, timeMs));

function* figuresOf(command: string): Iterable<Figure> {
  const name = `commands: ${command}`;
  if (command === 'new') return yield { name, value: leastOf(() => commandMs({}, 'new game')), unit: 'ms' };
  const [input, args] = COMMANDS[command];
  const [usualMs, largeMs] = [1, LARGE].map((scale) => leastOf(() => commandMs(input(scale), args)));
  yield { name, value: usualMs, unit: 'ms' };
  yield { name: `${name}, ten times the size`, value: largeMs, unit: 'ms' };
  yield { name: `${name}, large / usual`, value: largeMs / usualMs, unit: 'x', budget: LARGE };
}

/** Real time, with Node's start-up: the least of a few runs, each on an input that the cache has not seen. */
export const commands: Suite = {
  parts: ['new', ...Object.keys(COMMANDS)],
  async *measure(parts) {
    for (const part of parts) yield* figuresOf(part);
  },
};
