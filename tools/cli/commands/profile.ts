import type { Command } from 'commander';
import { DEFAULT_BOARD } from '../../bundle/board/board-file.ts';
import { buildProject } from '../../build/build.ts';
import { startWarnings } from '../../check/start-check.ts';
import { writeOutputs } from './outputs.ts';
import { compileOption } from './compile-option.ts';
import { report } from './report.ts';
import { KEYS_HELP, parseFrames, scriptOf } from './playing.ts';
import { asFault } from '../../device/driver/game-fault.ts';

interface Options {
  output?: string;
  level?: string;
  frames?: number;
  keys?: string;
  board: string;
  compile: boolean;
  ship?: boolean;
}

const DEFAULT_TICKS = 150;

/** Adds `picogame profile`. */
export function registerProfile(program: Command): void {
  program
    .command('profile')
    .description('show where a tick goes, with boot time and memory, on the emulator')
    .argument('[path]', 'a project folder or a JSON file', '.')
    .option('--keys <script>', KEYS_HELP)
    .option('--frames <count>', `ticks to run: those of --keys, or else ${DEFAULT_TICKS}`, parseFrames)
    .option('--level <name>', 'start in this level')
    .option('-o, --output <svg>', 'also write a chart of every tick')
    .option('--board <board>', 'a board name, or the path of a board file', DEFAULT_BOARD)
    .addOption(compileOption())
    .option('--ship', 'profile the build that `build --ship` makes')
    .action(async (path: string, options: Options, command: Command) => {
      const { output, level, frames, keys, board, compile, ship } = options;
      if (output && !/\.svg$/i.test(output)) command.error(`error: '${output}' must end in .svg`);
      const script = scriptOf(keys, frames ?? (keys === undefined ? DEFAULT_TICKS : undefined));
      if (!script.some(({ ticks }) => ticks > 0)) command.error('error: give at least one tick to profile');
      const build = await buildProject(path, { board, compile, ship });
      // Loaded here, since they bring in the compiler and the emulator, and `--help` loads every command.
      const { profileGame } = await import('../../profile/profile.ts');
      const { formatProfile } = await import('../../profile/table.ts');
      const { chartOf, isChart } = await import('../../profile/chart.ts');
      const profile = await profileGame(build, script, level).catch(asFault);
      if (output)
        writeOutputs(
          [{ path: output, content: chartOf(profile.ticks, profile.rate), isOwn: isChart }],
          [build.project],
        );
      report(command, {
        text: formatProfile(profile) + (output ? `\nWrote ${output}` : ''),
        data: { ...profile, output },
        warnings: [...build.warnings, ...(await startWarnings(path, build.project, level))],
      });
    });
}
