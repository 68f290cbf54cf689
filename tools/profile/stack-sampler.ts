// Finds which lines are running, in bytecode and in compiled code. A helper of compiled code need leave no record of its
// caller, and the stack is full of old return addresses. So a sample that falls in a helper is finished only when the core
// is next in compiled code, where the frames are known. That holds for any helper, wherever it lies and whatever it calls.
import { State } from '../../firmware/compiled-format.ts';
import type { Chip } from '../../host-sim/emulator/chip.ts';
import { PC } from '../../host-sim/emulator/core.ts';
import { readNativeCode } from '../uf2/flash-image.ts';
import { CompiledCode } from './compiled-code.ts';
import { bytecodeFrames, isInRam } from './jerryscript.ts';

/** Byte offsets in an `Entry` of firmware/compiled/state.h. */
const enum EntryField {
  Outer = 0,
  OuterExit = 4,
  Caller = 8,
  Bytes = 12,
}

/** What a helper pushes before it calls the engine. The last word is its return address. */
const EXIT_BYTES = 32;

/** A call of compiled code by the engine. */
interface Entry {
  address: number;
  /** The frame of the bytecode that was running then, or 0. */
  caller: number;
  /** What its innermost function pushed when it last called the engine. That may have returned since. */
  exit: number;
}

/** Takes the blob's line in each running function, the innermost first, and whether that one is interpreted. */
export type StackListener = (lines: number[], isBytecode: boolean) => void;

/** Samples the stack of a game on the emulator, which costs the emulated board nothing. */
export class StackSampler {
  private readonly state = readNativeCode().symbols.compiled;
  private code: CompiledCode | undefined;
  /** Samples that fell in a helper: the address of their entry, and the lines outside it. */
  private waiting: { entry: number; outerLines: number[]; listener: StackListener }[] = [];

  constructor(private readonly chip: Chip) {}

  /** Whether an address is in a compiled function. */
  isCompiled(address: number): boolean {
    return Boolean(this.loadCode()?.has(address));
  }

  /** Tells `listener` what is running now. It may do so later, and by `finish` at the latest. */
  sample(listener: StackListener): void {
    const { core } = this.chip;
    const code = this.loadCode();
    const frames = bytecodeFrames(this.chip);
    const entries = code ? this.entries() : [];
    const innermost = entries[0]?.caller === (frames[0]?.address ?? 0) ? entries.shift() : undefined;
    const calledFrom = (frame: number): number[] =>
      entries
        .filter(({ caller }) => caller === frame)
        .flatMap(({ exit }) => code!.linesFrom(exit + EXIT_BYTES));
    const outerLines = [
      ...frames.flatMap(({ address, line }) => [...calledFrom(address), line]),
      ...calledFrom(0),
    ];

    if (!code || !innermost) return listener(outerLines, frames.length > 0);
    if (code.has(core.registers[PC])) return listener([...code.linesAtCore(), ...outerLines], false);
    this.waiting.push({ entry: innermost.address, outerLines, listener });
    core.watchNextBranch({
      start: code.start,
      sizeBytes: code.sizeBytes,
      onArrival: () => this.arrive(code),
    });
  }

  /** Gives up on any helper that has not returned. */
  finish(): void {
    this.chip.core.watchNextBranch();
    this.answer(() => []);
  }

  /** The helper has returned, or the engine has called other compiled code on its behalf, or an exception has left it. */
  private arrive(code: CompiledCode): void {
    const entries = this.entries();
    this.answer((entry) => {
      const depth = entries.findIndex(({ address }) => address === entry);
      if (depth < 0) return [];
      return depth ? code.linesFrom(entries[depth].exit + EXIT_BYTES) : code.linesOfHelper();
    });
  }

  private answer(linesIn: (entry: number) => number[]): void {
    for (const { entry, outerLines, listener } of this.waiting.splice(0))
      listener([...linesIn(entry), ...outerLines], false);
  }

  /** A program that is all bytecode has none. */
  private loadCode(): CompiledCode | undefined {
    const table = this.chip.read(this.state + State.Places);
    if (table !== (this.code?.table ?? 0)) this.code = table ? new CompiledCode(this.chip, table) : undefined;
    return this.code;
  }

  /** The innermost first. */
  private entries(): Entry[] {
    const { chip, state } = this;
    const entries: Entry[] = [];
    let exit = chip.read(state + State.Exit);
    let address = chip.read(state + State.Entry);
    while (isInRam(address, EntryField.Bytes) && address > (entries.at(-1)?.address ?? 0)) {
      entries.push({ address, caller: chip.read(address + EntryField.Caller), exit });
      exit = chip.read(address + EntryField.OuterExit);
      address = chip.read(address + EntryField.Outer);
    }
    return entries;
  }
}
