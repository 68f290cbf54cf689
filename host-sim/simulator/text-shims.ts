import { latin1Bytes, latin1Text } from '../console/latin1.ts';
import type { Native } from './native.ts';

/** Kaluma's `btoa` breaks its output into lines, as MIME does. */
const BASE64_LINE = /.{1,72}/g;

/** Kaluma's `TextEncoder`, `TextDecoder`, `btoa` and `atob`. */
export function textGlobals(native: Native): object {
  const { builtins } = native;

  class Codec {
    readonly encoding: string;

    constructor(...args: unknown[]) {
      this.encoding = args.length ? native.string(args[0], 'label') : 'utf-8';
    }

    protected isAscii(): boolean {
      if (this.encoding === 'ascii' || this.encoding === 'utf-8') return this.encoding === 'ascii';
      throw new builtins.Error('Unsupported encoding.');
    }
  }

  return {
    TextEncoder: class extends Codec {
      encode(input: unknown): Uint8Array {
        const text = native.string(input, 'input');
        return native.bytes(this.isAscii() ? latin1Bytes(text) : new TextEncoder().encode(text));
      }
    },
    TextDecoder: class extends Codec {
      decode(input: unknown): string {
        if (!native.isBytes(input)) throw new builtins.Error('input must be Uint8Array.');
        return this.isAscii() ? latin1Text(input) : decodeUnchecked(input);
      }
    },
    btoa(data: unknown): string | undefined {
      if (typeof data !== 'string' && !native.isBytes(data)) {
        throw new builtins.TypeError('Unsupported binary data.');
      }
      const bytes = typeof data === 'string' ? latin1Bytes(data) : data;
      return btoa(latin1Text(bytes)).match(BASE64_LINE)?.join('\n');
    },
    atob(encoded: unknown): Uint8Array | undefined {
      const digits = native.string(encoded, 'encodedData').replace(/[^A-Za-z0-9+/=]/g, '');
      const data = /^(?:[^=]{4})*(?:[^=]{3}=|[^=]{2}==|$)/.exec(digits)?.[0];
      return data && digits.length % 4 === 0 ? native.bytes(latin1Bytes(atob(data))) : undefined;
    },
  };
}

/** What `process.binding('net')` gives. `arena` gives the arena's buffer. */
export function textReader(arena: () => ArrayBuffer): (offset: number, length: number) => string {
  return (offset, length) => decodeUnchecked(new Uint8Array(arena(), offset, length));
}

/** Believes each lead byte, as JerryScript does: a stray one swallows what follows it, and a BOM stays. */
function decodeUnchecked(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length;) {
    const lead = bytes[at++];
    const tailBytes = lead < 0x80 ? 0 : lead >= 0xf0 ? 3 : (lead & 0xe0) === 0xc0 ? 1 : 2;
    let codePoint = tailBytes ? lead & (0x3f >> tailBytes) : lead;
    for (let count = 0; count < tailBytes; count++) codePoint = (codePoint << 6) | (bytes[at++] & 0x3f);
    text += String.fromCodePoint(Math.min(codePoint, 0x10ffff));
  }
  return text;
}
