import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { request, type RequestOptions } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import test, { type ExecutionContext, type Implementation } from 'ava';
import type { Picture } from '../../host-sim/hardware/picture.ts';
import { encodeRgba } from '../../tools/import/art/png.ts';
import { Fault } from '../../tools/base/fault.ts';
import { PACKAGE_ROOT } from '../../tools/base/files.ts';
import { FETCH_COMMAND, firmwarePath } from '../../tools/uf2/firmware.ts';

/** Our own test data. */
export const FIXTURES = join(PACKAGE_ROOT, 'test/fixtures');

/** Other people's projects and Rea examples. They are not ours to commit, so they are kept beside the checkout. */
export const THIRD_PARTY_DATA = join(PACKAGE_ROOT, '../shared/data');

/** A test that reads `THIRD_PARTY_DATA`, skipped when that is absent. */
export function testWithThirdPartyData(title: string, body: Implementation<[]>): void {
  if (existsSync(THIRD_PARTY_DATA)) test(title, body);
  else test.skip(`${title} (needs other people's files in ../shared/data)`, body);
}

/** A test that needs the Kaluma image, skipped when that is not cached. */
export function testWithImage(title: string, body: Implementation<[]>): void {
  if (existsSync(firmwarePath())) test(title, body);
  else test.skip(`${title} (run \`${FETCH_COMMAND}\`)`, body);
}

/** A folder called `name` that holds `files` until the test ends. A plain object is written as JSON. */
export function tempFolder(
  t: ExecutionContext,
  files: Record<string, string | Uint8Array | object> = {},
  name = 'game',
): string {
  const parent = realpathSync(mkdtempSync(join(tmpdir(), 'picogame-test-')));
  t.teardown(() => rmSync(parent, { recursive: true, force: true }));
  const folder = join(parent, name);
  mkdirSync(folder);
  for (const [file, content] of Object.entries(files)) {
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), isRaw ? content : JSON.stringify(content, null, 1));
  }
  return folder;
}

const INKS: Record<string, number[]> = {
  '.': [0, 0, 0, 0],
  k: [0, 0, 0, 255],
  r: [255, 0, 0, 255],
  g: [0, 255, 0, 255],
  b: [0, 0, 255, 255],
};

/** A PNG drawn with `.` for clear and `k`, `r`, `g`, `b` for black, red, green and blue. */
export function pngOf(...rows: string[]): Uint8Array {
  const data = Uint8Array.from([...rows.join('')].flatMap((letter) => INKS[letter]));
  return encodeRgba({ width: rows[0].length, height: rows.length, data });
}

/** The Fault that `work` must throw. */
export function faultOf(t: ExecutionContext, work: () => unknown): Fault {
  return t.throws(work, { instanceOf: Fault });
}

/** A picture one pixel high. */
export const pictureRow = (...pixels: number[]): Picture => ({
  width: pixels.length,
  height: 1,
  pixels: Uint16Array.from(pixels),
});

/** Each entry at the top of a folder, with its content if it is a file. */
export const contentsOf = (folder: string) =>
  readdirSync(folder, { withFileTypes: true }).map((entry) => [
    entry.name,
    entry.isFile() && readFileSync(join(folder, entry.name), 'latin1'),
  ]);

/** The status that a server of the test's own answers with. Unlike `fetch`, it can send any `Host`. */
export async function statusOf(url: string, options: RequestOptions, body?: string): Promise<number> {
  const [response] = await once(request(url, options).end(body), 'response');
  response.destroy();
  return response.statusCode;
}
