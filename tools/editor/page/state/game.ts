// The open document, as signals for the views.
import { batch, computed, signal } from '@preact/signals';
import type { GameDocument, Snapshot } from '../../model/document.ts';
import { withoutNewLeftovers } from '../../model/leftovers.ts';
import { getAt, setAt } from '../../model/tree.ts';
import type { JsonObject, Path } from '../../model/values.ts';
import { forgetFault } from './notices.ts';

/** Holds the document in a new box after each change to it. */
const opened = signal<{ document: GameDocument }>();

/** The document. A view that calls this follows its changes. */
export const doc = (): GameDocument => opened.value!.document;

/** What is being edited. */
export const snapshot = computed(() => doc().now);

/** The game's JSON. */
export const root = computed(() => snapshot.value.root);

/** The names of the files at the top of the project's folder. */
export const diskNames = (): string[] => doc().disk.stamps.map(([name]) => name);

/** Whether that folder has a file. */
export const hasFile = (name: string): boolean => diskNames().includes(name);

/** Whether there is something to check, play and build. */
export const isRunnable = computed(
  () => !doc().disk.fault && (doc().hasGame || doc().disk.hasRea || hasFile('main.ts')),
);

/** What the views have in hand, which each edit notes. */
export const focus = signal<Path[]>([['levels', 0]]);

/** Makes a document the open one. */
export function open(document: GameDocument): void {
  opened.value = { document };
}

/** Does something to the document, and tells the views. */
export function change<Result>(work: (document: GameDocument) => Result): Result {
  const { document } = opened.peek()!;
  const { now } = document;
  return batch(() => {
    const result = work(document);
    if (document.now.root !== now.root || document.now.files !== now.files) forgetFault();
    open(document);
    return result;
  });
}

/** Edits the game. Edits in a row with one `gesture` are undone together. */
export function edit(label: string, next: JsonObject, gesture?: string): void {
  editAll(label, { root: next }, gesture);
}

/** Edits the game and its files. */
export function editAll(label: string, next: Partial<Snapshot>, gesture?: string): void {
  const { history, now } = opened.peek()!.document;
  const before = (history.continues(gesture) && now.focus?.before) || focus.peek();
  const noted = { before, after: before };
  const tidy = withoutNewLeftovers(now.root, next.root ?? now.root);
  change((document) => document.edit(label, { ...next, root: tidy, focus: noted }, gesture));
  // Whoever made the edit goes on to select its outcome.
  queueMicrotask(() => (noted.after = focus.peek()));
}

/** The value at a path. */
export const valueAt = (path: Path): unknown => getAt(root.value, path);

/** Sets a value from a form. Typing in one field is one step. */
export function setValue(label: string, path: Path, value: unknown, isTyped = false): void {
  edit(
    `Change ${label.toLowerCase()}`,
    setAt(root.value, path, value),
    isTyped ? JSON.stringify(path) : undefined,
  );
}
