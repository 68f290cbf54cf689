import { Option, type Command } from 'commander';
import { displayPath } from '../../base/files.ts';
import { report } from './report.ts';

interface TiledOptions {
  output?: string;
  into?: string;
  level?: string;
  follow?: string;
  axis?: 'x' | 'y' | 'xy';
}

/** Adds `picogame tiled`. */
export function registerTiled(program: Command): void {
  program
    .command('tiled')
    .description('import a Tiled map as a level, with its art')
    .argument('<map>', 'a .tmx or .tmj file')
    .addOption(new Option('-o, --output <dir>', 'write a new project in this folder').conflicts('into'))
    .option('--into <path>', 'add the level to this project, or refresh it there')
    .option('--level <name>', 'the level to add or refresh (default: the one that came from this map)')
    .option('--follow <name>', 'the tile object that the camera follows')
    .addOption(
      new Option('--axis <axis>', 'which way the camera moves (default: xy)').choices(['x', 'y', 'xy']),
    )
    .action(async (map: string, { output, into, level, follow, axis }: TiledOptions, command: Command) => {
      const path =
        output ?? into ?? command.error('error: give -o <dir> for a new project, or --into <path>');
      if (output !== undefined && /^$|\.json$/i.test(output))
        command.error('error: -o takes a folder, such as my-game, and game.json is written inside it');
      const { importMap } = await import('../../project/write/import-map.ts');
      const result = importMap(map, { path, into: into !== undefined, level, follow, axis });
      // A map may lead to a level that is yet to be imported, so what `check` refuses does not undo the import.
      const { checkProject } = await import('../../check/check.ts');
      const { errors } = await checkProject(result.jsonPath);
      const warnings = [
        ...result.warnings,
        ...errors.map((error) => ({ ...error, message: `check fails: ${error.message}` })),
      ];
      const lines = [
        ...result.written.map((file) => `Wrote ${displayPath(file)}`),
        ...result.removed.map((file) => `Removed ${displayPath(file)}`),
        `${result.refreshed ? 'Refreshed' : 'Added'} level ${result.level} in ${displayPath(result.jsonPath)}`,
      ];
      report(command, { text: lines.join('\n'), data: result, warnings });
    });
}
