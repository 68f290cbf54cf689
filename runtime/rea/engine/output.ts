// Gathers printed text into lines. A break waits until there is text after it, so commands leave no blank lines.
import { Most } from './format.ts';
import { type Layout, type Line, type Span, Style } from './prose.ts';
import type { Run } from './run.ts';
import { same } from './values.ts';

/** A span without its text. */
type Manner = Omit<Span, 'text'>;

const PLAIN: Manner = { style: 0 };

function lastSpan(lines: Line[]): Span | undefined {
  const { spans } = lines[lines.length - 1];
  return spans[spans.length - 1];
}

/** Drops the space that a command at the end of the last line has left, and the line if nothing is left of it. */
function tidy(lines: Line[]): void {
  const line = lines[lines.length - 1];
  if (!line) return;
  const { spans } = line;
  const last = lastSpan(lines);
  if (last?.text.endsWith(' ') && !(last.style & Style.Mono)) {
    last.text = last.text.slice(0, -1);
    if (!last.text) spans.pop();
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

function isAlike(span: Span, { style, link, card, footnote, hints }: Manner): boolean {
  const isSameNote =
    span.link === link && span.card === card && span.footnote === footnote && same(span.hints, hints);
  return span.style === style && isSameNote;
}

/** Spaces do not start a line or follow a space, unless they are `Mono`. */
export function print(run: Run, text: string, manner = PLAIN): void {
  const { lines, state } = run;
  const last = state.gap ? undefined : lastSpan(lines);
  if (text[0] === ' ' && !(manner.style & Style.Mono) && (!last || last.text.endsWith(' ')))
    text = text.replace(/^ +/, '');
  if (!text) return;
  if (state.gap) beginLine(run);
  run.printed += text.length;
  if (last && isAlike(last, manner)) last.text += text;
  else lines[lines.length - 1].spans.push({ text, ...manner });
}

/** Hands over all that has been printed. */
export function takeLines(run: Run): Line[] {
  const { lines } = run;
  tidy(lines);
  run.lines = [];
  run.printed = 0;
  return lines;
}
