import { basename } from 'node:path';
import { type Command, Option } from 'commander';
import { flash } from '../../device/flash.ts';
import { SerialBoardPort } from '../../device/serial-port.ts';
import { DEFAULT_BOARD } from '../../bundle/board/board-file.ts';
import { requireFirmware } from '../../uf2/firmware.ts';
import { buildProjects } from '../../launcher/build-launcher.ts';
import { compileOption } from './compile-option.ts';
import { report } from './report.ts';
import { addPortOptions, connectionOptions, type PortOptions, printNotice } from './board-options.ts';
import { statusWarnings } from '../../device/game-status.ts';

interface Options extends PortOptions {
  board: string;
  compile: boolean;
  drive?: string;
  ship?: boolean;
  base?: string;
}

/** Adds `picogame flash`. */
export function registerFlash(program: Command): void {
  addPortOptions(program.command('flash'))
    .description('build the whole image, put it on a board and wait for the game; saves are kept')
    .argument('[paths...]', 'a project folder or a JSON file; several make one image with a launcher', ['.'])
    .option('--board <board>', 'a board name, or the path of a board file', DEFAULT_BOARD)
    .addOption(compileOption())
    .addOption(
      new Option('--drive <folder>', "where the boot loader's drive is mounted").env('PICOGAME_DRIVE'),
    )
    .option('--ship', 'convert the levels now, as for build')
    .option('--base <uf2>', 'the official Kaluma image, if it is not in the cache')
    .action(async (paths: string[], options: Options, command: Command) => {
      const firmware = requireFirmware(options.base);
      const { board, compile, ship } = options;
      const build = await buildProjects(paths, { board, compile, ship });
      const port = new SerialBoardPort(options.port);
      const how = { ...connectionOptions(options), drive: options.drive, onNotice: printNotice };
      const { drive, status } = await flash(port, build, firmware, how).finally(() => port.close());
      const games = build.launcher?.games ?? [build];
      const ids = games.map(({ config }) => config.id);
      const names = games.map(({ project }) => basename(project.folder));
      report(command, {
        text: `Flashed ${names.join(', ')} onto the ${build.board.name} at ${port.name}`,
        data: { ids, port: port.name, drive, state: status.state },
        warnings: [...build.warnings, ...statusWarnings(status, 'the image is on the board')],
      });
    });
}
