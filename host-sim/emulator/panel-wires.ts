import { type GPIOPin, GPIOPinState } from 'rp2040js';
import type { Panel } from '../hardware/panel.ts';
import { fault } from './fault.ts';
import type { Spi } from './spi.ts';

/** The FUNCSEL that gives a pin to its SPI. */
export const FUNCTION_SPI = 1;

/** The level to which the chip drives a pin, or `undefined` if it does not. */
export function drivenLevel(state: GPIOPinState): boolean | undefined {
  return state === GPIOPinState.High ? true : state === GPIOPinState.Low ? false : undefined;
}

/** Connects a panel to the chip's pins and to an SPI, and checks that the two keep in step. */
export function wirePanel(panel: Panel, pins: readonly GPIOPin[], spi: Spi): void {
  const { sck, mosi, dc, cs, reset, backlight } = panel.wiring;
  for (const pin of [dc, cs, reset, backlight]) {
    if (pin === undefined) continue;
    panel.setPin(pin, drivenLevel(pins[pin].value));
    pins[pin].addListener((state, oldState) => {
      if (drivenLevel(state) === drivenLevel(oldState)) return;
      if (spi.busy && (pin === dc || pin === cs))
        fault(`${pin === dc ? 'D/C' : 'CS'} changed while SPI was busy`);
      panel.setPin(pin, drivenLevel(state));
    });
  }
  const clockPin = pins[sck];
  const dataPin = pins[mosi];
  spi.device = {
    setFormat(hertz, mode) {
      panel.setClock(hertz);
      panel.setMode(mode);
    },
    takeWord(word, bits) {
      if (clockPin.functionSelect !== FUNCTION_SPI || dataPin.functionSelect !== FUNCTION_SPI) {
        fault(`SPI sent a word without its pin functions on GPIO ${sck} and ${mosi}`);
      }
      panel.writeWord(word, bits);
    },
  };
}
