import { startOptions } from '../board/wrapper.ts';

const TEMPERATURE_SENSOR = 30;

let state: number | undefined;

/** The generator's whole state: give it to `setSeed` to go on from here. It differs on each boot. */
export function getSeed(): number {
  if (state === undefined) state = startOptions.seed;
  if (state === undefined) {
    // The clock reads the same at every boot, but the converter's last bits are noise.
    state = micros();
    for (let i = 0; i < 8; i++) state = (Math.imul(state, 4099) + analogRead(TEMPERATURE_SENSOR) * 4096) | 0;
  }
  return state;
}

/** Restarts the generator. The same seed gives the same numbers on every back end. */
export function setSeed(seed: number): void {
  state = seed | 0;
}

/** A number from 0 up to but not including 1. */
export function random(): number {
  // A counter through MurmurHash3's final mix, so that neighbouring seeds are as good as any.
  let bits = (state = ((state || getSeed()) + 0x9e3779b9) | 0);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits >>> 8) / 0x1000000;
}

/** A whole number from `low` to `high`, both included. */
export function randomInt(low: number, high: number): number {
  return low + Math.floor(random() * (high - low + 1));
}
