import { config } from '../core/board/wrapper.ts';
import { within } from '../core/files/fault.ts';
import { openFile } from '../core/files/game-file.ts';
import { Byte } from '../core/files/json-tokens.ts';
import { characterBytes } from '../core/files/utf8.ts';
import { bytes, textAt } from '../core/kernel/arena.ts';
import { allocate, free, utf8 } from '../core/kernel/heap.ts';
import { hasRoom, heapFull } from '../core/kernel/pool.ts';
import { findFile, type FoundFile, readInto, removeFile, replaceFile } from '../save/folder.ts';
import { failure, tooBig, type WriteResult } from '../save/result.ts';

const enum Share {
  /** A file may be as big as the most that a save may weigh, over this. */
  OfSave = 3,
  /** Changing a text's line ends holds it this many times over, and so may encoding it. */
  Copies = 3,
}

const BOM = [0xef, 0xbb, 0xbf];

/** No slot's name starts like this, and the encoding leaves no slash. */
function findWritten(name: string): FoundFile {
  return findFile(`=${encodeURIComponent(name)}`);
}

/** Throws unless a block of the arena is UTF-8 text. A zero must follow it. */
function checkText(offset: number, sizeBytes: number): void {
  let line = 1;
  for (let at = offset; at < offset + sizeBytes;) {
    const byte = bytes[at];
    const length = byte < Byte.High ? 1 : characterBytes(at);
    // A zero is how UTF-16 without a BOM shows itself.
    if (byte === 0 || length <= 0) throw Error(`line ${line} is not UTF-8; save the file as UTF-8`);
    if (byte === Byte.LineFeed) line++;
    at += length;
  }
}

/** The text of a file that `read` copies into the arena. */
function decodeFile(sizeBytes: number, read: (offset: number) => void): string {
  const mostBytes = Math.floor(config.saveLimitBytes / Share.OfSave);
  if (sizeBytes > mostBytes) {
    throw Error(`${sizeBytes} bytes is over the limit of ${mostBytes}; split it`);
  }
  const offset = allocate(sizeBytes + 1, 'the text');
  try {
    if (!hasRoom(sizeBytes * Share.Copies, sizeBytes * 2)) heapFull('the text');
    if (sizeBytes) read(offset);
    checkText(offset, sizeBytes);
    const bomBytes = BOM.every((byte, at) => bytes[offset + at] === byte) ? BOM.length : 0;
    const text = textAt(offset + bomBytes, sizeBytes - bomBytes);
    return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
  } finally {
    free(offset);
  }
}

/**
 * One of the game's text files, without a BOM and with `\n` between its lines: what `writeText` last wrote,
 * else the loose file, else the project's. It throws if there is none, or it is too big or not UTF-8.
 */
export function readText(name: string): string {
  try {
    const { path, exists, sizeBytes } = findWritten(name);
    if (exists) return decodeFile(sizeBytes, (offset) => readInto(path, bytes, offset, sizeBytes));
    const file = openFile(name);
    try {
      return decodeFile(file.size, (offset) => file.read(0, offset, file.size));
    } finally {
      file.close();
    }
  } catch (error) {
    throw within(name, error);
  }
}

/**
 * Keeps a text beside the game's saves, for `readText`. A failure leaves the old text, and a power cut the old
 * or the new.
 */
export function writeText(name: string, text: string): WriteResult {
  const mostBytes = config.saveLimitBytes / Share.OfSave;
  const heapBytes = text.length * Share.Copies;
  const content = text.length <= mostBytes && hasRoom(heapBytes, heapBytes) && utf8(text);
  if (!content || content.length > mostBytes) return tooBig();
  // Neither could be read back.
  const halved =
    content.length > text.length &&
    /[\ud800-\udfff]/.test(text.replace(/[\ud800-\udbff][\udc00-\udfff]/g, ''));
  if (halved || text.includes('\0'))
    return failure('failed', 'The save failed: it holds a NUL or half a character.');
  return replaceFile(findWritten(name), content, 0, content.length);
}

/** Forgets what `writeText` wrote, so that the game's own file is read again. */
export function removeText(name: string): WriteResult {
  return removeFile(findWritten(name));
}
