import type { Command } from 'commander';
import { displayPath } from '../../base/files.ts';
import { migrateProject } from '../../project/migrate/migrate.ts';
import { report } from './report.ts';

/** Adds `picogame migrate`. */
export function registerMigrate(program: Command): void {
  program
    .command('migrate')
    .description('rewrite a version 1 scene or project, or a .pgproj save, as game.json')
    .argument('<old>', 'the old file, which then moves to legacy/')
    .option('-o, --output <file>', 'the JSON to write (default: game.json beside the old file)')
    .action((old: string, { output }: { output?: string }, command: Command) => {
      if (output !== undefined && !/\.json$/i.test(output))
        command.error(`error: '${output}' must end in .json`);
      const { written, legacyPath, warnings } = migrateProject(old, output);
      const lines = written.map((path) => `Wrote ${displayPath(path)}`);
      lines.push(`The original is now ${displayPath(legacyPath)}`);
      report(command, { text: lines.join('\n'), data: { written, legacyPath }, warnings });
    });
}
