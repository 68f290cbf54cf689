// What the tests of saves and text files share: the board's files, read and written past the runtime.
import type { RunningGame } from '../../tools/testing/index.ts';

/** The playground's own folder. */
export const FOLDER = '/saves/playground';

/** A slot's file with a right checksum, made from docs/saves.md alone. `body` is all that follows its first 36 bytes. */
export function sealed(body: string | Buffer, format = 1): Buffer {
  const covered = Buffer.concat([Buffer.from(body), Buffer.alloc(Buffer.from(body).length % 2)]);
  let low = 1;
  let high = 0;
  for (let at = 0; at < covered.length; at += 2) {
    low = (low + covered.readUInt16LE(at)) % 65521;
    high = (high + low) % 65521;
  }
  const checksum = [high, low].map((sum) => sum.toString(16).padStart(4, '0')).join('');
  return Buffer.concat([Buffer.from(`{"picogame":${format},"checksum":"${checksum}",`), Buffer.from(body)]);
}

/** Puts a file in a game's folder, by default the playground's. */
export async function plant(
  game: RunningGame,
  name: string,
  content: Buffer | string,
  folder = FOLDER,
): Promise<void> {
  const base64 = Buffer.from(content).toString('base64');
  await game.evaluate(`{ const fs = require('fs');
    for (const path of ['/saves', '${folder}']) fs.exists(path) || fs.mkdir(path);
    fs.writeFile('${folder}/${name}', atob('${base64}') || new Uint8Array(0)); }`);
}

/** A file in the playground's folder. */
export async function stored(game: RunningGame, name: string): Promise<Buffer> {
  return Buffer.from(
    await game.evaluate<string>(`btoa(require('fs').readFile('${FOLDER}/${name}'))`),
    'base64',
  );
}

/** Takes every free block, with files named `/fill0` and on. */
export async function fillDisk(game: RunningGame): Promise<void> {
  await game.evaluate(`{ const fs = require('fs'), chunk = new Uint8Array(4000);
    let count = 0;
    for (let blocks = 64; blocks >= 1; ) {
      const file = fs.open('/fill' + count++, 'w');
      try { for (let i = 0; i < blocks; i++) fs.write(file, chunk); } catch (error) { blocks >>= 2; }
      fs.close(file);
    } }`);
}

/** The number that the next descriptor gets, which rises with each that is left open. */
export function nextDescriptor(game: RunningGame): Promise<number> {
  return game.evaluate(
    `{ const fs = require('fs'), file = fs.open('/probe', 'w'); fs.close(file); fs.unlink('/probe'); file }`,
  );
}
