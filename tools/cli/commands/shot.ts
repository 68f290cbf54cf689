import { dirname } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { BACK_ENDS, type BackEnd } from '../../testing/back-ends.ts';
import { boot } from '../../testing/boot.ts';
import { GifRecorder } from '../../import/art/gif.ts';
import { encodePng } from '../../import/art/png.ts';
import { DEFAULT_BOARD } from '../../bundle/board/board-file.ts';
import { startWarnings } from '../../check/start-check.ts';
import type { Problem } from '../../base/fault.ts';
import { isSealed, sealed } from '../../import/art/seal.ts';
import { type Project, readProject } from '../../project/read/project.ts';
import { isSameFile, writeOutputs } from './outputs.ts';
import { compileOption } from './compile-option.ts';
import { report } from './report.ts';
import { KEYS_HELP, parseFrames, scriptOf } from './playing.ts';
import { asFault } from '../../device/driver/game-fault.ts';

interface Options {
  output: string;
  level?: string;
  flag?: string[];
  frames?: number;
  keys?: string;
  world?: boolean;
  rate: number;
  on: BackEnd;
  board: string;
  compile: boolean;
}

const DEFAULT_RATE = 30;
const MAX_RATE = 1000;
const DEFAULT_GIF_SECONDS = 5;

/** Adds `picogame shot`. */
export function registerShot(program: Command): void {
  program
    .command('shot')
    .description('save a picture of the panel or of the whole level, or record an animated GIF')
    .argument('[path]', 'a project folder or a JSON file', '.')
    .requiredOption('-o, --output <file>', 'OUT.png for the last frame, OUT.gif for every frame')
    .option('--level <name>', 'start in this level')
    .option('--flag <name>', 'set a story flag first; may be repeated', collect)
    .option('--frames <count>', 'run the game for this many ticks', parseFrames)
    .option('--keys <script>', KEYS_HELP)
    .option('--world', 'draw the whole level instead of the panel')
    .option('--rate <ticks>', "the game's ticks in a second, for a GIF's speed", parseRate, DEFAULT_RATE)
    .addOption(new Option('--on <back end>', 'where to run it').choices(BACK_ENDS).default('sim'))
    .option('--board <board>', 'a board name, or the path of a board file', DEFAULT_BOARD)
    .addOption(compileOption())
    .action(async (path: string, options: Options, command: Command) => {
      const { output } = options;
      const isGif = /\.gif$/i.test(output);
      if (!isGif && !/\.png$/i.test(output)) command.error(`error: '${output}' must end in .png or .gif`);
      if (isGif && options.world) command.error('error: a GIF shows only the panel; use --world with a .png');
      const { game, picture, bytes } = await (isGif ? record : takeShot)(path, options).catch(asFault);
      const { project, warnings } = game.build;
      const unknown = await startWarnings(path, project, options.level, options.flag);
      writeOutputs([{ path: output, content: sealed(bytes), isOwn: isSealed }], [project]);
      const { width, height } = picture;
      report(command, {
        text: [...game.console, `Wrote ${output} (${width}x${height}, frame ${game.frame})`].join('\n'),
        data: { output, width, height, frame: game.frame, console: game.console },
        warnings: [...warnings, ...unknown, ...packingWarnings(output, project)],
      });
    });
}

/** With no `game.json` to list its art, a game with code takes every PNG beside it. */
function packingWarnings(output: string, { folder, jsonPath, mainPath }: Project): Problem[] {
  if (jsonPath || !mainPath || !/\.png$/i.test(output) || !isSameFile(dirname(output), folder)) return [];
  return [
    { file: output, message: 'every PNG beside main.ts goes onto the board; move it to another folder' },
  ];
}

async function takeShot(path: string, { level, flag, frames, keys, world, on, board, compile }: Options) {
  const script = scriptOf(keys, frames);
  // A game's own code may open on a title screen; the stock player shows the level as loaded.
  const stock = frames === undefined && keys === undefined && readProject(path).jsonPath !== undefined;
  const game = await boot(path, { on, board, compile, stock, level, flags: flag });
  await game.play(script);
  const picture = await (world ? game.world() : game.screen());
  return { game, picture, bytes: encodePng(picture) };
}

async function record(path: string, { level, flag, frames, keys, rate, on, board, compile }: Options) {
  const script = scriptOf(keys, frames ?? (keys === undefined ? DEFAULT_GIF_SECONDS * rate : undefined));
  const game = await boot(path, { on, board, compile, level, flags: flag });
  const gif = new GifRecorder(rate);
  await game.play(script, async () => gif.add(await game.screen()));
  const picture = await game.screen();
  if (game.frame === 0) gif.add(picture);
  return { game, picture, bytes: gif.finish() };
}

function parseRate(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MAX_RATE) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MAX_RATE}.`);
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
