import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Fault } from '../base/fault.ts';
import { displayPath, readBytes } from '../base/files.ts';
import { cacheFolder } from '../base/cache.js';
import { sha256 } from '../base/sha256.ts';

/** A published firmware image. */
export interface FirmwareRelease {
  fileName: string;
  url: string;
  sizeBytes: number;
  sha256: string;
}

/** The official Kaluma image that games run on. */
export const KALUMA: FirmwareRelease = {
  fileName: 'kaluma-rp2-pico-1.2.1.uf2',
  url: 'https://github.com/kaluma-project/kaluma/releases/download/1.2.1/kaluma-rp2-pico-1.2.1.uf2',
  sizeBytes: 1_011_712,
  sha256: '74fde251f1de7153bc16488e15515e2d86e47652f66d86dc589e92b8f54e15ea',
};

/** The command that puts the image in the cache, for messages and the titles of skipped tests. */
export const FETCH_COMMAND = 'npx picogame firmware fetch';

/** Where the image is cached, whether or not it is there. */
export function firmwarePath(release = KALUMA): string {
  return join(cacheFolder(), release.fileName);
}

/** Whether `uf2` is exactly the published image. */
export function isRelease(uf2: Uint8Array, release = KALUMA): boolean {
  return sha256(uf2) === release.sha256;
}

/** The image in the file `path`. Any other content is a Fault. */
export function readFirmware(path: string, release = KALUMA): Uint8Array {
  const uf2 = readBytes(path);
  if (isRelease(uf2, release)) return uf2;
  throw new Fault(
    `this is not the official ${release.fileName} (its SHA-256 differs); get that with \`${FETCH_COMMAND}\``,
    { file: displayPath(path) },
  );
}

/** The cached Kaluma UF2, or undefined if it has not been fetched. A damaged one is a Fault. */
export function cachedFirmware(): Uint8Array | undefined {
  return existsSync(firmwarePath()) ? readFirmware(firmwarePath()) : undefined;
}

/** The Kaluma UF2 from the file `base`, else from the cache. Having neither is a Fault. */
export function requireFirmware(base?: string): Uint8Array {
  const uf2 = base === undefined ? cachedFirmware() : readFirmware(base);
  if (uf2) return uf2;
  throw new Fault(`the Kaluma image is not in ${cacheFolder()}; run \`${FETCH_COMMAND}\` once`);
}

/** Raspberry Pi's own boot ROM, if the user has put it in the cache folder as `bootrom.bin`. */
export function cachedBootRom(): Uint8Array | undefined {
  const path = join(cacheFolder(), 'bootrom.bin');
  return existsSync(path) ? new Uint8Array(readBytes(path)) : undefined;
}
