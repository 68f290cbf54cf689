import { BUTTON_NAMES, type Board, type ButtonName } from '../../runtime/core/board/board.ts';
import { Panel } from '../hardware/panel.ts';
import type { VirtualClock } from './clock.ts';

/** GPIO 0 to 29. */
export const PIN_COUNT = 30;

/** One GPIO's settings. */
export interface PinState {
  /** Taken over by SPI, a UART or the ADC. Only a reset gives a pin back. */
  claimed: boolean;
  output: boolean;
  /** The level that it drives once it is an output. */
  latch: boolean;
  /** The level that its resistor pulls toward, if it has one. */
  pull?: boolean;
}

/** An open SPI bus. */
export interface SpiSettings {
  hertz: number;
  mode: number;
  sck: number;
  mosi: number;
}

/** What the circuit needs of the machine around it. */
export interface Surroundings {
  clock: VirtualClock;
  heldButtons: ReadonlySet<ButtonName>;
  onPin(pin: number, high: boolean): void;
}

/** The chip's pins and SPI buses, and the buttons and the panel that the board wires to them. */
export class Circuit {
  readonly panel: Panel;
  /** The open buses, by number. */
  readonly buses = new Map<number, SpiSettings>();
  /** The first thing that hardware would not have put up with. The program cannot catch it for good. */
  fault: Error | undefined;

  private readonly pins: PinState[] = Array.from({ length: PIN_COUNT }, floating);

  constructor(
    readonly board: Board,
    private readonly around: Surroundings,
  ) {
    this.panel = new Panel(board.panel, () => around.clock.ms);
  }

  /** What a soft reset does: every pin floats, and the buses close. */
  release(): void {
    this.buses.clear();
    for (let pin = 0; pin < PIN_COUNT; pin++) this.configure(pin, floating());
  }

  /** Changes some of a pin's settings. */
  configure(pin: number, change: Partial<PinState>): void {
    const before = this.driven(pin);
    Object.assign(this.pins[pin], change);
    const level = this.driven(pin);
    if (level === before) return;
    this.watch(() => this.panel.setPin(pin, level));
    if (level !== undefined) this.around.onPin(pin, level);
  }

  /** A pin's level. One that floats reads as noise, and for a button that is a fault. */
  read(pin: number): boolean {
    const button = BUTTON_NAMES.find((name) => this.board.buttons[name] === pin);
    const { pull } = this.pins[pin];
    if (!button) return this.driven(pin) ?? pull ?? Math.random() < 0.5;
    if (!pull) this.fail(new Error(`button ${button} (GPIO ${pin}) was read with no pull-up set`));
    return !this.around.heldButtons.has(button);
  }

  /** Sends bytes, and lets the time pass that the wire needs for them. */
  send(bus: number, bytes: Uint8Array): void {
    const settings = this.buses.get(bus) ?? this.fail(new Error(`SPI${bus} sent while it is not open`));
    const wiring = this.board.panel;
    if (bus === wiring.bus) {
      if (settings.sck !== wiring.sck || settings.mosi !== wiring.mosi) {
        this.fail(
          new Error(`SPI${bus} sent without the panel's pins, GPIO ${wiring.sck} and ${wiring.mosi}`),
        );
      }
      this.panel.setClock(settings.hertz);
      this.panel.setMode(settings.mode);
      this.watch(() => this.panel.write(bytes));
    }
    this.around.clock.spend((bytes.length * 8e6) / settings.hertz);
  }

  /** Runs `work`, and keeps any error that it throws as the machine's fault. */
  watch<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      // A stack overflow is the program's own error, wherever it happens to surface.
      if (/call stack size|too much recursion/.test((error as Error).message)) throw error;
      return this.fail(error as Error);
    }
  }

  private fail(error: Error): never {
    throw (this.fault ??= error);
  }

  private driven(pin: number): boolean | undefined {
    const { claimed, output, latch } = this.pins[pin];
    return output && !claimed ? latch : undefined;
  }
}

function floating(): PinState {
  return { claimed: false, output: false, latch: false, pull: undefined };
}
