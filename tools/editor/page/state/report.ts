import { computed, effect, signal } from '@preact/signals';
import type { Problem } from '../../../base/fault.ts';
import { parsePath } from '../../model/shapes.ts';
import { flagsIn } from '../../model/story.ts';
import { type Path, startsWith } from '../../model/values.ts';
import type { Report } from '../../model/protocol.ts';
import { doc, isRunnable, root, snapshot } from './game.ts';
import { modal } from './selection.ts';
import { call, isConnected, problemsOf } from './server.ts';
import { board, diskChanges } from './sync.ts';

const CHECK_AFTER_MS = 350;

/** What `check` last said. */
export const report = signal<Report | undefined>();
/** Whether that is about an earlier state. */
export const isChecking = signal(false);
/** Whether the list of problems is open. */
export const showsProblems = signal(false);

/** A problem, and the value that it is about. */
export interface Finding extends Problem {
  isError: boolean;
  culprit?: Path;
}

/** Errors first. */
export const findings = computed<Finding[]>(() => {
  const { errors = [], warnings = [] } = report.value ?? {};
  const isInGame = ({ file, path }: Problem) => path && file?.normalize().endsWith(doc().disk.jsonName);
  return [...errors, ...warnings].map((problem, index) => ({
    ...problem,
    isError: index < errors.length,
    culprit: isInGame(problem) ? parsePath(problem.path) : undefined,
  }));
});

/** The worst finding at or inside a path. */
export const findingIn = (path: Path): Finding | undefined =>
  findings.value.find(({ culprit }) => culprit && startsWith(culprit, path));

/** The flags of the JSON and of the code. */
export const knownFlags = computed(() =>
  [...new Set([...flagsIn(root.value), ...(report.value?.flags ?? [])])].sort(),
);

/** Checks the work after each pause in it. That also keeps a build ready for Play. */
export function keepChecking(): void {
  let running: Promise<unknown> = Promise.resolve();
  const isPlaying = computed(() => modal.value === 'play');
  effect(() => {
    void [snapshot.value, diskChanges.value, board.value];
    isChecking.value = isRunnable.value && isConnected.value;
    if (!isRunnable.value) report.value = undefined;
    // A check would keep a play's build waiting.
    if (!isChecking.peek() || isPlaying.value) return;
    let isLatest = true;
    const check = async (): Promise<void> => {
      if (!isLatest) return;
      // The first build may have to compile, and the list of problems need not wait for that.
      const quick = !report.value;
      const result = await call('check', { draft: doc().draft(), board: board.value, quick }).catch(
        (error): Report => ({ errors: problemsOf(error), warnings: [], scripts: [], flags: [] }),
      );
      if (isLatest) [report.value, isChecking.value] = [result, quick];
      if (quick) await check();
    };
    const timer = setTimeout(() => (running = running.then(check)), CHECK_AFTER_MS);
    return () => {
      isLatest = false;
      clearTimeout(timer);
    };
  });
}
