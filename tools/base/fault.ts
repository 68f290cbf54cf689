/** Where a problem lies. Lines and columns count from 1. */
export interface Place {
  file?: string;
  line?: number;
  col?: number;
  /** The way to a value inside a JSON file, such as `assets.hero.src`. */
  path?: string;
}

/** A fault or a warning as plain data. Its message is `what is wrong; what to do`. */
export interface Problem extends Place {
  message: string;
}

/** `file:line:col: path.in.file: message`, leaving out the parts that are not known. */
export function formatProblem({ file, line, col, path, message }: Problem): string {
  const position = file && [file, line, line && col].filter(Boolean).join(':');
  return [position, path, message].filter(Boolean).join(': ');
}

/**
 * The user's input is at fault, not the tool. The command line prints `message`, never a stack
 * trace, and exits with status 1. `message` has one formatted line for each of `problems`.
 */
export class Fault extends Error {
  override readonly name = 'Fault';
  readonly problems: Problem[];
  /** What else was noticed in the same run. */
  warnings: Problem[] = [];
  /** The place of the first problem. */
  readonly file?: string;
  readonly line?: number;
  readonly col?: number;
  readonly path?: string;

  constructor(message: string, place?: Place);
  constructor(problems: Problem[]);
  constructor(what: string | Problem[], place: Place = {}) {
    const problems = typeof what === 'string' ? [{ ...place, message: what }] : what;
    super(problems.map(formatProblem).join('\n'));
    this.problems = problems;
    ({ file: this.file, line: this.line, col: this.col, path: this.path } = problems[0]);
  }
}

/** Runs `work`, and puts any problem that it throws without a file at `place`. */
export function atPlace<Result>(place: Place, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    throw new Fault(error.problems.map((problem) => (problem.file ? problem : { ...place, ...problem })));
  }
}

/** The result of `work`; or, if it throws a Fault, undefined, with the Fault's problems added to `problems`. */
export function attempt<Result>(problems: Problem[], work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    for (const problem of error.problems) problems.push(problem);
    return undefined;
  }
}
