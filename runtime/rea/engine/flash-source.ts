import { within } from '../../core/files/fault.ts';
import { openFile } from '../../core/files/game-file.ts';
import { bytes, recordAt } from '../../core/kernel/arena.ts';
import { allocate, free } from '../../core/kernel/heap.ts';
import type { StorySource } from './api.ts';

const enum Window {
  /** Holds nearly every chunk, which saves allocating for each. */
  Bytes = 1536,
}

/** A compiled story among the game's files, read from flash as it is needed. The file stays open. */
export function flashSource(name: string): StorySource {
  try {
    const file = openFile(name);
    const window = allocate(Window.Bytes, 'reading a story');
    const decoder = new TextDecoder();
    const { buffer } = bytes;
    // A view costs more than a read, and `subarray` more still.
    const pair = recordAt(window, 2);
    return {
      text(position, length) {
        const offset = length > Window.Bytes ? allocate(length, 'a long text') : window;
        file.read(position, offset, length);
        const text = decoder.decode(new Uint8Array(buffer, offset, length));
        if (offset !== window) free(offset);
        return text;
      },
      pair(position) {
        file.read(position, window, 8);
        return pair;
      },
    };
  } catch (error) {
    throw within(name, error);
  }
}
