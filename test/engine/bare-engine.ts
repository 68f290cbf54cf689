// JerryScript on an emulated chip that is at rest, so that a test can call the C code and read the heap.
import { DATA, FUNCTIONS } from '../../firmware/kaluma/addresses.ts';
import { readNativeCode } from '../../tools/uf2/flash-image.ts';
import { ChipRunner } from '../test262/on-chip.ts';

const LIMIT_MS = 60_000;

/** The addresses of our C code's functions and variables. */
export const { symbols } = readNativeCode();

/** Starts an engine, with a program in flash or with none. */
export function startEngine(program?: Uint8Array) {
  const runner = new ChipRunner('', () => '', LIMIT_MS, program);
  const { chip } = runner;
  const call = (address: number, ...parameters: number[]) => chip.callFunction(address, parameters, LIMIT_MS);
  const valueOf = (script: string, limitMs = LIMIT_MS): number => {
    const { value, error } = runner.evaluate(script, limitMs);
    if (error) throw new Error(error.text);
    return value;
  };
  const objects = (): number[] => {
    const all = [];
    for (let at = chip.read(DATA.ecma_gc_objects_cp); at; at = chip.read(at + 4)) all.push(at);
    return all;
  };
  return {
    chip,
    call,
    valueOf,
    objects,
    run: (script: string, limitMs?: number) => runner.textOf(valueOf(script, limitMs)),
    /** The address of an object that nothing refers to. */
    orphan(script: string): number {
      const value = valueOf(script);
      call(FUNCTIONS.jerry_release_value, value);
      return value & ~7;
    },
    /** The heap's figures for all that is allocated, for strings, and for objects, after a collection. */
    figures(): number[] {
      call(symbols.collectGarbage);
      const word = (index: number) => chip.read(DATA.jmem_heap_stats + 4 * index);
      return [word(1), word(7), (word(9) + word(11)) >>> 0];
    },
  };
}
