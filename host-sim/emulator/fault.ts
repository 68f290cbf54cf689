/** Something that would crash, hang or misbehave on a real RP2040. */
export class HardwareFault extends Error {
  override name = 'HardwareFault';
}

/** Throws a `HardwareFault`. */
export function fault(reason: string): never {
  throw new HardwareFault(reason);
}

/** An address or a register's value, as eight hex digits. */
export function hex(value: number): string {
  return `0x${(value >>> 0).toString(16).padStart(8, '0')}`;
}
