import { type Command, Option } from 'commander';
import { DEFAULT_BOARD } from '../../bundle/board/board-file.ts';
import type { EditOptions } from '../../editor/server/edit.ts';
import { openBrowser } from '../../play/open-browser.ts';
import { parsePort } from '../../play/port-option.ts';
import { report } from './report.ts';

/** Adds `picogame edit`. */
export function registerEdit(program: Command): void {
  program
    .command('edit')
    .description('edit a game in the browser; a new or empty folder starts one')
    .argument('[path]', 'a project folder or a JSON file', '.')
    .option('--port <number>', 'the port to listen on; 0 takes any that is free', parsePort)
    .option('--board <board>', 'a board name, or the path of a board file', DEFAULT_BOARD)
    .addOption(
      new Option('--serial <path>', "the board's serial port, if there are several").env('PICOGAME_PORT'),
    )
    .addOption(
      new Option('--drive <folder>', "where the boot loader's drive is mounted").env('PICOGAME_DRIVE'),
    )
    .action(async (path: string, options: EditOptions, command: Command) => {
      // Loaded on demand, so that other commands do not wait for the bundler and the watcher.
      const { startEdit } = await import('../../editor/server/edit.ts');
      const { url } = await startEdit(path, options);
      report(command, { text: url, data: { url } });
      console.error('The editor is open. Ctrl+C stops it, and unsaved work is kept.');
      openBrowser(url);
    });
}
