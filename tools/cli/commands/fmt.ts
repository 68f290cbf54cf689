import type { Command } from 'commander';
import { displayPath } from '../../base/files.ts';
import { formatProject } from '../../project/write/fmt.ts';
import { report } from './report.ts';

/** Adds `picogame fmt`. */
export function registerFmt(program: Command): void {
  program
    .command('fmt')
    .description("rewrite a game's JSON in canonical form, with one map row a line")
    .argument('[path]', 'a project folder or a JSON file', '.')
    .option('--check', 'write nothing, and exit with 1 if the text would change')
    .action((path: string, options: { check?: boolean }, command: Command) => {
      const { path: jsonPath, changed, warnings } = formatProject(path, options);
      const file = jsonPath && displayPath(jsonPath);
      const text = changed ? `Formatted ${file}` : `${file} is in canonical form`;
      report(command, {
        text: file ? text : 'There is no JSON to format',
        data: { file, changed },
        warnings,
      });
    });
}
