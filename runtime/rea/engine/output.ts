// Gathers printed text into lines. A break waits until there is text after it, so commands leave no blank lines.
import { Most } from './format.ts';
import { type Layout, type Line, type Span, Style } from './prose.ts';
import type { Run } from './run.ts';

/** Drops the space that a command at the end of the last line has left, and the line if nothing is left of it. */
function tidy(lines: Line[]): void {
  const line = lines[lines.length - 1];
  if (!line) return;
  const { spans } = line;
  const last = spans[spans.length - 1];
  if (
    last &&
    last.text.endsWith(' ') &&
    !(last.style & Style.Mono) &&
    !(last.text = last.text.slice(0, -1))
  ) {
    spans.pop();
  }
  if (!spans.length && !line.rule && !line.image) lines.pop();
}

export function beginLine(run: Run, layout?: Layout): void {
  tidy(run.lines);
  const line = { spans: [], opens: run.state.gap > 1 };
  run.lines.push(layout ? Object.assign(line, layout) : line);
  run.state.gap = 0;
  run.printed += Most.LineCost;
}

/** `manner` is a span without its text. Spaces do not start a line or follow a space, unless they are `Mono`. */
export function print(run: Run, text: string, manner?: Omit<Span, 'text'>): void {
  const { lines, state } = run;
  let spans = state.gap ? [] : lines[lines.length - 1].spans;
  const last = spans[spans.length - 1];
  if (text[0] === ' ' && !(manner && manner.style & Style.Mono) && (!last || last.text.endsWith(' '))) {
    text = text.replace(/^ +/, '');
  }
  if (!text) return;
  if (state.gap) {
    beginLine(run);
    spans = lines[lines.length - 1].spans;
  }
  run.printed += text.length;
  const key = manner && JSON.stringify(manner);
  if (last && key === run.manner) last.text += text;
  else spans.push(manner ? Object.assign({ text }, manner) : { text, style: 0 });
  run.manner = key;
}

/** Hands over all that has been printed. */
export function takeLines(run: Run): Line[] {
  const { lines } = run;
  tidy(lines);
  run.lines = [];
  run.printed = 0;
  return lines;
}
