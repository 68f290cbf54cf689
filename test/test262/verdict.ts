import type { Case } from './selection.ts';

/** Runs first. An asynchronous test prints how it ended. */
export const PRELUDE = 'var $printed = ""; function print(text) { $printed += text; }';

/** The error of a test that has used up its emulated time. */
export const OUT_OF_TIME = 'out of time';

/** How a test ended on one engine. */
export interface Outcome {
  /** What was thrown, as text, and whether by the parser. */
  error?: { text: string; isEarly: boolean };
  printed: string;
}

/** Why an outcome is not the right one, or undefined if it is. */
export function failureOf({ negative, isAsync }: Case, { error, printed }: Outcome): string | undefined {
  if (negative) {
    const isRight = error?.text.startsWith(negative.type) && error.isEarly === negative.isEarly;
    return isRight ? undefined : `expected ${negative.type}, but got ${error?.text ?? 'no error'}`;
  }
  if (error) return error.text;
  return !isAsync || printed === 'Test262:AsyncTestComplete' ? undefined : printed || 'it never finished';
}
