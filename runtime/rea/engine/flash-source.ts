import { within } from '../../core/files/fault.ts';
import { openFile } from '../../core/files/game-file.ts';
import { textAt, words } from '../../core/kernel/arena.ts';
import { allocate, free } from '../../core/kernel/heap.ts';
import type { StorySource } from './api.ts';

const enum Window {
  /** Holds nearly every chunk, so that a full arena does not stop the story. */
  Bytes = 1536,
}

/** A compiled story among the game's files, read from flash as it is needed. The file stays open. */
export function flashSource(name: string): StorySource {
  try {
    const file = openFile(name);
    const window = allocate(Window.Bytes, 'reading a story');
    return {
      text(position, length) {
        const offset = length > Window.Bytes ? allocate(length, 'a long text') : window;
        file.read(position, offset, length);
        const text = textAt(offset, length);
        if (offset !== window) free(offset);
        return text;
      },
      pair(position) {
        file.read(position, window, 8);
        return [words[window / 4], words[window / 4 + 1]];
      },
    };
  } catch (error) {
    throw within(name, error);
  }
}
