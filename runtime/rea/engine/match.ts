// Matches a compiled pattern. It follows every way at once, so it never backtracks and needs no stack, where the
// board's own regular expressions can do enough of both to hang it.
import { PlayFault } from './api.ts';
import { Most, Node, type Pattern } from './format.ts';
import { type Run, reportFault } from './run.ts';

/** Whether the pattern is found anywhere in the text. */
export function matches(run: Run, pattern: Pattern, text: string): boolean {
  const seenAt = pattern.map(() => -1);
  const isAnchored = pattern[0][0] === Node.Start;
  let live: number[] = [];
  let steps = 0;
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : -1;
    const next = [];
    if (!at || !isAnchored) live.push(0);
    if (!live.length) break;
    while (live.length) {
      const state = live.pop()!;
      if (seenAt[state] === at) continue;
      seenAt[state] = at;
      if (++steps > Most.MatchSteps) return !!reportFault(run, PlayFault.MatchTooSlow);
      const node = pattern[state];
      const kind = node[0];
      if (kind === Node.Class) {
        let i = 1;
        while (i < node.length && code > node[i + 1]) i += 2;
        if (i < node.length && code >= node[i]) next.push(state + 1);
      } else if (kind === Node.Fork) {
        for (let i = 1; i < node.length; i++) live.push(node[i]);
      } else if (kind === Node.Found) {
        return true;
      } else if (
        kind === Node.Start
          ? !at
          : kind === Node.End
            ? code < 0
            : (/\w/.test(text.charAt(at - 1)) !== /\w/.test(text.charAt(at))) === (kind === Node.Boundary)
      ) {
        live.push(state + 1);
      }
    }
    live = next;
  }
  return false;
}
