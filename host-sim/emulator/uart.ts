import type { GPIOPin } from 'rp2040js';
import type { LinkWiring } from '../../runtime/core/board/board.ts';
import { sample, type Socket, type Word, WORD_BITS } from '../hardware/socket.ts';
import { type Alarm, type Clock, CLOCK_HERTZ } from './clock.ts';
import { fault } from './fault.ts';
import type { Registers } from './memory-map.ts';

/** The PL011's registers, from section 4.2.8 of the datasheet. */
export const Uar = {
  DR: 0x00,
  FR: 0x18,
  IBRD: 0x24,
  FBRD: 0x28,
  LCR_H: 0x2c,
  CR: 0x30,
  IFLS: 0x34,
  IMSC: 0x38,
  RIS: 0x3c,
  MIS: 0x40,
  ICR: 0x44,
} as const;
/** The FUNCSEL that gives a pin to its UART. */
export const FUNCTION_UART = 2;

const Flag = { BUSY: 0x08, RXFE: 0x10, TXFF: 0x20, RXFF: 0x40, TXFE: 0x80 } as const;
const Control = { UARTEN: 0x001, TXE: 0x100, RXE: 0x200 } as const;
const Interrupt = { RX: 0x10, TIMEOUT: 0x40 } as const;
/** Eight bits, no parity, one stop bit, FIFOs on. */
const PLAIN_FORMAT = 0x70;
const FIFO_WORDS = 32;
/** How full the FIFO is when it interrupts, by RXIFLSEL. */
const RX_LEVELS = [4, 8, 16, 24, 28];
const TIMEOUT_BITS = 32;

/** A UART with its two FIFOs, and the time that each word takes. What comes to a full FIFO is lost. */
export class Uart implements Registers {
  /** Called as each word starts to leave. */
  onSend: (word: Word) => void = () => {};
  private readonly values = new Map<number, number>();
  /** The first is on the wire, and no longer in the FIFO. */
  private readonly sending: number[] = [];
  private readonly received: number[] = [];
  private timedOut = false;
  private readonly sent: Alarm;
  private readonly timeout: Alarm;

  constructor(
    private readonly name: string,
    private readonly clock: Clock,
    private readonly setInterrupt: (high: boolean) => void,
  ) {
    this.sent = clock.createAlarm(() => {
      this.sending.shift();
      if (this.sending.length) this.startWord();
    });
    this.timeout = clock.createAlarm(() => {
      this.timedOut = this.received.length > 0;
      this.updateInterrupt();
    });
    this.reset();
  }

  reset(): void {
    this.values.clear();
    this.values.set(Uar.CR, Control.TXE | Control.RXE).set(Uar.IFLS, 0x12);
    this.sending.length = this.received.length = 0;
    this.timedOut = false;
    this.sent.cancel();
    this.updateInterrupt();
  }

  /** Takes a word whose stop bit has just come. */
  hear(word: Word): void {
    if (!this.isOn(Control.RXE)) return;
    if (this.received.length < FIFO_WORDS) this.received.push(sample(word, CLOCK_HERTZ / this.bitCycles));
    this.timeout.setAt(this.clock.cycles + Math.round(TIMEOUT_BITS * this.bitCycles));
    this.updateInterrupt();
  }

  read(offset: number): number {
    const { sending, received } = this;
    switch (offset) {
      case Uar.DR: {
        const byte = received.shift() ?? 0;
        this.timedOut &&= received.length > 0;
        this.updateInterrupt();
        return byte;
      }
      case Uar.FR:
        return (
          (sending.length ? Flag.BUSY : 0) |
          (sending.length > FIFO_WORDS ? Flag.TXFF : sending.length < 2 ? Flag.TXFE : 0) |
          (received.length === FIFO_WORDS ? Flag.RXFF : received.length ? 0 : Flag.RXFE)
        );
      case Uar.RIS:
        return this.raised;
      case Uar.MIS:
        return this.raised & this.read(Uar.IMSC);
      default:
        return this.values.get(offset) ?? 0;
    }
  }

  write(offset: number, value: number, written: number): void {
    if (offset === Uar.DR) return this.queue(written & 0xff);
    if (offset === Uar.IMSC && value & ~(Interrupt.RX | Interrupt.TIMEOUT)) {
      fault(`of ${this.name}'s interrupts, only those for receiving are modelled`);
    }
    if (offset !== Uar.ICR) this.values.set(offset, value);
    else if (written & Interrupt.TIMEOUT) this.timedOut = false;
    this.updateInterrupt();
  }

  private get bitCycles(): number {
    return 16 * (this.read(Uar.IBRD) + this.read(Uar.FBRD) / 64);
  }

  private get raised(): number {
    const level = RX_LEVELS[(this.read(Uar.IFLS) >> 3) & 7];
    return (this.received.length >= level ? Interrupt.RX : 0) | (this.timedOut ? Interrupt.TIMEOUT : 0);
  }

  private isOn(direction: number): boolean {
    const control = this.read(Uar.CR);
    return (control & Control.UARTEN) > 0 && (control & direction) > 0 && this.bitCycles > 0;
  }

  private queue(byte: number): void {
    if (!this.isOn(Control.TXE)) fault(`${this.name} was given a byte while disabled`);
    if (this.read(Uar.LCR_H) !== PLAIN_FORMAT)
      fault(`${this.name} is modelled only as 8N1 with its FIFOs on`);
    if (this.sending.length > FIFO_WORDS) fault(`${this.name} was given a byte with its FIFO full`);
    if (this.sending.push(byte) === 1) this.startWord();
  }

  private startWord(): void {
    this.sent.setAt(this.clock.cycles + Math.round(WORD_BITS * this.bitCycles));
    this.onSend({ byte: this.sending[0], baud: CLOCK_HERTZ / this.bitCycles });
  }

  private updateInterrupt(): void {
    this.setInterrupt(this.read(Uar.MIS) !== 0);
  }
}

/** Connects a socket to a UART, for as long as the link's pins are given to it. */
export function wireSocket(
  socket: Socket,
  { tx, rx }: LinkWiring,
  pins: readonly GPIOPin[],
  uart: Uart,
  clock: Clock,
): void {
  const { incoming } = socket;
  const arrival = clock.createAlarm(() => {
    const word = incoming.shift();
    if (word && pins[rx].functionSelect === FUNCTION_UART) uart.hear(word);
    socket.onIncoming();
  });
  socket.onIncoming = () => {
    if (!incoming.length || arrival.dueCycle !== Infinity) return;
    arrival.setAt(clock.cycles + Math.round((WORD_BITS * CLOCK_HERTZ) / incoming[0].baud));
  };
  socket.onIncoming();
  uart.onSend = (word) => void (pins[tx].functionSelect === FUNCTION_UART && socket.onSend(word));
}
