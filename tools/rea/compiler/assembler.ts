// Lays instructions out in pages, and pages and data in chunks.
import { Form, hash, MAGIC, Op, Page, Sym } from '../../../runtime/rea/engine/format.ts';
import type { Spot } from './api.ts';

/** Slots of code in a page. It depends on no text's length, so that rewording a story moves no saved position. */
const PAGE_SLOTS = 72;
/** A longer text or constant has a chunk of its own, and is read only when it is wanted. */
const NEAR_LENGTH = 90;
const SYMBOLS_A_BUCKET = 8;
/** More than any board's flash. */
export const MOST_BYTES = 2 ** 24 - 1;

/** A place in the code. In a chunk it becomes its address. */
export class Label {
  address = 0;

  toJSON(): number {
    return this.address;
  }
}

interface Instruction {
  slots: unknown[];
  spot: Spot;
}

/** FNV-1a. */
export function fingerprint(text: string): number {
  let sum = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) sum = Math.imul(sum ^ text.charCodeAt(i), 0x01000193);
  return sum >>> 5;
}

/** Code that is laid out together. One with a name is a section, in which a save may stand. */
export class Routine {
  readonly start = new Label();
  readonly items: (Instruction | Label)[] = [this.start];

  constructor(
    readonly name: string,
    /** Where in the source the next instruction comes from. */
    public spot: Spot,
  ) {}

  /** From `Op.Push` on, an instruction with no operand is given a 0. */
  op(op: Op, ...operands: unknown[]): void {
    const last = this.items.at(-1);
    if (op === Op.Break && last && 'slots' in last && last.slots[0] === op) {
      last.slots[1] = Math.max(last.slots[1] as number, operands[0] as number);
    } else {
      this.items.push({
        slots: op >= Op.Push && !operands.length ? [op, 0] : [op, ...operands],
        spot: this.spot,
      });
    }
  }

  text(text: string): void {
    this.items.push({ slots: [text], spot: this.spot });
  }

  place(label = new Label()): Label {
    this.items.push(label);
    return label;
  }
}

/** Collects a story's routines, constants and symbols, and gives each its place in the compiled form. */
export class Assembler {
  /** Chunk 0 is the header. */
  readonly chunks: unknown[] = [undefined];
  readonly symbols = new Map<string, unknown>();
  /** By address. */
  readonly spots = new Map<number, Spot>();
  private readonly routines: Routine[] = [];
  private readonly names = new Set<string>();
  private readonly shared = new Map<string, Label>();
  private readonly constants = new Map<string, number>();

  /** Gives the number of the first. */
  add(...chunks: unknown[]): number {
    return this.addAll(chunks);
  }

  addAll(chunks: unknown[]): number {
    for (const chunk of chunks) this.chunks.push(chunk);
    return this.chunks.length - chunks.length;
  }

  /** A name like the one wanted, that has not been given before. */
  unique(wanted: string): string {
    let name = wanted;
    for (let n = this.repeats.get(wanted) ?? 1; this.names.has(name); n++) {
      name = `${wanted}~${n}`;
      this.repeats.set(wanted, n);
    }
    this.names.add(name);
    return name;
  }
  private readonly repeats = new Map<string, number>();

  /** A short name for a counter, which stays the same while its description does. */
  key(description: string): string {
    return this.unique(`k${fingerprint(this.unique(description)).toString(36)}`);
  }

  routine(name: string, spot: Spot): Routine {
    const routine = new Routine(name && this.unique(name), spot);
    this.routines.push(routine);
    return routine;
  }

  /**
   * Gives the start of a routine's last piece of code. If an earlier piece is the same, it gives that one's and drops
   * this. Code that has a label in it is never the same.
   */
  share({ items }: Routine, start: Label): Label {
    const from = items.lastIndexOf(start);
    const slots = items.slice(from + 1).flatMap((item) => (item instanceof Label ? [item] : item.slots));
    if (slots.some((slot) => slot instanceof Label)) return start;
    const key = JSON.stringify(slots);
    if (this.shared.has(key)) items.length = from;
    else this.shared.set(key, start);
    return this.shared.get(key)!;
  }

  /** The chunk of a long constant, or nothing for a short one. */
  private far(value: unknown): number | undefined {
    const json = JSON.stringify(value) ?? '';
    if (json.length <= NEAR_LENGTH) return undefined;
    if (!this.constants.has(json)) this.constants.set(json, this.add(value));
    return this.constants.get(json);
  }

  private layOut({ name, items }: Routine): void {
    const section = this.chunks.length;
    let page: unknown[] = [];
    let number = 0;
    let shape = '';
    let pages = 0;
    const here = () => (number << Form.PageShift) + page.length;
    const turn = () => {
      const pageName = name && `${name}/${pages++}`;
      page = [pageName, 0, section];
      number = this.add(page);
      shape = '';
      if (name) this.symbols.set(Sym.Page + pageName, number);
    };
    turn();
    for (const item of items) {
      if (item instanceof Label) {
        item.address = here();
        continue;
      }
      if (page.length > PAGE_SLOTS) {
        const full = page;
        turn();
        full.push(Op.Jump, here());
      }
      let { slots } = item;
      const [op, operand] = slots;
      const isText = typeof op === 'string';
      const far = isText || op === Op.Push ? this.far(isText ? op : operand) : undefined;
      if (far) slots = isText ? [-far] : [Op.Far, far];
      this.spots.set(here(), item.spot);
      page.push(...slots);
      shape += `${isText ? '' : op},`;
      if (name) page[Page.Shape] = fingerprint(shape);
    }
  }

  /** Gives every label its address, and stores the symbols. */
  link(): { symbols: number; buckets: number } {
    for (const routine of this.routines) if (routine.items.length > 1) this.layOut(routine);
    const count = Math.ceil(this.symbols.size / SYMBOLS_A_BUCKET);
    const buckets = Array.from({ length: count }, (): string[] => []);
    for (const symbol of this.symbols.keys()) buckets[hash(symbol) % count].push(symbol);
    const symbols = this.addAll(
      buckets.map((names) => [...names, ...names.map((name) => this.symbols.get(name))]),
    );
    return { symbols, buckets: count };
  }

  /** The whole story. */
  bytes(): Uint8Array {
    const encoder = new TextEncoder();
    // The board's strings are UTF-16, and its decoder is surest with what fits one unit.
    const escape = (unit: string) => `\\u${unit.charCodeAt(0).toString(16)}`;
    const texts = this.chunks.map((chunk) => JSON.stringify(chunk).replace(/[\ud800-\udfff]/g, escape));
    const table = new DataView(new ArrayBuffer((texts.length + 1) * Form.EntryBytes));
    const start = Form.MagicBytes + table.byteLength;
    let position = start;
    [...texts, ''].forEach((text, index) => {
      table.setUint32(index * Form.EntryBytes, position, true);
      position += encoder.encode(text).length;
    });
    const bytes = new Uint8Array(position);
    bytes.set(encoder.encode(MAGIC));
    bytes.set(new Uint8Array(table.buffer), Form.MagicBytes);
    bytes.set(encoder.encode(texts.join('')), start);
    return bytes;
  }
}
