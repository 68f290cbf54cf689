import { bytes } from '../kernel/arena.ts';

/**
 * The length of the character whose first byte is at an offset of the arena, and is not ASCII. If it is not UTF-8, the
 * result is 0 or less: the count of its bytes that are sound, negated.
 */
export function characterBytes(offset: number): number {
  const lead = bytes[offset];
  if (lead < 0xc2 || lead > 0xf4) return 0;
  // The second byte's range shuts out overlong forms, surrogates and what lies past U+10FFFF.
  const second = bytes[offset + 1];
  if (second < (lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80)) return -1;
  if (second > (lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf)) return -1;
  const length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  for (let sound = 2; sound < length; sound++) if (bytes[offset + sound] >> 6 !== 2) return -sound;
  return length;
}
