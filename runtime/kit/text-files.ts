import { config } from '../core/board/wrapper.ts';
import { within } from '../core/files/fault.ts';
import { openFile } from '../core/files/game-file.ts';
import { bytes, textAt, words } from '../core/kernel/arena.ts';
import { allocate, free, utf8 } from '../core/kernel/heap.ts';
import { hasRoom, heapFull } from '../core/kernel/pool.ts';
import { pathOf, readInto, removeFile, replaceFile } from '../save/folder.ts';
import { failure, tooBig, type WriteResult } from '../save/result.ts';

const enum Share {
  /** A file may be as big as the most that a save may weigh, over this. */
  OfSave = 3,
  /** Changing a text's line ends holds it this many times over, and so may encoding it. */
  Copies = 3,
}

/** No slot's name starts like this, and the encoding leaves no slash. */
function writtenPath(name: string): string {
  return pathOf(`=${encodeURIComponent(name)}`);
}

/** The offset of the first character that is not UTF-8, or -1. The block must end in a zero. */
function findBadCharacter(offset: number, end: number): number {
  for (let at = offset; at < end;) {
    if (!(at & 3) && !(words[at >> 2] & 0x80808080)) {
      at += 4;
      continue;
    }
    const start = at;
    const lead = bytes[at++];
    if (lead < 0x80) continue;
    if (lead < 0xc2 || lead > 0xf4) return start;
    // The second byte's range shuts out overlong forms, surrogates and what lies past U+10FFFF.
    const second = bytes[at++];
    if (second < (lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80)) return start;
    if (second > (lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf)) return start;
    if (lead >= 0xe0 && bytes[at++] >> 6 !== 2) return start;
    if (lead >= 0xf0 && bytes[at++] >> 6 !== 2) return start;
  }
  return -1;
}

/** The text of a file that `read` copies into the arena. */
function decodeFile(sizeBytes: number, read: (offset: number) => void): string {
  const mostBytes = Math.floor(config.saveLimitBytes / Share.OfSave);
  if (sizeBytes > mostBytes) {
    throw Error(`${sizeBytes} bytes is over the limit of ${mostBytes}; split it`);
  }
  const offset = allocate(sizeBytes + 4, 'the text');
  try {
    if (!hasRoom(sizeBytes * Share.Copies, sizeBytes * 2)) heapFull('the text');
    if (sizeBytes) read(offset);
    // A zero is how UTF-16 without a BOM shows itself.
    const zero = bytes.indexOf(0, offset);
    let bad = findBadCharacter(offset, zero);
    if (bad < 0 && zero < offset + sizeBytes) bad = zero;
    if (bad >= 0) {
      let line = 1;
      for (let at = offset; at < bad; at++) if (bytes[at] === 10) line++;
      throw Error(`line ${line} is not UTF-8; save the file as UTF-8`);
    }
    const bomBytes = (words[offset >> 2] & 0xffffff) === 0xbfbbef ? 3 : 0;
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
  const fs = require('fs');
  try {
    const path = writtenPath(name);
    if (fs.exists(path)) {
      const { size } = fs.stat(path);
      return decodeFile(size, (offset) => readInto(path, bytes, offset, size));
    }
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
  return replaceFile(writtenPath(name), content, 0, content.length);
}

/** Forgets what `writeText` wrote, so that the game's own file is read again. */
export function removeText(name: string): WriteResult {
  return removeFile(writtenPath(name));
}
