// Keeps the document, the disk and the copies of unsaved work in step.
import { computed, effect, signal } from '@preact/signals';
import { GameDocument } from '../../model/document.ts';
import { levelNames, startLevel } from '../../model/levels.ts';
import { decode, encode } from '../../model/wire.ts';
import { type Draft, DRAFT_VERSION, type News } from '../../model/protocol.ts';
import { change, doc, open, root, snapshot } from './game.ts';
import { complain, orComplain, tell } from './notices.ts';
import { followFocus, select, tab } from './selection.ts';
import { call, folder, isConnected } from './server.ts';

const KEEP_AFTER_MS = 400;

/** The boards to choose from. */
export const boards = signal<string[]>([]);
/** The one that is chosen. */
export const board = signal('');
/** The latest of each kind of news from a job. */
export const jobNews = signal<{ progress?: string; notice?: string }>({});
/** Counts the changes on disk. */
export const diskChanges = signal(0);

const isDirty = computed(() => doc().isDirty);
/** Whether this page has made the kept draft, and so may forget it. Another tab's is not ours to drop. */
let ownsDraft = false;
let isKept = true;
let queue: Promise<unknown> = Promise.resolve();

/** Runs what touches the disk one at a time, so that a save is never mistaken for another's change. */
function inTurn(work: () => Promise<unknown>): Promise<unknown> {
  return (queue = queue.then(work, work));
}

const storageKey = () => `picogame draft ${folder.peek()}/${doc().disk.jsonName}`;

/** The browser's copy is for when the server has stopped. False if it had no room. */
function keepInBrowser(draft?: Draft): boolean {
  try {
    localStorage.removeItem(storageKey());
    if (draft) localStorage.setItem(storageKey(), encode(draft));
    return true;
  } catch {
    return false;
  }
}

function keptInBrowser(): Draft | undefined {
  try {
    const draft = decode<Draft | null>(localStorage.getItem(storageKey()) ?? 'null');
    return draft?.version === DRAFT_VERSION ? draft : undefined;
  } catch {
    return undefined;
  }
}

async function keep(): Promise<void> {
  if (!doc().isDirty && !ownsDraft) return;
  const { now } = doc();
  const draft = doc().isDirty ? doc().draft() : undefined;
  const isInBrowser = keepInBrowser(draft);
  const isOnDisk = await call('keep', { draft }).then(
    () => true,
    () => false,
  );
  ownsDraft = Boolean(draft) || !isOnDisk;
  isKept = now === doc().now && (isOnDisk || isInBrowser);
}

/** Reads the disk again. */
export function reload(): Promise<unknown> {
  return inTurn(async () => {
    const { disk } = await call('open');
    isConnected.value = true;
    change((document) => document.reload(disk));
    diskChanges.value++;
    await keep();
  }).catch(() => (isConnected.value = false));
}

/** Writes the game. */
export function save(): Promise<void> {
  // A name that is still being typed counts.
  document.querySelector('input:focus:not([type=checkbox])')?.dispatchEvent(new Event('change'));
  return orComplain(() =>
    inTurn(async () => {
      if (!doc().hasGame) return;
      const { now } = doc();
      const { disk, warnings } = await call('save', { draft: doc().draft() });
      change((document) => document.markSaved(now, disk));
      await keep();
      tell('Saved');
      complain(warnings, 'warning');
    }),
  );
}

/** Settles a clash with the disk, once the side that loses has been copied. */
export function choose(side: 'mine' | 'disk'): Promise<void> {
  return orComplain(() =>
    inTurn(async () => {
      const copy = await call('setAside', {
        draft: doc().draft(),
        names: doc().clashes,
        loser: side === 'mine' ? 'disk' : 'mine',
      });
      change((document) => document.choose(side));
      complain([{ message: `the other version is in ${copy}, and Undo brings it back` }], 'warning');
    }),
  );
}

function listen(): void {
  const news = new EventSource('news');
  news.onopen = reload;
  news.onerror = () => (isConnected.value = false);
  news.onmessage = ({ data }) => {
    const message: News = JSON.parse(data);
    if (message.type === 'disk') reload();
    else jobNews.value = { ...jobNews.value, [message.type]: message.text };
  };
}

/** Opens the project, with the newest unsaved work that was kept. */
export async function connect(): Promise<void> {
  const { disk, draft, ...choices } = await call('open');
  [folder.value, boards.value, board.value] = [disk.folder, choices.boards, choices.board];
  open(new GameDocument(disk));
  const [kept] = [draft, keptInBrowser()]
    .filter((one) => one != null)
    .sort((a, b) => b.writtenMs - a.writtenMs);
  if (kept && (kept.files.length > 0 || JSON.stringify(kept.tree) !== JSON.stringify(disk.tree))) {
    change((document) => document.restore(kept));
    tell('Your unsaved work is back');
  }
  ownsDraft = Boolean(kept);
  select(['levels', Math.max(0, levelNames(root.value).indexOf(startLevel(root.value)))]);
  if (disk.hasRea && !doc().hasGame) tab.value = 'cards';
  followFocus();
  listen();

  effect(() => {
    void snapshot.value;
    isKept = !isDirty.value;
    const timer = setTimeout(() => inTurn(keep), KEEP_AFTER_MS);
    return () => clearTimeout(timer);
  });
  const keepNow = () =>
    isKept || !(doc().isDirty || ownsDraft) || keepInBrowser(doc().isDirty ? doc().draft() : undefined);
  addEventListener('pagehide', keepNow);
  addEventListener('beforeunload', (event) => keepNow() || event.preventDefault());
}
