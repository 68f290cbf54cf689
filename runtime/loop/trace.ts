import { config } from '../core/board/wrapper.ts';
import { placeOfLine } from '../core/board/line-table.ts';
import { report } from '../core/report.ts';

const enum Trace {
  MaxPlaces = 4,
}

function placesOf(error: unknown): string[] {
  // JerryScript's stack is a list of `<eval>:LINE`; a host's is text, with columns and the host's own files.
  const stack = ([] as unknown[]).concat(error && (error as Error).stack).join('\n');
  const frames = /(?:program|eval|>):(\d+)(:\d+\)?)?$/gm;
  const places: string[] = [];
  for (let frame; (frame = frames.exec(stack));) {
    const place = placeOfLine(config.lines, +frame[1]);
    const text = place && `${place.file}:${place.line}`;
    if (text && places.indexOf(text) < 0) places.push(text);
  }
  return places;
}

/** Prints where in the game's own code an error was made, and gives that text. It is empty if nowhere. */
export function trace(error: unknown): string {
  // Whatever called the catcher had no part in the error.
  const callers = placesOf(Error());
  const places = placesOf(error).filter((place) => callers.indexOf(place) < 0);
  const text = places.length ? `at ${places.slice(0, Trace.MaxPlaces).join(', from ')}` : '';
  if (text) report(text);
  return text;
}

/** What was thrown, as text for a player. Only an error of a particular kind has that kind in front. */
export function messageOf(error: unknown): string {
  return String(error).replace(/^Error: /, '');
}
