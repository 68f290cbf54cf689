import { readdirSync, readFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { Fault } from '../base/fault.ts';
import { fileFault } from '../base/files.ts';
import type { Progress } from './port.ts';

/** The file by which a UF2 boot loader's drive is known. */
export const INFO_FILE = 'INFO_UF2.TXT';
/** What the RP2040's boot ROM calls itself there. */
export const RP2040_BOARD_ID = 'RPI-RP2';

/** A boot loader's drive. */
export interface Drive {
  folder: string;
  boardId: string;
}

/** Where a system lists its drives. */
export interface DrivePlaces {
  platform: string;
  mountsFile: string;
  volumesFolder: string;
}

const THIS_SYSTEM: DrivePlaces = {
  platform: process.platform,
  mountsFile: '/proc/mounts',
  volumesFolder: '/Volumes',
};
/** Other kinds are not looked into: a network folder can hang. The last two are Windows drives under WSL. */
const LINUX_KINDS = /^(vfat|msdos|fuseblk|drvfs|9p)$/;
const WRITE_BYTES = 64 * 1024;

/** The folders where a USB drive may be mounted. */
export function mountedFolders({ platform, mountsFile, volumesFolder } = THIS_SYSTEM): string[] {
  if (platform === 'win32') return [...'DEFGHIJKLMNOPQRSTUVWXYZ'].map((letter) => `${letter}:\\`);
  try {
    if (platform === 'darwin') return readdirSync(volumesFolder).map((name) => join(volumesFolder, name));
    return readFileSync(mountsFile, 'utf8')
      .split('\n')
      .map((line) => line.split(' '))
      .filter(([, , kind]) => LINUX_KINDS.test(kind))
      .map(([, folder]) =>
        folder.replace(/\\([0-7]{3})/g, (_, code) => String.fromCharCode(parseInt(code, 8))),
      );
  } catch {
    return [];
  }
}

/** The boot loaders' drives among `folders`. */
export function drivesIn(folders: string[]): Drive[] {
  return folders.flatMap((folder) => {
    try {
      const info = readFileSync(join(folder, INFO_FILE), 'utf8');
      return [{ folder, boardId: /^Board-ID: *(.*\S)/m.exec(info)?.[1] ?? 'nameless board' }];
    } catch {
      return [];
    }
  });
}

/** Copies a UF2 onto a drive. No one write may take over `limitMs`. */
export async function copyToDrive(
  folder: string,
  uf2: Uint8Array,
  limitMs: number,
  onProgress: Progress,
): Promise<void> {
  const inTime = <Result>(work: Promise<Result>): Promise<Result> => {
    let timer: NodeJS.Timeout;
    const late = new Promise<never>((_, reject) => {
      const message = `the drive took nothing for ${limitMs / 1000} s; plug the board in again with BOOTSEL held`;
      timer = setTimeout(() => reject(new Fault(message, { file: folder })), limitMs);
    });
    return Promise.race([work, late]).finally(() => clearTimeout(timer));
  };
  try {
    const file = await inTime(open(join(folder, 'picogame.uf2'), 'w'));
    // The board restarts with the last block, so the drive may be gone before the system has done with it.
    const mayFail = (work: Promise<unknown>): Promise<unknown> => inTime(work).catch(() => {});
    try {
      for (let at = 0; at < uf2.length; at += WRITE_BYTES) {
        onProgress(`Copying to ${folder}, ${Math.floor((100 * at) / uf2.length)}%`);
        const writing = file.writeFile(uf2.subarray(at, at + WRITE_BYTES));
        await (at + WRITE_BYTES < uf2.length ? inTime(writing) : mayFail(writing));
        await mayFail(file.datasync());
      }
    } finally {
      await mayFail(file.close());
    }
  } catch (error) {
    throw error instanceof Fault ? error : fileFault('write to', folder, error);
  }
}
