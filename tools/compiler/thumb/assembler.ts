// Lays out one function: it chooses the size of each branch, and puts the constants where the loads can reach them.
import { type Condition, encode, encodeBranch, encodeCall, type Form, opposite } from './encode.ts';

/** A place that can be branched to. */
export class Label {
  offset = 0;
}

/** A function's code. `Link` is whatever stands for a word or a callee that is not known yet. */
export interface Assembled<Link, Note> {
  bytes: Buffer;
  words: { offset: number; link: Link }[];
  calls: { offset: number; link: Link }[];
  /** Each holds from its offset to the next. */
  notes: { offset: number; note: Note }[];
}

type Item<Link, Note> =
  | { kind: 'code'; halfword: number }
  | { kind: 'label'; label: Label }
  | { kind: 'note'; note: Note }
  | { kind: 'call'; link: Link }
  | { kind: 'branch'; label: Label; condition?: Condition; bytes: number }
  | { kind: 'load'; register: number; label: Label }
  | { kind: 'pool'; entries: Map<number | Link, Label> };

/** A load reaches 1,020 bytes on. Constants are laid down well before that, by choice where no jump is needed. */
const enum Pool {
  WantedAfterBytes = 600,
  DueAfterBytes = 960,
}
const LONGEST_BRANCH_BYTES = 6;

const reaches = (distance: number, range: number): boolean => distance - 4 >= -range && distance - 4 < range;

/** Takes instructions one by one. The function must have saved lr, since its longest jump is a `bl`. */
export class Assembler<Link, Note> {
  private readonly items: Item<Link, Note>[] = [];
  private pending = new Map<number | Link, Label>();
  /** At most this lies between the first load that waits and the end of its pool. */
  private pendingBytes = 0;

  /** How many instructions and labels it has been given. */
  get count(): number {
    return this.items.length;
  }

  emit(form: Form, ...operands: number[]): void {
    this.halfword(encode(form, operands));
  }

  halfword(halfword: number): void {
    this.add({ kind: 'code', halfword }, 2);
  }

  bind(label: Label): void {
    this.items.push({ kind: 'label', label });
  }

  note(note: Note): void {
    this.items.push({ kind: 'note', note });
  }

  call(link: Link): void {
    this.add({ kind: 'call', link }, 4);
  }

  branch(label: Label, condition?: Condition): void {
    this.add({ kind: 'branch', label, condition, bytes: 2 }, LONGEST_BRANCH_BYTES);
    if (!condition) this.afterJump();
  }

  /** Loads a word. The same link, by identity, shares its place in a pool. */
  load(register: number, word: number | Link): void {
    this.makeRoom();
    if (!this.pending.has(word)) this.pending.set(word, new Label());
    this.items.push({ kind: 'load', register, label: this.pending.get(word)! });
    this.pendingBytes += 6;
  }

  /** Says that the code does not run on from here. */
  afterJump(): void {
    if (this.pendingBytes > Pool.WantedAfterBytes) this.addPool();
  }

  finish(): Assembled<Link, Note> {
    this.addPool();
    let offsets = this.layOut();
    while (this.widenBranches(offsets)) offsets = this.layOut();
    const result: Assembled<Link, Note> = {
      bytes: Buffer.alloc(offsets.at(-1)!),
      words: [],
      calls: [],
      notes: [],
    };
    this.items.forEach((item, index) => write(item, offsets[index], result));
    return result;
  }

  private add(item: Item<Link, Note>, mostBytes: number): void {
    this.makeRoom();
    this.items.push(item);
    if (this.pending.size) this.pendingBytes += mostBytes;
  }

  private makeRoom(): void {
    if (this.pendingBytes < Pool.DueAfterBytes) return;
    const label = new Label();
    this.items.push({ kind: 'branch', label, bytes: 2 });
    this.addPool();
    this.bind(label);
  }

  private addPool(): void {
    if (this.pending.size) this.items.push({ kind: 'pool', entries: this.pending });
    this.pending = new Map();
    this.pendingBytes = 0;
  }

  /** The offset of each item, and then of the end. */
  private layOut(): number[] {
    let offset = 0;
    const offsets = this.items.map((item) => {
      const start = offset;
      if (item.kind === 'label') item.label.offset = offset;
      else if (item.kind === 'branch') offset += item.bytes;
      else if (item.kind === 'call') offset += 4;
      else if (item.kind === 'code' || item.kind === 'load') offset += 2;
      else if (item.kind === 'pool') {
        offset += offset & 2;
        for (const label of item.entries.values()) [label.offset, offset] = [offset, offset + 4];
      }
      return start;
    });
    return [...offsets, offset];
  }

  private widenBranches(offsets: number[]): boolean {
    let hasWidened = false;
    this.items.forEach((item, index) => {
      if (item.kind !== 'branch') return;
      const distance = item.label.offset - offsets[index];
      const skip = item.condition ? 2 : 0;
      const bytes = skip && reaches(distance, 256) ? 2 : skip + (reaches(distance - skip, 2048) ? 2 : 4);
      hasWidened ||= bytes > item.bytes;
      item.bytes = Math.max(item.bytes, bytes);
    });
    return hasWidened;
  }
}

function branchCode(distance: number, bytes: number, condition?: Condition): number[] {
  if (bytes === 2) return [encodeBranch(distance, condition)];
  if (!condition) return encodeCall(distance);
  return [encodeBranch(bytes, opposite(condition)), ...branchCode(distance - 2, bytes - 2)];
}

function write<Link, Note>(item: Item<Link, Note>, offset: number, result: Assembled<Link, Note>): void {
  const put = (...halfwords: number[]): void =>
    halfwords.forEach((halfword, index) => result.bytes.writeUInt16LE(halfword, offset + 2 * index));
  if (item.kind === 'code') put(item.halfword);
  if (item.kind === 'call') result.calls.push({ offset, link: item.link });
  if (item.kind === 'branch') put(...branchCode(item.label.offset - offset, item.bytes, item.condition));
  if (item.kind === 'load')
    put(encode('loadLiteral', [item.register, item.label.offset - ((offset + 4) & ~3)]));
  if (item.kind === 'note') {
    if (result.notes.at(-1)?.offset === offset) result.notes.pop();
    result.notes.push({ offset, note: item.note });
  }
  if (item.kind !== 'pool') return;
  for (const [word, label] of item.entries) {
    if (typeof word === 'number') result.bytes.writeInt32LE(word | 0, label.offset);
    else result.words.push({ offset: label.offset, link: word });
  }
}
