// A game that saves and checks when the REPL tells it to. It is small, so that it boots quickly.
import { listSaves, readSave, writeSave } from 'picogame-ts';

declare const global: object;

interface Data {
  serial: number;
  filler: string;
}

const fillerOf = (serial: number, length: number): string => `${serial % 10}`.repeat(length);

/** A slot's serial number, or what is wrong with it. */
function serialIn(slot: string): number | string {
  const result = readSave<Data>(slot);
  if (!result.ok) return result.problem;
  const { serial, filler } = result.data;
  return filler === fillerOf(serial, filler.length) ? serial : 'mixed';
}

Object.assign(global, {
  save(slot: string, serial: number, length: number) {
    const result = writeSave(slot, { serial, filler: fillerOf(serial, length) });
    console.log(`<${result.ok ? 'saved' : result.message}>`);
  },
  check() {
    console.log(`<${listSaves().map((slot) => `${slot}:${serialIn(slot)}`)}>`);
  },
});
console.log('<ready>');
