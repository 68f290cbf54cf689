import { placeOfLine, type SourcePlace } from '../../runtime/core/board/line-table.ts';
import type { Build } from '../bundle/assemble.ts';
import type { Uncompiled } from '../compiler/compile.ts';
import type { SampledTick } from './record.ts';

/** A function that stayed bytecode, at its dearest line. */
export interface UncompiledTime extends SourcePlace {
  /** In its own statements and the built-in functions that they call. */
  msPerTick: number;
  why: string;
}

/** A function is hot if it takes this much of the mean tick, or the second of any one tick. */
const HOT_MEAN_MS = 0.1;
const HOT_TICK_MS = 3;

/**
 * The innermost function that has a statement on a line of the blob. A function starts at the end of the line before its
 * first statement, unless that statement is on the same line of the source as the one around it. A line with no
 * place in the source can be a function's head, which takes the time of destructuring its parameters.
 */
function functionAt(functions: Uncompiled[], line: number, hasPlace: boolean): Uncompiled | undefined {
  const span = ({ lines: [first, last] }: Uncompiled): number => last - first;
  return functions
    .filter(
      ({ lines: [first, last] }) =>
        line === last || (line > first && line < last) || (line === first && !hasPlace),
    )
    .sort((a, b) => span(a) - span(b))[0];
}

/** Those of the game's own functions among `functions` that were hot in `ticks`, the dearest first. */
export function hotUncompiled(build: Build, functions: Uncompiled[], ticks: SampledTick[]): UncompiledTime[] {
  const msIn = (lines: number[], { bytecodeLines }: SampledTick): number =>
    lines.reduce((ms, line) => ms + (bytecodeLines.get(line) ?? 0), 0);
  const meanMs = (lines: number[]): number =>
    ticks.reduce((ms, tick) => ms + msIn(lines, tick), 0) / ticks.length;

  const linesOf = new Map<Uncompiled, number[]>();
  for (const line of new Set(ticks.flatMap(({ bytecodeLines }) => [...bytecodeLines.keys()]))) {
    const owner = functionAt(functions, line, Boolean(placeOfLine(build.config.lines, line)));
    if (owner) linesOf.set(owner, [...(linesOf.get(owner) ?? []), line]);
  }
  const isHot = (lines: number[]): boolean =>
    meanMs(lines) >= HOT_MEAN_MS || ticks.some((tick) => msIn(lines, tick) >= HOT_TICK_MS);
  return [...linesOf]
    .flatMap(
      ([
        {
          lines: [first, last],
          why,
        },
        lines,
      ]) => {
        // A statement that TypeScript adds, such as a subclass's call of `super`, has no place. The runtime has none at all.
        const body = Array.from({ length: last - first }, (_, index) => first + 1 + index);
        const place = [...lines.sort((a, b) => meanMs([b]) - meanMs([a])), ...body]
          .map((line) => placeOfLine(build.config.lines, line))
          .find(Boolean);
        return place && isHot(lines) ? [{ ...place, msPerTick: meanMs(lines), why }] : [];
      },
    )
    .sort((a, b) => b.msPerTick - a.msPerTick);
}
