import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { Fault } from '../../base/fault.ts';
import { displayPath, readBytes } from '../../base/files.ts';
import { isObject, parseJsonFile, type JsonObject } from '../../base/json-file.ts';
import { decodeText } from '../../base/text.ts';
import { MAX_ELEMENTS, MAX_FILE_MEGABYTES } from './limits.ts';
import { tmxToJson } from './tmx.ts';
import { parseXml } from './xml.ts';

/** The parser that forgives comments and locates faults keeps a tree of some 50 bytes for each character. */
const MAX_TOLERANT_CHARACTERS = 2 ** 21;

/** Reads one of Tiled's files, XML or JSON whatever its extension, in the shape of the JSON form. */
export function readTiledFile(path: string, kind: 'map' | 'tileset' | 'template'): JsonObject {
  const file = displayPath(path);
  const text = decodeText(readBytes(path, MAX_FILE_MEGABYTES), file);
  const start = /\S/.exec(text)?.[0];
  if (text.startsWith('version https://git-lfs')) {
    throw new Fault('this is a Git LFS pointer; run `git lfs pull`', { file });
  }
  if (start !== '<' && start !== '{' && start !== '/') {
    throw new Fault(`this is not a Tiled ${kind}; save it from Tiled as XML or JSON`, { file });
  }
  const root = start === '<' ? tmxToJson(parseXml(text, file)) : parseJson(text, file);
  // The oldest JSON files have no `type`.
  const found = root.type ?? (root.layers ? 'map' : root.tilewidth ? 'tileset' : undefined);
  if (found === kind) return root;
  const what = ['map', 'tileset', 'template', 'world'].includes(found as string) ? `a ${found}, not` : 'not';
  throw new Fault(`this is ${what} a Tiled ${kind}; name a ${kind} that Tiled saved`, { file });
}

/** The path of a file that another names. `role` says what it is to that other. */
export function referencedPath(from: string, reference: string, role: string): string {
  const path = resolve(dirname(from), reference.replaceAll('\\', '/'));
  // macOS may store accents decomposed.
  const found = [path, path.normalize('NFC'), path.normalize('NFD')].find((form) => existsSync(form));
  if (found) return found;
  throw new Fault(
    `${role} is "${reference}", and there is no such file; put it back, or locate it in Tiled and save`,
    {
      file: displayPath(from),
    },
  );
}

function parseJson(text: string, file: string): JsonObject {
  const opening = /[[{]/g;
  for (let count = 1; opening.test(text); count++) {
    if (count <= MAX_ELEMENTS) continue;
    throw new Fault(`there are more than ${MAX_ELEMENTS} objects and lists; split the map`, { file });
  }
  let root: unknown;
  try {
    root = JSON.parse(text);
  } catch (error) {
    if (text.length <= MAX_TOLERANT_CHARACTERS) return parseJsonFile(Buffer.from(text), file).root;
    throw new Fault(`the JSON is broken (${(error as Error).message}); save it again from Tiled`, { file });
  }
  return isObject(root) ? root : {};
}
