import type { ExecutionContext } from 'ava';
import { tempFolder } from './setup.ts';

/** A level of one colour, wider than the screen by a width that is no multiple of anything. */
export const level = (name: string, background: number[]) => ({
  name,
  background,
  worldSize: [333, 240],
  layers: [],
});

/** Two levels: red, then green. */
export const PROBE_JSON = {
  format: 'picogame-project',
  version: 2,
  size: [320, 240],
  start: 'red',
  assets: {},
  levels: [level('red', [255, 0, 0]), level('green', [0, 255, 0])],
};

/** A white dot that starts at (0, 0) and that the pad moves. A logs, B throws, X logs a random number, Y hangs. */
const PROBE_MAIN = `import { buttons, Game, randomInt, Rectangle, run } from 'picogame-ts';
const dot = new Rectangle(new Game().load().scene, 1, 1, 0xffffff);
console.log('ready');
run((_dt, frame) => {
  dot.moveTo(dot.x + buttons.dx, dot.y + buttons.dy);
  if (buttons.pressed('a')) console.log('a at', frame, '<b>ž</b>');
  if (buttons.pressed('b')) throw Error('b is forbidden');
  if (buttons.pressed('x')) console.log(randomInt(0, 1000000));
  while (buttons.held('y')) dot.x = 0;
});
`;

/** A small game in a temporary folder, for tests of the tools that run games. */
export function probeProject(t: ExecutionContext): string {
  return tempFolder(t, { 'game.json': PROBE_JSON, 'main.ts': PROBE_MAIN });
}

/** Where the probe's dot is in a picture. */
export function dotIn({ width, pixels }: { width: number; pixels: Uint16Array }): number[] {
  const index = pixels.indexOf(0xffff);
  return [index % width, Math.floor(index / width)];
}
