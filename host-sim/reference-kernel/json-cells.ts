import { JsonStatus } from '../../runtime/core/kernel/layout.ts';
import { JsonFault, type JsonSink, type ValueType } from './json-scanner.ts';

/** A tile in the low byte and an orientation in the three bits above it. */
const MAX_CELL = 0x7ff;

/** Where cells go. Those that fall outside it are dropped. */
export interface CellTarget {
  cells: Uint8Array;
  turns?: Uint8Array;
  columns: number;
  rows: number;
}

/** Turns a list of strings, or of lists of whole numbers, into cells. The first row sets the width. */
export class JsonCells implements JsonSink {
  columns = 0;
  rows = 0;
  turned = false;
  private column = 0;
  /** The number being read, if one is. */
  private number: number | undefined;
  private inFraction = false;

  constructor(
    private readonly legend: Map<number, number>,
    private readonly target?: CellTarget,
  ) {}

  /** The first half of an escaped pair, until the next character shows whether it is one. */
  private highSurrogate = 0;

  beginKey(): void {}

  begin(type: ValueType, depth: number): void {
    const fits = depth === 2 ? type === 'number' : type === 'list' || (depth === 1 && type === 'string');
    if (!fits) throw new JsonFault(JsonStatus.NotCells);
    if (depth === 1) this.column = 0;
    if (depth === 2) this.number = 0;
    this.inFraction = false;
  }

  byte(byte: number): void {
    if (this.number === undefined) return;
    const digit = byte - 48;
    if (byte === 46) this.inFraction = true;
    else if (digit < 0 || digit > (this.inFraction ? 0 : 9)) throw new JsonFault(JsonStatus.NotCells);
    else if (!this.inFraction) this.number = this.number * 10 + digit;
    if (this.number > MAX_CELL) throw new JsonFault(JsonStatus.NotCells);
  }

  character(code: number): void {
    if (this.highSurrogate && code >> 10 === 0x37) {
      code = 0x10000 + ((this.highSurrogate & 0x3ff) << 10) + (code & 0x3ff);
      this.highSurrogate = 0;
    }
    this.flushSurrogate();
    if (code >> 10 === 0x36) this.highSurrogate = code;
    else this.put(this.legend.get(code) ?? 0);
  }

  end(_type: ValueType, depth: number): void {
    if (this.number !== undefined) this.put(this.number);
    this.number = undefined;
    if (depth !== 1) return;
    this.flushSurrogate();
    if (!this.rows++) this.columns = this.column;
  }

  private flushSurrogate(): void {
    if (this.highSurrogate) this.put(0);
    this.highSurrogate = 0;
  }

  private put(cell: number): void {
    const column = this.column++;
    const tile = cell & 0xff;
    const turn = tile ? (cell >> 8) & 7 : 0;
    if (turn && (!this.rows || column < this.columns)) this.turned = true;
    const { target } = this;
    if (!target || column >= target.columns || this.rows >= target.rows) return;
    target.cells[this.rows * target.columns + column] = tile;
    if (target.turns) target.turns[this.rows * target.columns + column] = turn;
  }
}
