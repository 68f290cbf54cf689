// Each case of `cases` says the same compiled as in Node. case-files.ts explains how one is written.
import type { ExecutionContext } from 'ava';
import { testWithImage } from '../support/setup.ts';
import { casesOnChip, readCaseFiles, type RunCase, saidInNode } from './case-files.ts';

/** Why a function of a case may stay bytecode. Only the function around a body declares what has a home for `super`. */
const ALLOWED_REASONS =
  /^it (runs once|is a generator|is async|declares a class|has an object whose method uses `super`|uses `arguments`)$/;

/** Every function that is meant to be compiled is, and every one that is meant to stay bytecode does. */
function checkSelection(
  t: ExecutionContext,
  cases: RunCase[],
  chip: Awaited<ReturnType<typeof casesOnChip>>,
): void {
  const reasons = chip.uncompiled.map(({ why }) => why);
  const text = cases.map(({ declarations, body }) => declarations + body).join('');
  t.deepEqual(
    cases.filter((_, index) => !chip.isCompiled(index)).map(({ title }) => title),
    [],
  );
  t.deepEqual(
    reasons.filter((why) => !ALLOWED_REASONS.test(why)),
    [],
  );
  t.is(reasons.filter((why) => /arguments/.test(why)).length, text.match(/id\(arguments\)/g)?.length ?? 0);
}

/** The lines in which the chip differs from Node. */
function differences({ title }: RunCase, wanted: string, given: string): string[] {
  if (given.startsWith('failed: ')) return [`${title}: ${given}`];
  const [inNode, onChip] = [wanted.split('\n'), given.split('\n')];
  return inNode.flatMap((line, at) =>
    line === onChip[at] ? [] : `${title}, say ${at + 1}: Node ${line}, chip ${onChip[at]}`,
  );
}

/** Compiles a file's cases, and checks that each says what it says in Node. */
async function checked(t: ExecutionContext, cases: RunCase[], isBundle: boolean, stresses: boolean[]) {
  const chip = await casesOnChip(cases, { isBundle });
  const wanted = cases.map(saidInNode);
  t.false(wanted.includes(''));
  checkSelection(t, cases, chip);
  for (const isStressed of stresses) {
    const found = cases.flatMap((one, index) =>
      differences(one, wanted[index], chip.said(index, isStressed)),
    );
    t.deepEqual(found, [], isStressed ? 'with a collection at every allocation' : undefined);
  }
  return chip;
}

for (const [name, cases] of readCaseFiles()) {
  testWithImage(`${name} gives Node's results within functions, and leaks nothing`, async (t) => {
    const chip = await checked(t, cases, false, [false]);
    t.deepEqual(
      cases.filter((_, index) => chip.leak(index).some(Boolean)).map(({ title }) => title),
      [],
    );
  });

  testWithImage(
    `${name} gives Node's results at the top of a bundle, also with a collection at every allocation`,
    async (t) => {
      await checked(t, cases, true, [false, true]);
    },
  );
}
