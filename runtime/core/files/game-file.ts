import { FlashMap } from '../board/flash-map.ts';
import { config } from '../board/wrapper.ts';
import { bytes } from '../kernel/arena.ts';
import { Limit } from '../kernel/layout.ts';
import { report } from '../report.ts';
import { type ByteSource, headerOf, sourceAt } from './byte-source.ts';
import { within } from './fault.ts';
import { JsonError } from './json-tokens.ts';
import { readJson } from './json.ts';
import { PatchName } from './patch-format.ts';
import { patchedFile } from './patched-file.ts';

const enum Pack {
  Address = Limit.Flash + FlashMap.Pack,
  /** "PGPK", as a little-endian word. */
  Magic = 0x4b504750,
  Version = 1,
  HeaderBytes = 12,
}

const enum Loose {
  ManifestVersion = 1,
}

/** One of the game's files, in the pack or loose on littlefs. */
export interface GameFile extends ByteSource {
  /** The kernel's address of its first byte, if it lies in the pack; otherwise 0. */
  address: number;
  close(): void;
}

interface Directory {
  hash: string;
  files: Record<string, number[]>;
}

interface Manifest {
  version: number;
  pack: string;
  /** The name in the game's folder that holds each loose file. */
  files: Record<string, string>;
}

let directory: Directory | undefined;
let looseNames: Record<string, string> = {};

function packedFile(address: number, size: number): GameFile {
  return { size, read: sourceAt(address, size).read, address, close() {} };
}

/** Gives nothing for a folder. */
function littlefsFile(path: string): GameFile | undefined {
  const fs = require('fs');
  const stats = fs.stat(path) as { size: number; isFile(): boolean };
  if (!stats.isFile()) return;
  const descriptor = fs.open(path);
  return {
    address: 0,
    size: stats.size,
    read: (position, offset, length) => fs.read(descriptor, bytes, offset, length, position),
    close: () => fs.close(descriptor),
  };
}

function looseFile(name: string): GameFile | undefined {
  const path = `/games/${config.id}/${name}`;
  return require('fs').exists(path) ? littlefsFile(path) : undefined;
}

/** A manifest made for another pack, or one that cannot be read, must not hide the flashed game. */
function readManifest(file: GameFile, packHash: string): void {
  try {
    const manifest = readJson(file, 0) as Manifest | null;
    if (manifest && manifest.version === Loose.ManifestVersion && manifest.pack === packHash)
      looseNames = manifest.files || {};
  } catch (error) {
    report(`ignoring loose files: ${within('manifest', error).message}`);
  }
  file.close();
}

function readDirectory(): Directory {
  const head = headerOf(packedFile(Pack.Address, Pack.HeaderBytes), Pack.HeaderBytes);
  let packed;
  try {
    if (head[0] === Pack.Magic && head[1] === Pack.Version)
      packed = readJson(packedFile(Pack.Address + Pack.HeaderBytes, head[2]), 0) as Directory | null;
  } catch (error) {
    // A fault in the directory must not be taken for one in the file that was asked for.
    if (!(error instanceof JsonError)) throw error;
  }
  if (!packed || !packed.files) {
    throw Error(`no pack of version ${Pack.Version} is in flash; flash the game's whole UF2`);
  }
  const manifest = looseFile('manifest');
  if (manifest) readManifest(manifest, packed.hash);
  return packed;
}

/** Opens the loose file of that name if the manifest lists one, and otherwise the pack's. */
export function openFile(name: string): GameFile {
  directory = directory || readDirectory();
  const entry = directory.files[name];
  const stored = looseNames[name];
  const packed = Array.isArray(entry) && packedFile(Pack.Address + entry[0], entry[1]);
  const file = typeof stored === 'string' ? looseFile(stored) : packed;
  if (!file) throw Error('the file is missing; add it to the project and build again');
  return packed && file !== packed && stored.endsWith(PatchName.Suffix) ? patchedFile(file, packed) : file;
}
