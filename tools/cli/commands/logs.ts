import type { Command } from 'commander';
import { Connection, interruptGame } from '../../device/connection.ts';
import { followConsole } from '../../device/console.ts';
import { withPort } from '../../device/serial-port.ts';
import {
  addPortOptions,
  connectionOptions,
  consolePrinter,
  type PortOptions,
  printNotice,
} from './board-options.ts';
import { isOutputClosed } from './report.ts';

/** Adds `picogame logs`. */
export function registerLogs(program: Command): void {
  addPortOptions(program.command('logs'))
    .description("show a board's console, across resets, with errors at their TypeScript lines")
    .option('--reset', 'start the game again first, to see what it prints from its start')
    .action(async (options: PortOptions & { reset?: boolean }, command: Command) => {
      const printer = consolePrinter(command);
      await withPort(options.port, async (port) => {
        printNotice(`Listening to ${port.name}; Ctrl+C stops.`);
        if (options.reset) {
          const connection = new Connection(port, { ...connectionOptions(options), onLine: printer.onLine });
          await interruptGame(
            connection,
            async () => {},
            () => 'Switch it off and on',
          );
        }
        await followConsole(port, printer, isOutputClosed, options.reset);
      });
    });
}
