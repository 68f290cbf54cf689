import test from 'ava';
import { currentLines, pinnedLines } from './listing.ts';

const [pinned, current] = [pinnedLines(), await currentLines()];

test('no export, member, command, flag or exit status has gone', (t) => {
  const gone = pinned.filter((line) => !current.includes(line));
  t.deepEqual(
    gone,
    [],
    'Users rely on these. Put them back or, for a break that is meant, delete their lines from listing.txt',
  );
});

test('the listing has all that the user docs show', (t) => {
  const unlisted = current.filter((line) => !pinned.includes(line));
  t.deepEqual(unlisted, [], 'Run `npm run api`');
});
