import { report } from '../core/report.ts';

const said = new Set<string>();

/** Logs why a sound is silent. A game may ask for it on every tick, so each line is logged once. */
export function complain(sound: unknown, cause: string): void {
  const line = `sound "${sound}": ${cause}`;
  if (!said.has(line)) report(line);
  said.add(line);
}
