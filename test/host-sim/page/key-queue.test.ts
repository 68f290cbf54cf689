import test from 'ava';
import { KeyQueue } from '../../../host-sim/page/key-queue.ts';
import type { KeyChanges } from '../../../runtime/core/input/key-names.ts';

function tap(queue: KeyQueue, times: number): void {
  for (let n = 0; n < 2 * times; n++) queue.set('space', n % 2 === 0);
}

/** Space's entry on each of the frames. The page writes several times before a tick comes. */
function seen(queue: KeyQueue, changes: KeyChanges, frames: number[]) {
  return frames.map((frame) => {
    queue.writeTo(changes, frame);
    queue.writeTo(changes, frame);
    return changes.space;
  });
}

test('taps between two ticks each get a tick, and a long burst is cut to two', (t) => {
  const queue = new KeyQueue();
  tap(queue, 9);
  t.deepEqual(seen(queue, { space: 0 }, [1, 2, 3, 4, 5]), [1, -2, 3, -4, -4]);
});

test('a game that first asks about a key sees whether it is down, and no earlier taps', (t) => {
  const queue = new KeyQueue();
  tap(queue, 1);
  queue.set('space', true);
  t.deepEqual(seen(queue, {}, [1]), [undefined]);
  t.deepEqual(seen(queue, { space: 0 }, [2, 3]), [2, 2]);
  queue.restart();
  t.deepEqual(seen(queue, { space: 0 }, [1]), [1]);
});
