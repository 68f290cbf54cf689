import { DRAFT_VERSION, type Disk, type Draft, type Media, type Saved, type Stamps } from './protocol.ts';
import { filesNamedBy } from './assets.ts';
import { History } from './history.ts';
import type { JsonObject, Path } from './values.ts';
import { decode, packTree, unpackTree } from './wire.ts';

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

/** The state with those files put in, or taken out where there is no media. */
function withFiles(state: Snapshot, changes: [string, Media | undefined][]): Snapshot {
  if (changes.length === 0) return state;
  const files = new Map(state.files);
  for (const [name, media] of changes) {
    if (media) files.set(name, media);
    else files.delete(name);
  }
  return { ...state, files };
}

function namedFilesOf({ root, files }: Snapshot): [string, Media][] {
  const named = filesNamedBy(root);
  return [...files].filter(([name]) => named.has(name.normalize()));
}

const hasGame = ({ root }: Snapshot) => Object.keys(root).length > 0;

/** The draft in a stored text, unless that is damaged or of another version. */
export function decodeDraft(text: string): Draft | undefined {
  try {
    const draft = decode<Draft>(text);
    if (draft.tree) unpackTree(draft.tree);
    return draft.version === DRAFT_VERSION && [draft.base, draft.files].every(Array.isArray)
      ? draft
      : undefined;
  } catch {
    return undefined;
  }
}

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
    return hasGame(this.now);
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

  /** Takes up work that was kept by a tab that is now closed, in place of any of this one's. It can be undone. */
  restore({ tree, files, base }: Draft): void {
    const root = tree ? unpackTree(tree) : this.now.root;
    this.edit('Restore unsaved work', { root, files: new Map([...this.saved.files, ...files]) });
    this.base = base;
    if (!this.findClashes() && !this.disk.fault) this.base = this.disk.stamps;
  }

  /** Notes that `snapshot` is what `disk` now holds, and that the save took the files in `removed` from it. */
  markSaved(snapshot: Snapshot, disk: Disk, removed: Saved['removed']): void {
    // A file that the game does not name was not written, so it counts as unsaved if an undo names it again.
    const files = new Map([...this.saved.files, ...namedFilesOf(snapshot)]);
    for (const [name] of removed) files.delete(name);
    this.saved = { root: snapshot.root, files };
    this.base = (this.disk = disk).stamps;
    this.history.rewrite((state) => {
      const needed = removed.filter(([name]) => !state.files.has(name) && filesNamedBy(state.root).has(name));
      return withFiles(state, needed);
    });
    // From there another start could be chosen, and saved over this game.
    this.history.forgetUpTo((state) => !hasGame(state));
    this.history.endGesture();
  }

  /**
   * Takes in what has changed on disk, unless that would replace unsaved work: then there are `clashes`. Gives the
   * names of the files that it replaced. No undo takes that back, since a save would then overwrite the change.
   */
  reload(disk: Disk): string[] {
    this.disk = disk;
    if (disk.fault || this.findClashes()) return [];
    const known = [...(this.hasGame ? [disk.jsonName] : []), ...namedFilesOf(this.now).map(([name]) => name)];
    const replaced = known.filter((name) => this.hasChanged(name));
    const isNewGame = this.hasChanged(disk.jsonName);
    this.rebase(isNewGame);
    // A game that was removed has nothing to overwrite, so it stays one undo away.
    if (isNewGame && this.hasGame) this.history.forgetUpTo(() => true);
    return replaced;
  }

  /** Settles the clashes. Whichever side loses is one undo away. */
  choose(side: 'mine' | 'disk'): void {
    const [{ root }, mine] = [this.now, this.unsavedFiles()];
    this.rebase(true);
    if (side === 'mine') this.edit('Keep my version', withFiles({ ...this.now, root }, mine));
    this.clashes = [];
    if (this.disk.tree) this.history.forgetUpTo((state) => !hasGame(state));
  }

  private unsavedFiles(): [string, Media][] {
    return namedFilesOf(this.now).filter(([name, media]) => media !== this.saved.files.get(name));
  }

  private hasChanged(name: string): boolean {
    return new Map(this.base).get(name) !== new Map(this.disk.stamps).get(name);
  }

  private findClashes(): boolean {
    const edited = this.isDirty ? [this.disk.jsonName, ...this.unsavedFiles().map(([name]) => name)] : [];
    this.clashes = edited.filter((name) => this.hasChanged(name));
    return this.clashes.length > 0;
  }

  /** Takes in the disk's pictures and, if `takesGame`, its game as a step of its own. */
  private rebase(takesGame: boolean): void {
    const fresh = snapshotOf(this.disk);
    const before = this.saved.files;
    // The disk does not give the picture of a deleted asset, so one that has changed is forgotten until it does.
    const named = filesNamedBy(this.now.root);
    const changed = [...new Set([...before.keys(), ...fresh.files.keys()])]
      .filter((name) => !before.has(name) || this.hasChanged(name))
      .filter((name) => fresh.files.has(name) || !named.has(name))
      .map((name): [string, Media | undefined] => [name, fresh.files.get(name)]);
    const unsaved = new Map(this.unsavedFiles());
    // A picture that was changed elsewhere is changed in the past too, or an undo would save over it.
    this.history.rewrite((state) =>
      withFiles(
        state,
        changed.filter(([name]) => !unsaved.has(name) || state.files.get(name) === before.get(name)),
      ),
    );
    this.saved = withFiles(takesGame ? { root: fresh.root, files: before } : this.saved, changed);
    if (takesGame) this.edit('Reload from disk', this.saved);
    this.base = this.disk.stamps;
  }
}
