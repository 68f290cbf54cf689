import { compile, type Uncompiled } from '../compiler/compile.ts';
import { extract } from './extract.ts';
import type { Unplaced } from './layout.ts';
import { parse } from './parser.ts';

/** A script as a program. */
export interface Translated extends Unplaced {
  uncompiled: Uncompiled[];
}

/** How to translate. */
export interface TranslateOptions {
  isCompiled: boolean;
  /** Functions stay bytecode as far as that makes the program fit in this. */
  capacityBytes: number;
}

/** Machine code is a few times the size of its bytecode, so giving up this much of it saves at least a byte. */
const CODE_BYTES_PER_BYTE_SAVED = 1.5;

/** Makes a script into a program, or gives the parser's error. The program may still be too large. */
export async function translate(
  script: string,
  firmwareUf2: Uint8Array,
  { isCompiled, capacityBytes }: TranslateOptions,
): Promise<Translated | { error: string }> {
  for (let roomBytes = capacityBytes; isCompiled && roomBytes > 0;) {
    const compiled = await compile(script, { roomBytes });
    if (!compiled) break;
    const parsed = parse(compiled.script, firmwareUf2);
    // The script as it was written either says what is wrong, or has only just too much for its marks.
    if ('error' in parsed) break;
    const program = extract(parsed, compiled);
    if (program.bytes.length <= capacityBytes) return { ...program, uncompiled: compiled.uncompiled };
    const codeBytes = [...compiled.code.values()].reduce((sum, { bytes }) => sum + bytes.length, 0);
    roomBytes =
      Math.min(roomBytes, codeBytes) -
      CODE_BYTES_PER_BYTE_SAVED * Math.max(program.bytes.length - capacityBytes, 4096);
  }
  const parsed = parse(script, firmwareUf2);
  return 'error' in parsed ? parsed : { ...extract(parsed), uncompiled: [] };
}
