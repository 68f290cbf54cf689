// JerryScript's own parser, called in the official image on an emulated chip that has been lent more RAM.
import { DATA, FUNCTIONS, INSTRUCTIONS } from '../../firmware/kaluma/addresses.ts';
import { Chip } from '../../host-sim/emulator/chip.ts';
import { LR, PC, SP } from '../../host-sim/emulator/core.ts';
import { FLASH_BASE, REST_ADDRESS, SRAM_BASE, SRAM_BYTES } from '../../host-sim/emulator/memory-map.ts';
import { FlashMap } from '../../runtime/core/board/flash-map.ts';
import { uf2ToFlash } from '../uf2/uf2.ts';

/** A script that the parser has taken. */
export interface ParsedScript {
  /** Gives the chip's RAM or flash from an address on. */
  memoryAt(address: number): Buffer;
  /** The address of the outermost script's bytecode. */
  script: number;
  /** The address and the size of each of Kaluma's own names. */
  kalumaNames: [address: number, sizeBytes: number][];
  /** The engine's value for a text. */
  stringValue(text: string): number;
}

/** What the parser made of a script. */
export type Parsed = ParsedScript | { error: string };

/** Lent after the real RAM: first a heap, then a stack. Each is several times what the longest script needs. */
const LENT_HEAP_BYTES = 16 << 20;
const LENT_STACK_BYTES = 2 << 20;
/** Emulated time. A script that fills the program's area takes about a tenth of it. */
const LIMIT_MS = 600_000;
const SCRIPT_ADDRESS = FLASH_BASE + FlashMap.Pack;
const STRICT_MODE = 1;
/** In a function object. */
const BYTECODE_OFFSET = 20;
const MAX_MESSAGE_BYTES = 1024;

const enum Thumb {
  Undefined = 0xde00,
  /** `movs r0, #0`. */
  ClearR0 = 0x2000,
}

/** As UTF-8, but that each half of a surrogate pair is a character of its own. */
const toCesu8 = (text: string): Buffer =>
  Buffer.from(
    text.split('').flatMap((character) => {
      const unit = character.charCodeAt(0);
      const last = 0x80 | (unit & 63);
      return unit < 0x80
        ? [unit]
        : unit < 0x800
          ? [0xc0 | (unit >> 6), last]
          : [0xe0 | (unit >> 12), 0x80 | ((unit >> 6) & 63), last];
    }),
  );

function rewrite(chip: Chip, address: number, instruction: Thumb): void {
  chip.bus.flash.store(address - FLASH_BASE, instruction, 2);
}

/** Runs `instead` in place of one of the image's functions. */
function trap(chip: Chip, address: number, instead: () => void): void {
  rewrite(chip, address, Thumb.Undefined);
  chip.core.traps.set(address, instead);
}

/** Runs the image's start-up code, and rests where `main` would begin. */
function startedChip(flash: Uint8Array): Chip {
  const chip = new Chip({ flash, sramBytes: SRAM_BYTES + LENT_HEAP_BYTES + LENT_STACK_BYTES });
  const { registers } = chip.core;
  trap(chip, FUNCTIONS.main, () => (registers[PC] = REST_ADDRESS));
  chip.boot();
  chip.runUntil(() => registers[PC] === REST_ADDRESS, LIMIT_MS);
  registers[SP] = SRAM_BASE + chip.sram.length - 8;
  return chip;
}

/** Parses `script`, which is ASCII and fits in the program's area, as Kaluma would at boot. */
export function parse(script: string, firmwareUf2: Uint8Array): Parsed {
  const flash = uf2ToFlash(firmwareUf2);
  flash.set(Buffer.from(script), SCRIPT_ADDRESS - FLASH_BASE);
  const chip = startedChip(flash);
  const { registers } = chip.core;
  const call = (name: keyof typeof FUNCTIONS, ...parameters: number[]): number =>
    chip.callFunction(FUNCTIONS[name], parameters, LIMIT_MS) >>> 0;
  const memoryAt = (address: number): Buffer =>
    address < SRAM_BASE
      ? Buffer.from(flash.buffer, address - FLASH_BASE)
      : Buffer.from(chip.sram.buffer, address - SRAM_BASE);

  // Searching for each literal among all the earlier ones takes quadratic time, and linking merges them anyway.
  rewrite(chip, INSTRUCTIONS.load_literal_strings, Thumb.ClearR0);
  rewrite(chip, INSTRUCTIONS.load_literal_numbers, Thumb.ClearR0);
  // The image's own conversion can be wrong in the last bit.
  trap(chip, FUNCTIONS.ecma_utf8_string_to_number, () => {
    const number = Number(memoryAt(registers[0]).toString('latin1', 0, registers[1]).replaceAll('_', ''));
    registers.set(new Int32Array(Float64Array.of(number).buffer));
    chip.core.branchExchange(registers[LR]);
  });

  // Its comparison takes a denormal for zero.
  trap(chip, FUNCTIONS.__aeabi_dcmpeq, () => {
    const [a, b] = new Float64Array(registers.slice(0, 4).buffer);
    registers[0] = Number(a === b);
    chip.core.branchExchange(registers[LR]);
  });

  call('jerry_init', 0);
  const lentHeap = SRAM_BASE + SRAM_BYTES;
  call('jmem_heap_insert_block', lentHeap, call('jmem_heap_find_prev', lentHeap), LENT_HEAP_BYTES);
  // A fifth argument goes on the stack.
  chip.write(registers[SP], STRICT_MODE);
  const result = call('jerry_parse', 0, 0, SCRIPT_ADDRESS, script.length);
  if (call('jerry_value_is_error', result)) {
    const text = call('jerry_value_to_string', call('jerry_get_value_from_error', result, 0));
    const spare = lentHeap - MAX_MESSAGE_BYTES;
    const sizeBytes = call('jerry_string_to_char_buffer', text, spare, MAX_MESSAGE_BYTES);
    return { error: memoryAt(spare).toString('utf8', 0, sizeBytes) };
  }
  const strings = new Map<string, number>();
  function stringValue(text: string): number {
    if (strings.has(text)) return strings.get(text)!;
    // The lowest part of the lent stack is never reached.
    const [bytes, address] = [toCesu8(text), lentHeap + LENT_HEAP_BYTES];
    bytes.copy(memoryAt(address));
    strings.set(
      text,
      call('ecma_make_string_value', call('ecma_new_ecma_string_from_utf8', address, bytes.length)),
    );
    return strings.get(text)!;
  }
  return {
    memoryAt,
    stringValue,
    script: chip.read((result & ~7) + BYTECODE_OFFSET),
    kalumaNames: Array.from({ length: chip.read(DATA.num_magic_string_items) }, (_, index) => [
      chip.read(DATA.magic_string_items + 4 * index),
      chip.read(DATA.magic_string_lengths + 4 * index),
    ]),
  };
}
