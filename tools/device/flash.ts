import { setTimeout as sleep } from 'node:timers/promises';
import { buildUf2 } from '../uf2/flash-image.ts';
import type { Build } from '../bundle/assemble.ts';
import { Fault } from '../base/fault.ts';
import {
  boardFault,
  Connection,
  type ConnectionOptions,
  DEFAULT_LIMIT_MS,
  type GameStatus,
} from './connection.ts';
import { NoBoard } from './discovery.ts';
import { copyToDrive, type Drive, drivesIn, INFO_FILE, mountedFolders, RP2040_BOARD_ID } from './drive.ts';
import { ForeignDevice, SilentDevice } from './identify.ts';
import { forBoard } from '../bytecode/program.ts';
import { push } from './push.ts';
import type { SerialBoardPort } from './serial-port.ts';

/** How to flash. */
export interface FlashOptions extends ConnectionOptions {
  /** The boot loader's drive, if it is not to be looked for. */
  drive?: string;
  /** Told what the user must do. */
  onNotice?: (text: string) => void;
}

/** How many times the limit of a wait a person gets to press BOOTSEL. */
const PATIENCE = 6;
/** After a reboot, how long the drive may take before the user is told about it. */
const MOUNT_MS = 8000;
const POLL_MS = 100;
const INSTRUCTIONS =
  `Hold BOOTSEL while you plug the board in or switch it on, and a drive called ${RP2040_BOARD_ID} appears. ` +
  'If your system does not mount it, mount it and name it with --drive.';

/**
 * Puts the whole image on a board, by way of its boot loader, and waits for the game. `port` may be closed, and is
 * left open. Saves stay.
 */
export async function flash(
  port: SerialBoardPort,
  build: Build,
  firmwareUf2: Uint8Array,
  options: FlashOptions = {},
): Promise<{ drive: string; status: GameStatus }> {
  const { limitMs = DEFAULT_LIMIT_MS, onProgress = () => {}, onNotice = () => {} } = options;
  const uf2 = buildUf2(await forBoard(build, firmwareUf2), firmwareUf2);
  const waitFor = async <Found>(what: string, waitMs: number, find: () => Found): Promise<Found> => {
    const endMs = port.nowMs + waitMs;
    for (let found; ; await sleep(POLL_MS)) {
      if ((found = find()) || port.nowMs >= endMs) return found;
      onProgress(`Waiting for ${what}, ${Math.ceil((endMs - port.nowMs) / 1000)} s left`);
    }
  };

  const look = (): Drive[] => drivesIn(options.drive === undefined ? mountedFolders() : [options.drive]);
  const isRp2040 = ({ boardId }: Drive): boolean => boardId === RP2040_BOARD_ID;
  const earlier = look();
  const rebooted = (port.path !== undefined || !earlier.some(isRp2040)) && (await reboot(port, options));
  // If the board was running, a drive that was there already is another's.
  const isNew = ({ folder }: Drive): boolean => !earlier.some((other) => other.folder === folder);
  const find = (): string | undefined => chooseDrive(rebooted ? look().filter(isNew) : look());
  let drive = await waitFor('the boot loader', rebooted ? MOUNT_MS : 0, find);
  if (!drive) onNotice(INSTRUCTIONS);
  drive ??= await waitFor('BOOTSEL', PATIENCE * limitMs, find);
  if (!drive) {
    const what = `no drive with an RP2040's ${INFO_FILE} appeared in ${(PATIENCE * limitMs) / 1000} s`;
    throw new Fault(`${what}; hold BOOTSEL while you plug the board in, and flash again`, {
      file: options.drive,
    });
  }

  await copyToDrive(drive, uf2, limitMs, onProgress);
  if (!(await waitFor('the board to restart', PATIENCE * limitMs, () => drivesIn([drive]).length === 0))) {
    throw new Fault('the board did not take the image; plug it in again with BOOTSEL held', { file: drive });
  }
  onProgress('Waiting for the game');
  await port.reopen(3 * limitMs).catch((error) => {
    if (!(error instanceof Fault)) throw error;
    throw new Fault(`the image is on the board, but the game cannot report in: ${error.message}`);
  });
  // This drops loose files from an earlier push over the same pack, which would hide the flashed ones.
  return { drive, status: (await push(port, build, options)).status };
}

/** The only RP2040's drive, if there is one. Several are a Fault, and so are only others. */
export function chooseDrive(drives: Drive[]): string | undefined {
  const ours = drives.filter(({ boardId }) => boardId === RP2040_BOARD_ID).map(({ folder }) => folder);
  if (ours.length > 1) throw new Fault(`${ours.join(' and ')} are both boards; choose one with --drive`);
  if (ours.length === 1 || drives.length === 0) return ours[0];
  const [{ folder, boardId }] = drives;
  throw new ForeignDevice(`this is the boot loader of a ${boardId}, not of an RP2040; unplug it`, {
    file: folder,
  });
}

/** Restarts a running board in its boot loader, and says whether there was one. */
async function reboot(port: SerialBoardPort, options: FlashOptions): Promise<boolean> {
  try {
    await port.open();
    await new Connection(port, options).identify();
    await port.enterBootLoader();
    return true;
  } catch (error) {
    await port.close();
    if (error instanceof SilentDevice) options.onNotice?.(`${port.name} does not answer.`);
    else if (!(error instanceof NoBoard)) throw boardFault(error, port, 'Nothing was changed');
    return false;
  }
}
