import { join } from 'node:path';
import { buildProject } from '../../tools/build/build.ts';
import type { Build, BuildOptions } from '../../tools/bundle/assemble.ts';
import { PACKAGE_ROOT } from '../../tools/base/files.ts';

/** One line of the report. */
export interface Figure {
  name: string;
  value: number;
  unit: string;
  /** A figure with no budget is shown for information. */
  budget?: number;
  /** Whether the budget is a floor. */
  atLeast?: boolean;
  upstream?: string;
}

/** A benchmark whose parts can be run alone, as `NAME/PART`. */
export interface Suite {
  parts: string[];
  /** Gives each figure as soon as it is measured. */
  measure(parts: string[]): AsyncIterable<Figure>;
}

/** Builds a project in `games/`. */
export function buildGame(path: string, options?: BuildOptions): Promise<Build> {
  return buildProject(join(PACKAGE_ROOT, 'games', path), options);
}

/** The average of some numbers. */
export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** The average that suits ratios. */
export function geometricMean(values: number[]): number {
  return Math.exp(mean(values.map(Math.log)));
}
