import { sample, type Socket, UART_PINS, uartBaud, WORD_BITS } from '../hardware/socket.ts';
import { claimPins, numberOption } from './bus-options.ts';
import type { Circuit } from './circuit.ts';
import type { VirtualClock } from './clock.ts';
import { Errno } from './errno.ts';
import type { Native } from './native.ts';

const DEFAULT_BAUD = 115_200;
const DEFAULT_BUFFER_BYTES = 2048;
/** The FIFO, and the word on the wire. */
const UNSENT_WORDS = 33;

interface Port {
  baud: number;
  bufferBytes: number;
  /** Whether it has each of the link's pins. */
  sends: boolean;
  hears: boolean;
  listeners: ((bytes: Uint8Array) => void)[];
  /** When the last word written will have left. */
  idleAtMicros: number;
}

/** Kaluma's UARTs, as 8N1 with no flow control. The one on the board's link pins reaches its socket. */
export class Uarts {
  private readonly ports = new Map<number, Port>();
  /** The pins that each UART has been given. Closing it gives none back. */
  private readonly pins = UART_PINS.map(() => new Set<unknown>());
  /** Up to when the line's words have been taken in. */
  private heardMicros: number;

  constructor(
    private readonly native: Native,
    private readonly circuit: Circuit,
    private readonly clock: VirtualClock,
    private readonly socket: Socket,
  ) {
    this.heardMicros = clock.micros;
    socket.onIncoming = () => void (socket.incoming.length === 1 && (this.heardMicros = clock.micros));
  }

  /** `require('uart')`. */
  module(): object {
    const open = this.open.bind(this);
    const write = this.write.bind(this);
    const { ports, native } = this;
    class UART {
      readonly #number: number;
      readonly #port: Port;

      constructor(...args: unknown[]) {
        this.#number = native.number(args, 0, 'port');
        this.#port = open(this.#number, args[1]);
      }

      on(event: string, listener: (bytes: Uint8Array) => void): this {
        if (event === 'data') this.#port.listeners.push(listener);
        return this;
      }

      write(data: unknown): void {
        write(this.#opened(), data);
      }

      close(): void {
        this.#opened();
        ports.delete(this.#number);
      }

      #opened(): Port {
        if (ports.get(this.#number) === this.#port) return this.#port;
        throw new native.builtins.ReferenceError('UART port is not initialized.');
      }
    }
    return { UART };
  }

  /** Gives listeners what has come since the last turn of Kaluma's loop. */
  runDue(onError: (error: unknown) => void): void {
    const { incoming } = this.socket;
    if (!incoming.length) return;
    const port = [...this.ports.values()].find(({ hears }) => hears);
    const bytes: number[] = [];
    while (incoming.length) {
      const endMicros = this.heardMicros + (WORD_BITS * 1e6) / incoming[0].baud;
      if (endMicros > this.clock.micros) break;
      this.heardMicros = endMicros;
      const word = incoming.shift()!;
      // Kaluma's ring does not notice that it is full, and then seems empty.
      if (port && bytes.push(sample(word, port.baud)) === port.bufferBytes) bytes.length = 0;
    }
    try {
      if (port && bytes.length) for (const listener of port.listeners) listener(this.native.bytes(bytes));
    } catch (error) {
      onError(error);
    }
  }

  private open(number: number, options: unknown): Port {
    const { native, circuit } = this;
    if (!UART_PINS[number] || this.ports.has(number)) throw new native.SystemError(Errno.EDEVINIT);
    const { tx, rx } = claimPins(native, circuit, UART_PINS[number], options);
    const pins = this.pins[number].add(tx).add(rx);
    const { link } = circuit.board;
    const port = {
      baud: uartBaud(numberOption(options, 'baudrate', DEFAULT_BAUD)),
      bufferBytes: numberOption(options, 'bufferSize', DEFAULT_BUFFER_BYTES),
      sends: pins.has(link?.tx),
      hears: pins.has(link?.rx),
      listeners: [],
      idleAtMicros: 0,
    };
    this.ports.set(number, port);
    return port;
  }

  /** It returns once the last byte is in the FIFO. */
  private write(port: Port, data: unknown): void {
    const { native, clock } = this;
    const bytes = native.wireBytes(data);
    const wordMicros = (WORD_BITS * 1e6) / port.baud;
    if (port.sends) for (const byte of bytes) this.socket.onSend({ byte, baud: port.baud });
    port.idleAtMicros = Math.max(port.idleAtMicros, clock.micros) + bytes.length * wordMicros;
    clock.spend(Math.max(0, port.idleAtMicros - UNSENT_WORDS * wordMicros - clock.micros));
  }
}
