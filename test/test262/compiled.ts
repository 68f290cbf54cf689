// Runs tests with every function compiled that can be. Making a program is slow, so many tests share one.
import { FLASH_BASE } from '../../host-sim/emulator/memory-map.ts';
import { FlashMap } from '../../runtime/core/board/flash-map.ts';
import { place } from '../../tools/bytecode/place.ts';
import { translate } from '../../tools/bytecode/translate.ts';
import { requireFirmware } from '../../tools/uf2/firmware.ts';
import { isCompiledFunction } from './is-compiled.ts';
import { ChipRunner } from './on-chip.ts';
import type { Case } from './selection.ts';
import type { Outcome } from './verdict.ts';

/** The machine code of this much text fits in the program's area, beside a harness. */
const BATCH_CHARACTERS = 60_000;

/** How much of a test was compiled: all that can be of its body, only functions within it, or only the harness. */
export type Reach = 'body' | 'functions' | 'harness';

/** How a test ended in a compiled program. */
export interface CompiledOutcome extends Outcome {
  reach: Reach;
}

/** A test that has been lowered, and whether it means the same as the body of a function. */
export interface Candidate extends Case {
  canWrap: boolean;
}

const functionOf = ({ code }: Case): string => `function(){${code}\n}`;

/** A test whose script is the body of a function. */
export const wrapped = (test: Case): Case => ({ ...test, code: `(${functionOf(test)}).call(this)` });

/** Splits tests into lists that can share a program, since they have the same harness. */
export function batchesOf<Test extends Case>(tests: Test[]): Test[][] {
  const batches: Test[][] = [];
  const open = new Map<string, { batch: Test[]; characters: number }>();
  for (const test of tests) {
    const key = test.includes.join();
    if ((open.get(key)?.characters ?? Infinity) + test.code.length > BATCH_CHARACTERS) {
      open.set(key, { batch: [], characters: 0 });
      batches.push(open.get(key)!.batch);
    }
    open.get(key)!.batch.push(test);
    open.get(key)!.characters += test.code.length;
  }
  return batches;
}

/** Makes programs of the built-ins, a harness and tests, and runs each test from the same fresh state. */
export class CompiledRunner {
  constructor(
    private readonly builtIns: string,
    private readonly readHarness: (name: string) => string,
    private readonly limitMs: number,
  ) {}

  /** Runs one of `batchesOf`. A test that cannot be wrapped is parsed by the chip, and calls the compiled harness. */
  async run(batch: Candidate[]): Promise<CompiledOutcome[]> {
    let chip: ChipRunner;
    try {
      chip = await this.start(batch);
    } catch (error) {
      if (batch.length === 1)
        return [{ error: { text: (error as Error).message, isEarly: false }, printed: '', reach: 'harness' }];
      // Halving finds the test that is to blame.
      const half = batch.length >> 1;
      return [...(await this.run(batch.slice(0, half))), ...(await this.run(batch.slice(half)))];
    }
    const reaches = batch.map(({ canWrap }, index): Reach => {
      if (!canWrap) return 'harness';
      return isCompiledFunction(chip.chip, chip.evaluate(`$tests[${index}]`).value) ? 'body' : 'functions';
    });
    return batch.map((test, index) => {
      const code = test.canWrap ? `$tests[${index}].call(this)` : test.code;
      return { ...chip.run({ ...test, code, includes: [] }), reach: reaches[index] };
    });
  }

  private async start(batch: Candidate[]): Promise<ChipRunner> {
    const script = [
      `"use strict"`,
      this.builtIns,
      ...batch[0].includes.map(this.readHarness),
      `var $tests=[${batch.map((test) => (test.canWrap ? functionOf(test) : 0))}],$witness=()=>{}`,
    ].join('\n;');
    const program = await translate(script, requireFirmware(), {
      isCompiled: true,
      capacityBytes: FlashMap.Engine - FlashMap.Program,
    });
    if ('error' in program) throw new Error(program.error);
    if (program.uncompiled.some(({ why }) => /no room/.test(why)))
      throw new Error('flash has no room for it');
    const chip = new ChipRunner('', () => '', this.limitMs, place(program, FLASH_BASE + FlashMap.Program));
    // `translate` falls back on bytecode without a word.
    if (!isCompiledFunction(chip.chip, chip.evaluate('$witness').value))
      throw new Error('nothing was compiled');
    return chip;
  }
}
