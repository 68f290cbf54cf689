import { DRAFT_VERSION, type Disk, type Draft, type Media, type Stamps } from './protocol.ts';
import { History } from './history.ts';
import type { JsonObject, Path } from './values.ts';
import { packTree, unpackTree } from './wire.ts';

/** All that can be edited, at one moment. */
export interface Snapshot {
  /** Empty while the project has no game. */
  root: JsonObject;
  /** Pictures and new sounds, by file name. */
  files: ReadonlyMap<string, Media>;
  /** What was in hand on each side of the edit that led here, for an undo and a redo to select. */
  focus?: { before: Path[]; after: Path[] };
}

const snapshotOf = ({ tree, media }: Disk): Snapshot => ({
  root: tree ? unpackTree(tree) : Object.create(null),
  files: new Map(media),
});

/** A project in the editor: what it is now, how it got there, and how that differs from the disk. */
export class GameDocument {
  readonly history: History<Snapshot>;
  /** The files that have changed on disk and also here. Nothing can be saved until the maker has chosen. */
  clashes: string[] = [];
  private saved: Snapshot;
  /** The disk as the edits started from it. */
  private base: Stamps;

  constructor(public disk: Disk) {
    this.history = new History((this.saved = snapshotOf(disk)));
    this.base = disk.stamps;
  }

  /** The current state. */
  get now(): Snapshot {
    return this.history.now;
  }

  /** Whether there is a game to edit. */
  get hasGame(): boolean {
    return Object.keys(this.now.root).length > 0;
  }

  /** Whether anything is unsaved. */
  get isDirty(): boolean {
    return (this.hasGame && this.now.root !== this.saved.root) || this.unsavedFiles().length > 0;
  }

  /** Makes an edit. One that changes nothing leaves no step. */
  edit(label: string, change: Partial<Snapshot>, gesture?: string): void {
    const next = { ...this.now, ...change };
    if (next.root !== this.now.root || next.files !== this.now.files) this.history.push(next, label, gesture);
  }

  /** The work as the server takes it, optionally with another root. */
  draft(root = this.now.root): Draft {
    const tree = this.hasGame ? packTree(root) : undefined;
    return {
      version: DRAFT_VERSION,
      writtenMs: Date.now(),
      base: this.base,
      tree,
      files: this.unsavedFiles(),
    };
  }

  /** Takes up work that was kept from an earlier visit. Undoing leads to what is on disk. */
  restore({ tree, files, base }: Draft): void {
    const root = tree ? unpackTree(tree) : this.now.root;
    this.edit('Restore unsaved work', { root, files: new Map([...this.now.files, ...files]) });
    this.base = base;
    this.findClashes();
  }

  /** Notes that `snapshot` is what `disk` now holds. */
  markSaved(snapshot: Snapshot, disk: Disk): void {
    this.saved = snapshot;
    this.base = (this.disk = disk).stamps;
    this.history.endGesture();
  }

  /** Takes in what has changed on disk, unless that would replace unsaved work: then there are `clashes`. */
  reload(disk: Disk): void {
    this.disk = disk;
    if (!disk.fault && !this.findClashes()) this.rebase(disk, false);
  }

  /** Settles the clashes. Whichever side loses is one undo away. */
  choose(side: 'mine' | 'disk'): void {
    const mine = this.now;
    this.rebase(this.disk, true);
    if (side === 'mine') this.edit('Keep my version', mine);
    this.clashes = [];
  }

  private unsavedFiles(): [string, Media][] {
    return [...this.now.files].filter(([name, media]) => media !== this.saved.files.get(name));
  }

  private hasChanged(name: string): boolean {
    return new Map(this.base).get(name) !== new Map(this.disk.stamps).get(name);
  }

  private findClashes(): boolean {
    const edited = this.isDirty ? [this.disk.jsonName, ...this.unsavedFiles().map(([name]) => name)] : [];
    this.clashes = edited.filter((name) => this.hasChanged(name));
    return this.clashes.length > 0;
  }

  private rebase(disk: Disk, discard: boolean): void {
    const fresh = snapshotOf(disk);
    const before = this.saved.files;
    const changed = [...fresh.files].filter(([name]) => !before.has(name) || this.hasChanged(name));
    // A picture that was changed elsewhere is changed in the past too, or an undo would save over it.
    this.history.rewrite((state) => {
      const untouched = changed.filter(([name]) => state.files.get(name) === before.get(name));
      return untouched.length > 0 ? { ...state, files: new Map([...state.files, ...untouched]) } : state;
    });
    const isReplaced = discard || this.hasChanged(disk.jsonName);
    this.saved = { root: isReplaced ? fresh.root : this.saved.root, files: new Map([...before, ...changed]) };
    if (isReplaced) this.edit('Reload from disk', this.saved);
    this.base = disk.stamps;
  }
}
