// Runs tests in the patched image. It starts the engine once, and gives each test a copy of the RAM as it was then.
import { FUNCTIONS, INSTRUCTIONS } from '../../firmware/kaluma/addresses.ts';
import { Chip } from '../../host-sim/emulator/chip.ts';
import { PC, SP } from '../../host-sim/emulator/core.ts';
import { FLASH_BASE, REST_ADDRESS, SRAM_BASE, SRAM_BYTES } from '../../host-sim/emulator/memory-map.ts';
import { FlashMap } from '../../runtime/core/board/flash-map.ts';
import { requireFirmware } from '../../tools/uf2/firmware.ts';
import { flashImage } from '../../tools/uf2/flash-image.ts';
import type { Case } from './selection.ts';
import { OUT_OF_TIME, type Outcome, PRELUDE } from './verdict.ts';

const START_LIMIT_MS = 5000;
const UNDEFINED_INSTRUCTION = 0xde00;
/** The top of the stack is kept for reading a message. */
const MESSAGE_BYTES = 1024;
const MESSAGE_OFFSET = SRAM_BYTES - MESSAGE_BYTES;

/** The engine on an emulated chip. */
export class ChipRunner {
  private readonly flash: Uint8Array;
  chip: Chip;
  /** The RAM after each list of harness files has run. */
  private readonly snapshots = new Map<string, Uint8Array>();

  /** `limitMs` is the emulated time that a test may take. A `program` is put in flash, and runs first. */
  constructor(
    builtIns: string,
    private readonly readHarness: (name: string) => string,
    private readonly limitMs: number,
    program?: Uint8Array,
  ) {
    this.flash = flashImage({ blob: program ?? '', pack: new Uint8Array() }, requireFirmware());
    this.chip = this.startedChip();
    this.call('km_io_init', []);
    this.call('km_runtime_init', [program ? 1 : 0, 0]);
    this.prepare(`${builtIns};${PRELUDE}`);
    this.snapshots.set('', this.chip.sram.slice());
  }

  /** Runs one test. Running out of time or of heap, or a fault of the core, is an error like any other. */
  run({ code, includes, isAsync }: Case): Outcome {
    try {
      this.restore(includes);
      const { error } = this.evaluate(code, this.limitMs);
      if (error || !isAsync) return { error, printed: '' };
      this.call('jerry_run_all_enqueued_jobs', [], this.limitMs);
      return { printed: this.textOf(this.evaluate('$printed').value) };
    } catch (error) {
      this.chip = this.startedChip();
      const { message } = error as Error;
      return {
        error: { text: /did not return/.test(message) ? OUT_OF_TIME : message, isEarly: false },
        printed: '',
      };
    }
  }

  /** A chip that has run the image's start-up code, and rests where `main` would begin. */
  private startedChip(): Chip {
    const chip = new Chip({ flash: this.flash });
    const { registers, traps } = chip.core;
    traps.set(FUNCTIONS.main, () => (registers[PC] = REST_ADDRESS));
    traps.set(INSTRUCTIONS.exit_breakpoint, () => {
      throw new Error('the engine gave up, as it does when it is out of heap');
    });
    for (const address of [FUNCTIONS.main, INSTRUCTIONS.exit_breakpoint])
      chip.bus.flash.store(address - FLASH_BASE, UNDEFINED_INSTRUCTION, 2);
    chip.boot();
    chip.runUntil(() => registers[PC] === REST_ADDRESS, START_LIMIT_MS);
    registers[SP] = SRAM_BASE + MESSAGE_OFFSET - 8;
    chip.callFunction(FUNCTIONS.km_rtc_init);
    return chip;
  }

  private restore(includes: string[]): void {
    const snapshot = this.snapshots.get(includes.join());
    if (snapshot) return this.chip.sram.set(snapshot);
    this.restore(includes.slice(0, -1));
    this.prepare(this.readHarness(includes.at(-1)!));
    this.snapshots.set(includes.join(), this.chip.sram.slice());
  }

  private prepare(script: string): void {
    const { error } = this.evaluate(script);
    if (error) throw new Error(`before the test: ${error.text}`);
  }

  private call(name: keyof typeof FUNCTIONS, parameters: number[], limitMs = START_LIMIT_MS): number {
    return this.chip.callFunction(FUNCTIONS[name], parameters, limitMs);
  }

  /** Runs a script in the engine as it is now. The caller has a reference to the value. */
  evaluate(script: string, limitMs?: number): { value: number; error: Outcome['error'] } {
    const bytes = Buffer.from(script);
    this.flash.set(bytes, FlashMap.Pack);
    // The options are a fifth argument, which goes on the stack.
    this.chip.write(this.chip.core.registers[SP], 0);
    const parsed = this.call('jerry_parse', [0, 0, FLASH_BASE + FlashMap.Pack, bytes.length]);
    const isEarly = this.call('jerry_value_is_error', [parsed]) !== 0;
    const value = isEarly ? parsed : this.call('jerry_run', [parsed], limitMs);
    if (!isEarly) this.call('jerry_release_value', [parsed]);
    if (!this.call('jerry_value_is_error', [value])) return { value, error: undefined };
    return {
      value,
      error: { text: this.textOf(this.call('jerry_get_value_from_error', [value, 0])), isEarly },
    };
  }

  /** A value as text. */
  textOf(value: number): string {
    const text = this.call('jerry_value_to_string', [value]);
    const sizeBytes = this.call('jerry_string_to_char_buffer', [
      text,
      SRAM_BASE + MESSAGE_OFFSET,
      MESSAGE_BYTES,
    ]);
    return Buffer.from(this.chip.sram.buffer, MESSAGE_OFFSET, sizeBytes).toString();
  }
}
