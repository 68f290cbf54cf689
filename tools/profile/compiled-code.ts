// Reads the frames of compiled functions by the program's table of places, as firmware/compiled/backtrace.c does.
import { PlaceField } from '../../firmware/compiled-format.ts';
import type { Chip } from '../../host-sim/emulator/chip.ts';
import { LR, PC, SP } from '../../host-sim/emulator/core.ts';
import { FLASH_BASE } from '../../host-sim/emulator/memory-map.ts';
import { isInRam } from './jerryscript.ts';

/** The code from an address to that of the next place. */
interface Place {
  address: number;
  /** Of the blob, the innermost first where code was inlined. The library's functions have none, like the built-ins. */
  lines: number[];
  /** 0 between functions. */
  frameWords: number;
}

/** The high bytes of the instructions that make and drop a frame. PUSH has LR in its list, and POP has PC. */
const enum Opcode {
  MoveStack = 0xb0,
  Push = 0xb5,
  Pop = 0xbd,
}

/** In `Opcode.MoveStack`, above the count of words. */
const GROWS_STACK = 0x80;

/** The machine code of the program that a chip is running. */
export class CompiledCode {
  readonly start: number;
  readonly sizeBytes: number;
  private readonly places: Place[] = [];
  private readonly flash: Buffer;

  /** `table` is the address of the table of places. */
  constructor(
    private readonly chip: Chip,
    readonly table: number,
  ) {
    const { places } = this;
    const flash = (this.flash = Buffer.from(chip.flash.buffer, chip.flash.byteOffset, chip.flash.length));
    for (let index = 1; index <= flash.readUInt32LE(table - FLASH_BASE); index++) {
      const offset = table - FLASH_BASE + index * PlaceField.Bytes;
      const address = flash.readUInt32LE(offset + PlaceField.Address);
      const line = flash.readUInt16LE(offset + PlaceField.Line);
      if (places.at(-1)?.address !== address)
        places.push({ address, lines: [], frameWords: flash.readUInt16LE(offset + PlaceField.FrameWords) });
      if (line) places.at(-1)!.lines.unshift(line);
    }
    this.start = places[0].address;
    this.sizeBytes = places.at(-1)!.address - this.start;
  }

  has(address: number): boolean {
    return this.placeOf(address) !== undefined;
  }

  /** With the core in compiled code: its lines, and those of its callers as far as the engine. */
  linesAtCore(): number[] {
    const { registers } = this.chip.core;
    const place = this.placeOf(registers[PC])!;
    return [...place.lines, ...this.callersAtCore(place)];
  }

  /** The same for where a helper was called, when that has just returned or gone on to a compiled function. */
  linesOfHelper(): number[] {
    const pc = this.chip.core.registers[PC];
    const place = this.placeOf(pc)!;
    const own = this.opcodeAt(pc) >> 8 === Opcode.Push ? [] : this.placeOf(pc - 2)!.lines;
    return [...own, ...this.callersAtCore(place)];
  }

  /** The lines of the frames from an address on the stack upward. The word below it is where the first is to go on. */
  linesFrom(frame: number, returnAddress = this.wordBelow(frame)): number[] {
    const lines: number[] = [];
    for (let place; (place = this.placeOf(returnAddress - 2)); returnAddress = this.wordBelow(frame)) {
      lines.push(...place.lines);
      frame += 4 * place.frameWords;
    }
    return lines;
  }

  /** The function's own frame is not whole while it is being made or dropped. */
  private callersAtCore({ frameWords }: Place): number[] {
    const { registers } = this.chip.core;
    let [pc, frame] = [registers[PC], registers[SP]];
    if (this.opcodeAt(pc) >> 8 === Opcode.Push) return this.linesFrom(frame, registers[LR]);
    let opcode: number;
    for (; (opcode = this.opcodeAt(pc)) >> 8 === Opcode.MoveStack; pc += 2)
      frame += (opcode & GROWS_STACK ? -4 : 4) * (opcode % GROWS_STACK);
    const poppedWords = (opcode & 0x1ff).toString(2).replaceAll('0', '').length;
    return this.linesFrom(frame + 4 * (opcode >> 8 === Opcode.Pop ? poppedWords : frameWords));
  }

  private opcodeAt(address: number): number {
    return this.flash.readUInt16LE(address - FLASH_BASE);
  }

  private wordBelow(address: number): number {
    return isInRam(address - 4, 4) ? this.chip.read(address - 4) : 0;
  }

  private placeOf(address: number): Place | undefined {
    const { places } = this;
    let [low, high] = [0, places.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (places[middle].address <= address) low = middle + 1;
      else high = middle;
    }
    return low && places[low - 1].frameWords ? places[low - 1] : undefined;
  }
}
