import type { StorySource } from '../../../runtime/rea/engine/api.ts';

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** A compiled story in memory, for the engine in Node or a browser. */
export function bytesSource(bytes: Uint8Array): StorySource {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return {
    text: (position, length) => decoder.decode(bytes.subarray(position, position + length)),
    pair: (position) => [view.getInt32(position, true), view.getInt32(position + 4, true)],
  };
}
