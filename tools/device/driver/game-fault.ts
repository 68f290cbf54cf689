import { EvaluationError, GameError, MachineError } from './errors.ts';
import { Fault } from '../../base/fault.ts';

/** Throws what stopped a game as the input's fault. */
export function asFault(error: unknown): never {
  const fromDevice = [GameError, MachineError, EvaluationError].some((type) => error instanceof type);
  throw fromDevice ? new Fault((error as Error).message) : error;
}
