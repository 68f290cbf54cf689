import type { Command } from 'commander';
import type { Agent } from '../../device/agent.ts';
import {
  boardName,
  listFiles,
  loadBackup,
  readFiles,
  removeFiles,
  saveBackup,
  writeFiles,
} from '../../device/board-files.ts';
import { Connection, interruptGame } from '../../device/connection.ts';
import { withPort } from '../../device/serial-port.ts';
import { report } from './report.ts';
import { harmlessLine } from '../../base/terminal-text.ts';
import { addPortOptions, connectionOptions, type PortOptions } from './board-options.ts';

const NAMES = 'files or folders, as list shows them';

async function onBoard<Result>(
  options: PortOptions,
  work: (agent: Agent) => Promise<Result>,
): Promise<Result> {
  const aftermath = (): string => 'No file is left half written';
  const { result } = await withPort(options.port, (port) =>
    interruptGame(new Connection(port, connectionOptions(options)), work, aftermath),
  );
  return result;
}

function reportNames(command: Command, verb: string, names: Iterable<string>): void {
  const files = [...names];
  report(command, {
    text: files.map((name) => `${verb} ${harmlessLine(name)}`).join('\n') || 'No files',
    data: { files },
  });
}

/** Adds `picogame files` and its four verbs. */
export function registerFiles(program: Command): void {
  const files = program
    .command('files')
    .description("list, back up, restore and remove the saves and other files on a board's disk");

  addPortOptions(files.command('list'))
    .description('list files with their sizes')
    .argument('[names...]', 'files or folders; all by default')
    .action(async (typed: string[], options: PortOptions, command: Command) => {
      const names = typed.length > 0 ? typed.map(boardName) : [''];
      const found = await onBoard(options, (agent) => listFiles(agent, names));
      const lines = found.map(
        ({ name, sizeBytes }) => `${String(sizeBytes).padStart(7)}  ${harmlessLine(name)}`,
      );
      report(command, { text: lines.join('\n') || 'No files', data: { files: found } });
    });

  addPortOptions(files.command('pull'))
    .description('copy files from the board into a folder, under the same names')
    .argument('<names...>', NAMES)
    .option('-o, --output <folder>', 'where to put them', '.')
    .option('--force', 'replace files there that differ')
    .action(
      async (
        typed: string[],
        options: PortOptions & { output: string; force?: boolean },
        command: Command,
      ) => {
        const names = typed.map(boardName);
        const contents = await onBoard(options, (agent) => readFiles(agent, names));
        saveBackup(options.output, contents, Boolean(options.force));
        reportNames(command, 'Pulled', contents.keys());
      },
    );

  addPortOptions(files.command('restore'))
    .description('copy pulled files back to the board')
    .argument('<names...>', NAMES)
    .option('--from <folder>', 'the folder that they were pulled into', '.')
    .action(async (typed: string[], options: PortOptions & { from: string }, command: Command) => {
      const contents = loadBackup(options.from, typed.map(boardName));
      await onBoard(options, (agent) => writeFiles(agent, contents));
      reportNames(command, 'Restored', contents.keys());
    });

  addPortOptions(files.command('remove'))
    .description('remove files from the board')
    .argument('<names...>', NAMES)
    .option('-r, --recursive', 'remove all files in these folders')
    .action(async (typed: string[], options: PortOptions & { recursive?: boolean }, command: Command) => {
      const names = typed.map(boardName);
      reportNames(
        command,
        'Removed',
        await onBoard(options, (agent) => removeFiles(agent, names, Boolean(options.recursive))),
      );
    });
}
