import { Header, JsonMode, JsonStatus, LegendField, Limit } from '../../runtime/core/kernel/layout.ts';
import type { Arena } from './arena.ts';
import { scratchSpace } from './heap.ts';
import { type CellTarget, JsonCells } from './json-cells.ts';
import { JsonFault, JsonScanner } from './json-scanner.ts';
import { JsonText } from './json-text.ts';

/** The text at an offset, up to its NUL. */
export function readRules(arena: Arena, offset: number): string {
  if (!arena.span(offset, 0)) return '';
  return String.fromCharCode(...arena.bytes.subarray(offset, offset + Limit.JsonRules)).split('\0')[0];
}

/** Where a character is listed twice, the last entry counts. */
function readLegend(arena: Arena, offset: number): Map<number, number> {
  const count = arena.record(offset, LegendField.Words)?.[LegendField.Count] ?? 0;
  const entries = arena.record(offset + LegendField.Words * 4, count * 2) ?? [];
  const legend = new Map<number, number>();
  for (let i = 0; i < entries.length; i += 2) legend.set(entries[i], entries[i + 1]);
  return legend;
}

function readTarget(arena: Arena, [offset, turns, columns, rows]: number[]): CellTarget | undefined {
  if (columns < 1 || columns > Limit.Frame || rows < 1 || rows > Limit.Frame) return undefined;
  const cells = arena.span(offset, columns * rows);
  return cells && { cells, turns: arena.span(turns, columns * rows), columns, rows };
}

/** One scan, from `Op.JsonBegin` to the `Op.JsonFeed` that ends it. */
export class JsonScan {
  private readonly sink: JsonText | JsonCells;
  private readonly scanner: JsonScanner;
  private textOffset = 0;
  private status = JsonStatus.More;

  /** Takes the arguments of `Op.JsonBegin`. */
  constructor(
    private readonly arena: Arena,
    [mode, position, table, ...target]: number[],
  ) {
    if (mode === JsonMode.Cells) {
      this.sink = new JsonCells(readLegend(arena, table), readTarget(arena, target));
    } else {
      const { offset, bytes } = scratchSpace(arena);
      this.textOffset = offset;
      this.sink = new JsonText(readRules(arena, table), arena.bytes.subarray(offset, offset + bytes));
    }
    this.scanner = new JsonScanner(this.sink, position, mode === JsonMode.File);
  }

  /** `Op.JsonFeed`. A bad address counts as the file's end, and a scan that has ended only repeats its status. */
  feed(address: number, length: number): JsonStatus {
    if (this.status !== JsonStatus.More) return this.status;
    const { arena, sink, scanner } = this;
    const bytes = length ? arena.from(address, length)?.subarray(0, length) : undefined;
    try {
      if (!scanner.feed(bytes)) return JsonStatus.More;
      const isText = sink instanceof JsonText;
      const results = isText
        ? [this.textOffset, sink.length, sink.values]
        : [sink.columns, sink.rows, +sink.turned];
      arena.words.set(results, Header.Out0);
      this.status = JsonStatus.Done;
    } catch (fault) {
      if (!(fault instanceof JsonFault)) throw fault;
      arena.words.set(
        [scanner.position, sink instanceof JsonText ? sink.matchAt(scanner.depth) : 0],
        Header.Out0,
      );
      this.status = fault.status;
    }
    return this.status;
  }
}
