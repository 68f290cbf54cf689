import { latin1Bytes } from '../console/latin1.ts';
import { ERRNO_MESSAGES, ErrnoError, type Errno } from './errno.ts';
import type { Builtins } from './realm.ts';

/** What Kaluma's native functions have in common: argument checks, and errors of the program's realm. */
export class Native {
  /** Kaluma's global of that name. */
  readonly SystemError: new (errno: Errno) => Error;

  constructor(readonly builtins: Builtins) {
    this.SystemError = class SystemError extends builtins.Error {
      constructor(readonly errno: Errno) {
        super(ERRNO_MESSAGES[errno]);
      }
    };
  }

  /** `args[index]`, which must be a number. Kaluma takes `fallback` for a missing one, never for `undefined`. */
  number(args: unknown[], index: number, name: string, fallback?: number): number {
    const value = index < args.length ? args[index] : fallback;
    if (typeof value === 'number') return value;
    throw new this.builtins.TypeError(`"${name}" argument must be a number`);
  }

  /** `value`, which must be a string. */
  string(value: unknown, name: string): string {
    if (typeof value === 'string') return value;
    throw new this.builtins.TypeError(`"${name}" argument must be a string`);
  }

  /** Whether `value` is one of the program's `Uint8Array`s. */
  isBytes(value: unknown): value is Uint8Array {
    return value instanceof this.builtins.Uint8Array;
  }

  /** What a serial bus sends for `data`. Of a view, Kaluma sends the whole buffer. */
  wireBytes(data: unknown): Uint8Array {
    if (typeof data === 'string') return latin1Bytes(data);
    if (this.isBytes(data)) return new Uint8Array(data.buffer);
    throw new this.builtins.TypeError('The data argument must be Uint8Array or string.');
  }

  /** A copy of `bytes` that belongs to the program. */
  bytes(bytes: ArrayLike<number>): Uint8Array {
    return new this.builtins.Uint8Array(bytes);
  }

  /** Runs `work`, turning an `ErrnoError` into the program's `SystemError`. */
  system<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw error instanceof ErrnoError ? new this.SystemError(error.errno) : error;
    }
  }
}
