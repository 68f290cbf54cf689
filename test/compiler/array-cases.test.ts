import test from 'ava';
import { ARRAY_BODIES } from '../engine/array-cases.ts';
import { disagreement } from './disagreement.ts';

for (const [title, body] of ARRAY_BODIES) {
  test(title, async (t) => t.is(await disagreement(body, { isCompiled: true }), undefined));
}
