import type { Builtins } from './realm.ts';

const enum Colour {
  Normal = 0,
  Red = 31,
  Grey = 90,
  Yellow = 93,
  Magenta = 95,
  Cyan = 96,
}

/** `console.log` begins by wiping the REPL's prompt. */
const WIPE_LINE = '\x1b[2K\r\x1b[0m';
const CONSOLE_DEPTH = 2;
const RESULT_DEPTH = 3;

/** Writes values to USB serial as Kaluma does, escape codes included. */
export class Printer {
  constructor(
    private readonly builtins: Builtins,
    readonly write: (text: string) => void,
  ) {}

  /** `console.log` and `console.error`, which do the same. */
  log(values: unknown[]): void {
    if (values.length === 0) return;
    const parts = values.map((value) =>
      typeof value === 'string' ? value : this.format(value, CONSOLE_DEPTH, ''),
    );
    this.write(`${WIPE_LINE}${parts.join(' ')}\r\n`);
  }

  /** The value of a REPL line. */
  result(value: unknown): void {
    this.write(`${this.format(value, RESULT_DEPTH, '')}\r\n`);
  }

  /** An exception that nothing caught. */
  error(error: unknown): void {
    this.write(paint(Colour.Red, `${describe(error)}\r\n`));
  }

  private format(value: unknown, depth: number, indent: string): string {
    if (value === undefined || value === null) return paint(Colour.Grey, String(value));
    if (typeof value === 'string') return paint(Colour.Yellow, `'${value}'`);
    if (typeof value === 'function') return paint(Colour.Cyan, '[Function]');
    if (typeof value === 'symbol') return paint(Colour.Cyan, '[Symbol]');
    if (typeof value !== 'object') return paint(Colour.Magenta, String(value));

    const type = Object.prototype.toString.call(value).slice('[object '.length, -1);
    if (type === 'ArrayBuffer') {
      return `ArrayBuffer { byteLength:${paint(Colour.Magenta, String((value as ArrayBuffer).byteLength))}}`;
    }
    if (type === 'DataView' || type === 'Promise') return paint(Colour.Cyan, `[${type}]`);
    const isList = type.endsWith('Array');
    if (depth === 0) return paint(Colour.Cyan, `[${isList ? type : 'Object'}]`);
    if (value instanceof this.builtins.Error) return paint(Colour.Red, describe(value));

    const inner = `${indent}  `;
    const items = isList
      ? Array.from(value as unknown[], (item) => this.format(item, depth - 1, inner))
      : Object.entries(value).map(([key, item]) => `${key}: ${this.format(item, depth - 1, inner)}`);
    const body = items.length ? `\r\n${inner}${items.join(`,\r\n${inner}`)}\r\n${indent}` : '';
    if (!isList) return `{${body}}`;
    return type === 'Array' ? `[${body}]` : `${type} [${body}]`;
  }
}

function paint(colour: Colour, text: string): string {
  return `\x1b[${colour}m${text}\x1b[${Colour.Normal}m`;
}

function describe(error: unknown): string {
  try {
    return String(error);
  } catch {
    // Anything can be thrown, even an object with no `toString`.
    return '[Object]';
  }
}
