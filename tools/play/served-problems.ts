import { Fault, type Problem } from '../base/fault.ts';

/** What a page is told of an error. One that is no Fault is a bug in the tools: it is printed, and the server goes on. */
export function servedProblems(error: unknown): Problem[] {
  if (error instanceof Fault) return error.problems;
  console.error(error);
  return [{ message: String(error) }];
}
