// A level editor with undo and redo: deep copies, deep comparison, and a save by way of JSON.
interface Level {
  name: string;
  tiles: number[][];
  things: { kind: string; at: { x: number; y: number }; tags: string[] }[];
}

function clone<T>(value: T): T {
  if (Array.isArray(value)) return value.map(clone) as T;
  if (typeof value !== 'object' || value === null) return value;
  const copy = {} as T;
  for (const key of Object.keys(value) as (keyof T)[]) copy[key] = clone(value[key]);
  return copy;
}

function isEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!(a instanceof Object && b instanceof Object)) return false;
  const keys = Object.keys(a) as (keyof object)[];
  return keys.length === Object.keys(b).length && keys.every((key) => isEqual(a[key], b[key]));
}

class History<T> {
  private readonly past: T[] = [];
  private future: T[] = [];

  constructor(public present: T) {}

  edit(change: (draft: T) => void): void {
    const draft = clone(this.present);
    change(draft);
    if (isEqual(draft, this.present)) return;
    this.past.push(this.present);
    if (this.past.length > 4) this.past.shift();
    this.present = draft;
    this.future = [];
  }

  undo(): void {
    if (this.past.length === 0) return;
    this.future.unshift(this.present);
    this.present = this.past.pop()!;
  }

  redo(): void {
    if (this.future.length === 0) return;
    this.past.push(this.present);
    this.present = this.future.shift()!;
  }
}

export function work(): number {
  const tiles = Array.from({ length: 4 }, () => new Array<number>(6).fill(0));
  const history = new History<Level>({ name: 'Cellar', tiles, things: [] });
  for (let i = 0; i < 4; i++) {
    history.edit((level) => (level.tiles[i][(i * 5) % 6] = i));
    history.edit((level) => level.things.push({ kind: 'crate', at: { x: i, y: 3 - i }, tags: ['solid'] }));
    history.edit((level) => Object.assign(level.things[0].at, { x: i }));
    history.undo();
    if (i % 2 === 0) history.redo();
  }
  const saved = JSON.stringify(history.present);
  const loaded: Level = JSON.parse(saved);
  return saved.length * 10 + loaded.things.length;
}
