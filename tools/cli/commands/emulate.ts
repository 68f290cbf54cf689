import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { FlashMap } from '../../../runtime/core/board/flash-map.ts';
import { encodePng } from '../../import/art/png.ts';
import { isSealed, sealed } from '../../import/art/seal.ts';
import { DEFAULT_BOARD, readBoard } from '../../bundle/board/board-file.ts';
import { Fault } from '../../base/fault.ts';
import { displayPath, readBytes, writeAtomically } from '../../base/files.ts';
import type { PluggedBoard } from '../../testing/plugged-board.ts';
import { refuseToReplace } from './outputs.ts';
import { report } from './report.ts';

const SCREEN_INTERVAL_MS = 500;

/** Adds `picogame emulate`. */
export function registerEmulate(program: Command): void {
  program
    .command('emulate')
    .description('run an emulated board with a serial port and a drive, for the board commands; needs socat')
    .argument('<folder>', 'holds its port, its drive, its flash and a picture of its screen')
    .option('--board <board>', 'a board name, or the path of a board file', DEFAULT_BOARD)
    .option('--bootsel', 'start in the boot loader, as a blank board does')
    .action(async (folder: string, options: { board: string; bootsel?: boolean }, command: Command) => {
      const { PluggedBoard } = await import('../../testing/plugged-board.ts');
      const [flashPath, screen] = [join(folder, 'flash.bin'), join(folder, 'screen.png')];
      refuseToReplace({ path: screen, isOwn: isSealed }, []);
      const flash = existsSync(flashPath) ? new Uint8Array(readBytes(flashPath)) : undefined;
      if (flash && flash.length !== FlashMap.End) {
        throw new Fault("it is not a board's 2 MB of flash; choose another folder", {
          file: displayPath(flashPath),
        });
      }
      const plugged = await PluggedBoard.start({
        folder,
        flash,
        board: readBoard(options.board),
        bootsel: options.bootsel,
      });
      plugged.onHalt = (reason) => console.error(`The board has halted: ${reason}`);
      const { port, drive } = plugged;
      report(command, {
        text: `PICOGAME_PORT=${port}\nPICOGAME_DRIVE=${drive}\nIts screen is in ${screen}. Ctrl+C switches it off.`,
        data: { port, drive, screen },
      });

      await keepFilesOf(plugged, flashPath, screen);
    });
}

/** Keeps the files of the flash and the screen up to date until a signal comes, so that a kill loses nothing. */
async function keepFilesOf(plugged: PluggedBoard, flashPath: string, screenPath: string): Promise<void> {
  const { emulator, flash } = plugged;
  const kept = Buffer.from(flash);
  const keepFlash = (): void => {
    writeAtomically(flashPath, flash);
    kept.set(flash);
  };
  let shownBytes = -1;
  const keepScreen = (): void => {
    if (emulator.pixelBytes !== shownBytes) writeAtomically(screenPath, sealed(encodePng(emulator.screen())));
    // The backlight comes on after the first frame's pixels.
    if (emulator.screen().pixels.some(Boolean)) shownBytes = emulator.pixelBytes;
  };

  let timer: NodeJS.Timeout | undefined;
  await new Promise((resolve, reject) => {
    const orStop = (keep: () => void) => (): void => {
      try {
        keep();
      } catch (error) {
        reject(error);
      }
    };
    process.once('SIGINT', resolve).once('SIGTERM', resolve).once('SIGHUP', resolve);
    plugged.onProgress = orStop(() => kept.equals(flash) || keepFlash());
    timer = setInterval(orStop(keepScreen), SCREEN_INTERVAL_MS);
  }).finally(() => {
    clearInterval(timer);
    plugged.stop();
    keepFlash();
  });
}
