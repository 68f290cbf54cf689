import type { JSONPath } from 'jsonc-parser';
import type { Place, Problem } from '../base/fault.ts';

/** A value from which `checkShape` has taken whatever was wrong or null, so any part may be missing. */
export type Sound<Value> = unknown extends Value
  ? unknown
  : Value extends null
    ? undefined
    : Value extends (infer Item)[]
      ? (Sound<Item> | undefined)[]
      : Value extends object
        ? { [Key in keyof Value]?: Sound<Value[Key]> }
        : Value;

/** Past this many of each, more would only bury the first. */
export const MAX_FINDINGS = 1000;

/** The errors and warnings of one run of `check`. */
export class Findings {
  readonly errors: Problem[] = [];
  readonly warnings: Problem[] = [];
  /** Each path with an error at it or inside it. */
  private readonly spoiled = new Set<string>();

  constructor(private readonly placeOf: (path: JSONPath) => Place) {}

  /** Something that stops the game, or makes it other than it was written. A long message may be put off. */
  error(path: JSONPath, message: string | (() => string)): void {
    if (this.errors.length > MAX_FINDINGS) return;
    for (let length = 0; length <= path.length; length++)
      this.spoiled.add(JSON.stringify(path.slice(0, length)));
    this.add(this.errors, path, message);
  }

  /** Something that is probably not meant. */
  warn(path: JSONPath, message: string | (() => string)): void {
    this.add(this.warnings, path, message);
  }

  /** Whether the value at `path` has an error, so that what depends on it should not be judged. */
  isSpoiled(path: JSONPath): boolean {
    return this.spoiled.size > 0 && this.spoiled.has(JSON.stringify(path));
  }

  private add(problems: Problem[], path: JSONPath, message: string | (() => string)): void {
    if (problems.length > MAX_FINDINGS) return;
    problems.push({ ...this.placeOf(path), message: typeof message === 'string' ? message : message() });
  }
}

/** Problems in the order of their places, with a last line in place of any past the limit. */
export function inOrder(problems: Problem[]): Problem[] {
  const sorted = problems
    .slice(0, MAX_FINDINGS)
    .sort(
      (a, b) =>
        (a.file ?? '').localeCompare(b.file ?? '') ||
        (a.line ?? 0) - (b.line ?? 0) ||
        (a.col ?? 0) - (b.col ?? 0),
    );
  if (problems.length > MAX_FINDINGS) sorted.push({ message: 'there are more; mend these and check again' });
  return sorted;
}

/** The values of a member that may be one value or a list of them, each with its path. */
export function each<Value>(
  values: Value | (Value | undefined)[] | undefined,
  path: JSONPath,
): [Value, JSONPath][] {
  if (!Array.isArray(values)) return values === undefined ? [] : [[values, path]];
  return values.flatMap((value, index): [Value, JSONPath][] =>
    value === undefined ? [] : [[value, [...path, index]]],
  );
}
