import { Fault, type Place, type Problem } from '../../base/fault.ts';
import type { Severity } from '../compiler/api.ts';

/** An author's record as the commands report it. Its message ends with its code, in brackets. */
export interface StoryRecord extends Problem {
  severity: Severity;
  code: string;
}

/** A record. `message` is `what is wrong; what to do`. */
export function record(severity: Severity, code: string, message: string, place: Place): StoryRecord {
  return { ...place, severity, code, message: `${message} [${code}]` };
}

/** The Fault that refuses a whole package. */
export function refusal(code: string, message: string, place: Place): Fault {
  return new Fault([record('fatal', `pkg/${code}`, message, place)]);
}

/** Whether a problem is a record on which validation fails. */
export function isStoryError(problem: Problem): boolean {
  return 'severity' in problem && (problem.severity === 'fatal' || problem.severity === 'error');
}
