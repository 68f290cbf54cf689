// Our own `Math` functions take heap, so a game gets them only if its code can reach one.

/** The members whose results the standard fixes, and which the engine computes itself. */
const EXACT = /^(abs|ceil|clz32|floor|fround|imul|max|min|round|sign|sqrt|trunc|[A-Z][A-Z\d_]*)$/;

/** A mention of `Math`, with its member if it has one, or of a way to run text as code. */
const MENTION = /\bMath\b(?:\.(\w+))?|\b(?:eval|Function)\b/g;

/** The runtime's files that a game needs before its own, given its lowered JavaScript. In doubt it gets both. */
export function mathModulesFor(code: string): string[] {
  const members = [...code.matchAll(MENTION)].map((match) => match[1] as string | undefined);
  const needsFunctions = members.some((name) => !name || (name !== 'random' && !EXACT.test(name)));
  const needsRandom = members.some((name) => !name || name === 'random');
  return [
    ...(needsFunctions ? ['built-ins/math/index.ts'] : []),
    ...(needsRandom ? ['built-ins/math/random.ts'] : []),
  ];
}
