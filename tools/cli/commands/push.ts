import type { Command } from 'commander';
import { push, type Pushed } from '../../device/push.ts';
import { withPort } from '../../device/serial-port.ts';
import { DEFAULT_BOARD } from '../../bundle/board/board-file.ts';
import type { Build } from '../../bundle/assemble.ts';
import { buildCheckedProject } from '../../check/checked-build.ts';
import { compileOption } from './compile-option.ts';
import { report, reportFaults } from './report.ts';
import {
  addPortOptions,
  connectionOptions,
  consolePrinter,
  type PortOptions,
  printNotice,
} from './board-options.ts';
import { statusWarnings } from '../../device/game-status.ts';

interface Options extends PortOptions {
  board: string;
  compile: boolean;
  watch?: boolean;
}

/** Adds `picogame push`. */
export function registerPush(program: Command): void {
  addPortOptions(program.command('push'))
    .description('copy what has changed to a board that has been flashed, and restart the game')
    .argument('[path]', 'a project folder or a JSON file', '.')
    .option('--watch', "push again on every save, and show the board's console in between")
    .option('--board <board>', 'a board name, or the path of a board file', DEFAULT_BOARD)
    .addOption(compileOption())
    .action(async (path: string, options: Options, command: Command) => {
      const onPushed = ({ files, code, status }: Pushed, build: Build): void => {
        const changed = [...files, ...(code ? ['the code'] : [])].join(', ');
        const text = changed ? `Pushed ${changed}` : 'Nothing has changed';
        const warnings = [
          ...build.warnings,
          ...statusWarnings(status, changed ? `pushed ${changed}` : 'nothing has changed'),
        ];
        report(command, { text, data: { files, code, state: status.state }, warnings });
      };
      const { board, compile } = options;
      if (!options.watch) {
        const build = await buildCheckedProject(path, { board, compile });
        return onPushed(
          await withPort(options.port, (port) => push(port, build, connectionOptions(options))),
          build,
        );
      }
      const { pushOnSave } = await import('../../play/push-on-save.ts');
      await withPort(options.port, (port) => {
        printNotice('Saving a file pushes it; Ctrl+C stops.');
        return pushOnSave(port, path, {
          ...connectionOptions(options),
          ...consolePrinter(command),
          board,
          compile,
          onPushed,
          onFault: ({ problems, warnings }) => reportFaults(problems, Boolean(program.opts().json), warnings),
        });
      });
    });
}
