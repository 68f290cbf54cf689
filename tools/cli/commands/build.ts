import { type Command, Option } from 'commander';
import { DEFAULT_BOARD } from '../../bundle/board/board-file.ts';
import { forBoard } from '../../bytecode/program.ts';
import { buildUf2, isGameUf2, type Flashable } from '../../uf2/flash-image.ts';
import type { Build } from '../../bundle/assemble.ts';
import { formatMemoryUse, memoryUse } from '../../build/memory-use.ts';
import { imageNotices, isNotices } from '../../build/notices.ts';
import type { Problem } from '../../base/fault.ts';
import { requireFirmware } from '../../uf2/firmware.ts';
import { buildProjects } from '../../launcher/build-launcher.ts';
import { compileOption } from './compile-option.ts';
import { report, showProgress } from './report.ts';
import { type Output, writeOutputs } from './outputs.ts';

interface Options {
  output: string;
  board: string;
  compile: boolean;
  base?: string;
  web?: boolean;
  ship?: boolean;
  mpy?: boolean;
  trial: boolean;
}

const isUf2 = (path: string): boolean => /\.uf2$/i.test(path);

/** Adds `picogame build`. */
export function registerBuild(program: Command): void {
  program
    .command('build')
    .description('type-check and bundle a game, as a UF2 for the board, a web page or the script alone')
    .argument('[paths...]', 'a project folder or a JSON file; several make one image with a launcher', ['.'])
    .requiredOption(
      '-o, --output <path>',
      'OUT.uf2 for the whole image, OUT.js for the blob alone, a folder for --web',
    )
    .addOption(new Option('--web', 'write a static page that plays the game').conflicts('base'))
    .option('--board <board>', 'a board name, or the path of a board file', DEFAULT_BOARD)
    .addOption(compileOption())
    .option(
      '--ship',
      'convert the levels now: a faster boot and loads, but game.json cannot be replaced on the board',
    )
    .addOption(new Option('--mpy').hideHelp())
    .option('--no-trial', 'do not play the start of a UF2 on the emulator, to see that it runs')
    .option('--base <uf2>', 'the official Kaluma image, if it is not in the cache')
    .action(async (paths: string[], options: Options, command: Command) => {
      const misuse = misuseOf(paths, options);
      if (misuse) command.error(`error: ${misuse}`);
      const { board, compile } = options;
      const build = await buildProjects(paths, { board, compile, ship: options.ship || options.mpy });
      const flashable = isUf2(options.output)
        ? await forBoard(build, requireFirmware(options.base))
        : undefined;
      const use = memoryUse(build, flashable);
      // Before anything is written, since a game that cannot start is a Fault.
      const warnings = [...build.warnings, ...(await trialWarnings(build, options))];
      const { text, ...written } = options.web
        ? await writeForWeb(build, options)
        : writeForBoard(build, flashable, options);
      report(command, {
        text: `${text}\n${formatMemoryUse(use)}`,
        data: { ...written, id: build.config.id, packHash: build.packHash, ...use },
        warnings,
      });
    });
}

const isBlob = (file: Buffer): boolean => file.indexOf('"use strict";global.picogame=') === 0;

function misuseOf(paths: string[], { output, web }: Options): string | undefined {
  if (web && paths.length > 1) return 'a page plays one game; build each into its own folder';
  if (web)
    return /\.(uf2|js|html?)$/i.test(output)
      ? `--web writes into a folder, and '${output}' names a file`
      : undefined;
  if (!/\.(uf2|js)$/i.test(output)) return `'${output}' must end in .uf2 or .js`;
  if (paths.length > 1 && /\.js$/i.test(output)) {
    return `several games need a whole image, so '${output}' must end in .uf2`;
  }
}

async function trialWarnings(build: Build, { output, base, trial }: Options): Promise<Problem[]> {
  if (!trial || !isUf2(output)) return [];
  showProgress('Playing it on the emulator');
  const { trialRun } = await import('../../profile/trial-run.ts');
  return trialRun(build, requireFirmware(base));
}

async function writeForWeb(build: Build, { output }: Options) {
  // Loaded on demand, so that other builds do not wait for the bundler.
  const { isWebPage, webPage, webPagePath } = await import('../../play/web-page.ts');
  const [path, content] = [webPagePath(output), await webPage(build)];
  writeOutputs([{ path, content, isOwn: isWebPage }], [build.project]);
  const sizeBytes = Buffer.byteLength(content);
  return {
    text: `Wrote ${path} (${sizeBytes} bytes); open it, or put it on any static host`,
    output: path,
    sizeBytes,
  };
}

function writeForBoard(build: Build, flashable: Flashable | undefined, { output, base }: Options) {
  const notices = isUf2(output) ? output.replace(/uf2$/i, 'notices.md') : undefined;
  const content = flashable ? buildUf2(flashable, requireFirmware(base)) : build.blob;
  const files: Output[] = [{ path: output, content, isOwn: flashable ? isGameUf2 : isBlob }];
  let text = `Wrote ${output} for the ${build.board.name} (${content.length} bytes)`;
  if (notices) {
    files.push({ path: notices, content: imageNotices(), isOwn: isNotices });
    text += `, and ${notices} to hand out with it`;
  }
  writeOutputs(
    files,
    (build.launcher?.games ?? [build]).map(({ project }) => project),
  );
  return { text, output, notices, sizeBytes: content.length };
}
