import { PIN_COUNT, type Circuit } from './circuit.ts';
import type { VirtualClock } from './clock.ts';
import { Errno } from './errno.ts';
import type { Native } from './native.ts';

const CONSTANTS = { LOW: 0, HIGH: 1, INPUT: 0, OUTPUT: 1, INPUT_PULLUP: 2, INPUT_PULLDOWN: 3 };
const FIRST_ADC_PIN = 26;
/** Not a GPIO: the number that Kaluma gives to the chip's thermometer. */
const TEMPERATURE_PIN = 30;
const ADC_STEPS = 4096;
/** The thermometer's reading in a warm room. */
export const ADC_REST = 868;
/** How many steps a reading wanders above that. */
export const ADC_NOISE_STEPS = 16;
/** Kaluma waits this long before each conversion. */
const ADC_MICROS = 1000;

/** Kaluma's digital and analogue pin functions, and their constants. */
export function gpioGlobals(native: Native, circuit: Circuit, clock: VirtualClock): object {
  const checked = (pin: number): number => {
    if ((pin & 0xff) >= PIN_COUNT) throw new native.SystemError(Errno.EINVPIN);
    return pin & 0xff;
  };
  const pinList = (pins: unknown): number[] => {
    const list: unknown[] = Array.isArray(pins) ? pins : [pins];
    if (list.every((pin) => typeof pin === 'number')) return list.map(checked);
    throw new native.builtins.TypeError('"pin" argument must be a number or number[]');
  };
  return {
    ...CONSTANTS,
    pinMode(...args: unknown[]): void {
      const mode = native.number(args, 1, 'mode', CONSTANTS.INPUT);
      for (const pin of pinList(args[0])) {
        if (mode === CONSTANTS.OUTPUT) circuit.configure(pin, { output: true, pull: undefined });
        else if (mode === CONSTANTS.INPUT) circuit.configure(pin, { output: false });
        else circuit.configure(pin, { output: false, pull: mode === CONSTANTS.INPUT_PULLUP });
      }
    },
    digitalRead: (...args: unknown[]): number => Number(circuit.read(checked(native.number(args, 0, 'pin')))),
    digitalWrite(...args: unknown[]): void {
      const value = native.number(args, 1, 'value', CONSTANTS.LOW);
      // A list of pins takes the bits of the value, the last pin the lowest.
      const levelOf = (bit: number): number => (Array.isArray(args[0]) ? (value >> bit) & 1 : value & 0xff);
      pinList(args[0])
        .reverse()
        .forEach((pin, bit) => circuit.configure(pin, { latch: levelOf(bit) !== 0 }));
    },
    digitalToggle(...args: unknown[]): void {
      const pin = checked(native.number(args, 0, 'pin'));
      circuit.configure(pin, { latch: !circuit.read(pin) });
    },
    analogRead(...args: unknown[]): number {
      const pin = native.number(args, 0, 'pin') & 0xff;
      if (pin < FIRST_ADC_PIN || pin > TEMPERATURE_PIN) throw new native.SystemError(Errno.EINVPIN);
      if (pin !== TEMPERATURE_PIN) circuit.configure(pin, { claimed: true, pull: undefined });
      clock.spend(ADC_MICROS);
      return (ADC_REST + Math.floor(Math.random() * ADC_NOISE_STEPS)) / ADC_STEPS;
    },
  };
}
