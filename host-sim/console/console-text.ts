import { latin1Bytes, latin1Text } from './latin1.ts';

/** A surrogate pair as JerryScript prints it, in CESU-8, read as Latin-1. */
const PAIR = /\xed[\xa0-\xaf][\x80-\xbf]\xed[\xb0-\xbf][\x80-\xbf]/g;
const UNFINISHED_PAIR = /\xed([\xa0-\xaf]([\x80-\xbf](\xed[\xb0-\xbf]?)?)?)?$/;

function asUtf8(pair: string): string {
  const unit = (at: number): number =>
    0xd000 | ((pair.charCodeAt(at + 1) & 0x3f) << 6) | (pair.charCodeAt(at + 2) & 0x3f);
  return latin1Text(new TextEncoder().encode(String.fromCharCode(unit(0), unit(3))));
}

/** Makes a decoder for what a board prints, which may be cut anywhere. It is UTF-8 but for characters past U+FFFF. */
export function consoleDecoder(): (bytes: Uint8Array) => string {
  const decoder = new TextDecoder();
  let held = '';
  return (bytes) => {
    const text = (held + latin1Text(bytes)).replace(PAIR, asUtf8);
    held = UNFINISHED_PAIR.exec(text)?.[0] ?? '';
    return decoder.decode(latin1Bytes(text.slice(0, text.length - held.length)), { stream: true });
  };
}
