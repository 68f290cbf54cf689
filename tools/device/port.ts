/** The line to a board's REPL: a serial port, or a simulated or emulated machine. */
export interface BoardPort {
  /** How messages call it. */
  readonly name: string;
  /** The clock that time limits run on, in milliseconds. */
  readonly nowMs: number;
  /** Called with all that the board prints, escape codes included. */
  onText: (text: string) => void;
  /** Sends ASCII. A failure shows in the next wait. */
  write(text: string): void;
  /** Waits until `done()` holds or the time is up, and says whether it held. Rejects if the board goes away. */
  waitUntil(done: () => boolean, limitMs: number): Promise<boolean>;
  /** Opens the line again, once a board that has restarted is back. */
  reopen(limitMs: number): Promise<void>;
}

/** Makes Kaluma throw in the running script, and drop the input that it has not read. */
export const CTRL_C = '\x03';

/** Told what a long operation is doing, such as `Copying game.json, 40%`. */
export type Progress = (text: string) => void;

/** The machine did not answer in time, or its hardware objected. Only `reset` brings it back. */
export class MachineError extends Error {
  override readonly name = 'MachineError';
}

/** The cable was pulled, the power failed or the board restarted. */
export class Disconnected extends MachineError {}

/** A request or its answer changed on the way. */
export class Garbled extends MachineError {}

/** Code typed at the REPL threw. `message` is the exception as the device describes it. */
export class EvaluationError extends Error {
  override readonly name = 'EvaluationError';
}

/** For `catch`, where the code that was typed cannot throw unless it changed on the way. */
export function asGarbled(error: unknown): never {
  throw error instanceof EvaluationError ? new Garbled(`a request was garbled (${error.message})`) : error;
}
