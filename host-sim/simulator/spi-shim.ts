import { spiHertz } from '../hardware/panel-models.ts';
import { claimPins, numberOption } from './bus-options.ts';
import type { Circuit } from './circuit.ts';
import { Errno } from './errno.ts';
import type { Native } from './native.ts';

/** The pins that Kaluma allows on each bus. The last of each list is the default. */
const BUS_PINS = [
  { miso: [0, 4, 16], mosi: [3, 7, 19], sck: [2, 6, 18] },
  { miso: [8, 12], mosi: [15, 11], sck: [14, 10] },
];
const DEFAULT_HERTZ = 3_000_000;

/** `require('spi')`. Nothing on our boards answers. */
export function spiModule(native: Native, circuit: Circuit): object {
  class SPI {
    static readonly MODE_0 = 0;
    static readonly MODE_1 = 1;
    static readonly MODE_2 = 2;
    static readonly MODE_3 = 3;
    static readonly MSB = 0;
    static readonly LSB = 1;
    bus?: number;

    constructor(...args: unknown[]) {
      const bus = native.number(args, 0, 'bus');
      const [, options] = args;
      const mode = numberOption(options, 'mode', 0);
      if (mode < 0 || mode > 3) throw new native.builtins.RangeError('SPI mode error.');
      if (!BUS_PINS[bus] || circuit.buses.has(bus)) throw new native.SystemError(Errno.EDEVINIT);
      const { miso, mosi, sck } = claimPins(native, circuit, BUS_PINS[bus], options);
      const baudrate = numberOption(options, 'baudrate', DEFAULT_HERTZ);
      circuit.buses.set(bus, { hertz: spiHertz(baudrate), mode, sck, mosi });
      Object.assign(this, { bus, mode, baudrate, miso, mosi, sck });
    }

    send(...args: unknown[]): number {
      const [data] = args;
      native.number(args, 1, 'timeout', 0);
      const count = native.number(args, 2, 'count', 1);
      const bus = openBus(this);
      const bytes = native.wireBytes(data);
      for (let sent = 0; sent < count; sent++) circuit.send(bus, bytes);
      return bytes.length;
    }

    /** Kaluma sends zeros meanwhile. */
    recv(...args: unknown[]): Uint8Array {
      const bytes = new native.builtins.Uint8Array(native.number(args, 0, 'length'));
      circuit.send(openBus(this), bytes);
      return bytes;
    }

    close(): void {
      circuit.buses.delete(openBus(this));
      delete this.bus;
    }
  }

  function openBus({ bus }: SPI): number {
    if (bus === undefined) throw new native.builtins.ReferenceError('SPI bus is not initialized.');
    return bus;
  }

  return { SPI };
}
