// The copies of unsaved work. Each tab has its own, on disk and, for when the server has stopped, in the browser.
import { signal } from '@preact/signals';
import type { Problem } from '../../../base/fault.ts';
import { decodeDraft } from '../../model/document.ts';
import type { Draft, TabDraft } from '../../model/protocol.ts';
import { encode } from '../../model/wire.ts';
import { store, storedUnder } from './browser-store.ts';
import { doc } from './game.ts';
import { call, folder, problemsOf } from './server.ts';

/** Names this tab's copies. */
export const TAB = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** What closed tabs have left unsaved, the newest first. */
export const leftWork = signal<TabDraft[]>([]);

/** Why the disk has no copy of the unsaved work, while the browser has no room for one either. */
export const whyUnkept = signal<Problem[] | undefined>();

/** The state that needs no more keeping, and whether a copy of this tab's may exist. */
let kept: unknown;
let hasCopy = false;

const keyOf = (tab: string) => `picogame draft ${folder.peek()}/${doc().disk.jsonName}${tab && `.${tab}`}`;
const ownDraft = () => (doc().isDirty ? doc().draft() : undefined);

function keepInBrowser(draft?: Draft): boolean {
  hasCopy ||= Boolean(draft);
  return store(keyOf(TAB), draft && encode(draft));
}

/** Brings this tab's copies up to date. Gives whether the disk's is. */
export async function keep(): Promise<boolean> {
  const [{ now }, draft] = [doc(), ownDraft()];
  if (!draft && !hasCopy) return true;
  const isInBrowser = keepInBrowser(draft);
  const refusal = await call('keep', { tab: TAB, draft }).then(() => undefined, problemsOf);
  hasCopy = Boolean(draft || refusal);
  kept = isInBrowser || !refusal ? now : undefined;
  whyUnkept.value = draft && !isInBrowser ? refusal : undefined;
  return !refusal;
}

/** Keeps what it can without waiting, as the tab closes. False if work would be lost. */
export function keepAtOnce(): boolean {
  return kept === doc().now || keepInBrowser(ownDraft()) || !doc().isDirty;
}

/** Removes the copies that a closed tab made. */
export async function forget(tab: string): Promise<void> {
  await call('keep', { tab });
  store(keyOf(tab));
  leftWork.value = leftWork.value.filter((left) => left.tab !== tab);
}

/** Calls `onChange` when another tab stores a draft of this game in the browser. */
export function onStoredDraft(onChange: () => unknown): void {
  addEventListener('storage', ({ key }) => key?.startsWith(keyOf('')) && onChange());
}

/** Finds the `leftWork`. */
export async function findLeftWork(): Promise<void> {
  const { drafts, openTabs } = await call('drafts');
  const inBrowser = storedUnder(keyOf('')).flatMap(([rest, text]) => {
    const draft = /^(\.\w+)?$/.test(rest) && decodeDraft(text);
    return draft ? [{ tab: rest.slice(1), draft }] : [];
  });
  const all = [...drafts, ...inBrowser]
    .filter(({ tab }) => tab !== TAB && !openTabs.includes(tab))
    .sort((a, b) => b.draft.writtenMs - a.draft.writtenMs);
  const newest = all.filter((left) => left === all.find(({ tab }) => tab === left.tab));
  const isOnDisk = ({ draft }: TabDraft) =>
    draft.files.length === 0 && JSON.stringify(draft.tree) === JSON.stringify(doc().disk.tree);
  leftWork.value = newest.filter((left) => !isOnDisk(left));
  // One that cannot be removed does no harm.
  await Promise.allSettled(newest.filter(isOnDisk).map(({ tab }) => forget(tab)));
}
