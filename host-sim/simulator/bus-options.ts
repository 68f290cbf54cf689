// How Kaluma reads the options of an SPI bus or a UART.
import type { Circuit } from './circuit.ts';
import { Errno } from './errno.ts';
import type { Native } from './native.ts';

/** An option that is a number. One of any other type counts as absent. */
export function numberOption(options: unknown, name: string, fallback: number): number {
  const value = (options as Record<string, unknown> | undefined)?.[name];
  return typeof value === 'number' ? value : fallback;
}

/** Takes a pin for each role in `allowed`: the one that `options` names, none if that is negative, or else the last. */
export function claimPins<Role extends string>(
  native: Native,
  circuit: Circuit,
  allowed: Record<Role, number[]>,
  options: unknown,
): Record<Role, number> {
  const pins = Object.entries<number[]>(allowed).map(([role, choices]) => {
    const pin = numberOption(options, role, choices.at(-1)!);
    if (pin >= 0 && !choices.includes(pin)) throw new native.SystemError(Errno.EDEVINIT);
    return [role, pin] as const;
  });
  for (const [, pin] of pins) if (pin >= 0) circuit.configure(pin, { claimed: true, pull: undefined });
  return Object.fromEntries(pins) as Record<Role, number>;
}
