import { type Command, Option } from 'commander';
import type { BuildNews } from '../../../host-sim/page/messages.ts';
import { DEFAULT_BOARD } from '../../bundle/board/board-file.ts';
import { openBrowser } from '../../play/open-browser.ts';
import { parsePort } from '../../play/port-option.ts';
import type { PageBackEnd } from '../../play/page-files.ts';
import { BACK_ENDS } from '../../testing/back-ends.ts';
import { compileOption } from './compile-option.ts';
import { report } from './report.ts';

interface Options {
  port?: number;
  on: PageBackEnd;
  board: string;
  compile: boolean;
}

/** Adds `picogame play`. */
export function registerPlay(program: Command): void {
  program
    .command('play')
    .description('play a game in the browser, and reload it on every save')
    .argument('[path]', 'a project folder or a JSON file', '.')
    .option('--port <number>', 'the port to listen on; 0 takes any that is free', parsePort)
    .addOption(
      new Option('--on <back end>', 'emu plays the real image on the emulator, with the time of each tick')
        .choices(BACK_ENDS)
        .default('sim'),
    )
    .option('--board <board>', 'a board name, or the path of a board file', DEFAULT_BOARD)
    .addOption(compileOption())
    .action(async (path: string, { port, on, board, compile }: Options, command: Command) => {
      // Loaded on demand, so that other commands do not wait for the bundler and the watcher.
      const { startPlay } = await import('../../play/play.ts');
      const { url } = await startPlay(path, { port, on, board, compile, onNews: printNews });
      report(command, { text: url, data: { url } });
      openBrowser(url);
    });
}

/** On standard error, so that standard output holds the URL alone. */
function printNews({ game, faults, warnings }: BuildNews): void {
  if (faults.length) return console.error(faults.join('\n'));
  for (const warning of warnings) console.error(`warning: ${warning}`);
  console.error(`Built ${game?.name}. Saving a file reloads it; Ctrl+C stops.`);
}
