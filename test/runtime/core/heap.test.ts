import assert from 'node:assert/strict';
import test from 'ava';
import fc from 'fast-check';
import { Block, Header } from '../../../runtime/core/kernel/layout.ts';
import { bareRuntime } from '../bare-runtime.ts';

const HEAD_BYTES = Block.Words * 4;

/** A block in use. `mark` is the byte that it was filled with. */
interface Taken {
  offset: number;
  size: number;
  owner?: Taken;
  mark: number;
}

const endOf = ({ offset, size }: Taken): number => offset + Math.ceil(size / 8) * 8;
const goesWith = (block: Taken | undefined, freed: Taken): boolean =>
  block !== undefined && (block === freed || goesWith(block.owner, freed));

/** The offset of a block in the lowest gap that holds it, if any does. */
function firstFit(taken: Taken[], size: number, arenaBytes: number): number | undefined {
  let offset = Header.Words * 4 + HEAD_BYTES;
  for (const block of [...taken].sort((a, b) => a.offset - b.offset)) {
    if (offset + size <= block.offset - HEAD_BYTES) break;
    offset = endOf(block) + HEAD_BYTES;
  }
  return offset + size <= arenaBytes ? offset : undefined;
}

test('a block is zeroed, takes the first gap that holds it, and is freed with its owner', (t) => {
  const action = fc.record({
    kind: fc.constantFrom('free', 'unowned', 'owned', 'owned'),
    pick: fc.nat(),
    size: fc.oneof(fc.constantFrom(0, 1, 8, 16, 104), fc.nat(200), fc.nat(20_000)),
  });
  fc.assert(
    fc.property(fc.array(fc.noBias(action), { minLength: 40, maxLength: 80 }), (actions) => {
      const { allocate, bytes, free, freeArena } = bareRuntime();
      const holdsOnly = ({ offset, size }: Taken, byte: number): boolean =>
        Buffer.alloc(size, byte).equals(bytes.subarray(offset, offset + size));
      const allBytes = freeArena();
      let taken: Taken[] = [];
      actions.forEach(({ kind, pick, size }, index) => {
        const picked: Taken | undefined = taken[pick % taken.length];
        const offset = firstFit(taken, size, bytes.length);
        if (kind === 'free') {
          free(picked?.offset ?? 0);
          taken = taken.filter((block) => !goesWith(block, picked));
        } else if (offset === undefined) {
          assert.throws(() => allocate(size, 'it'), RegExp(`the arena is full: it needs ${size} bytes`));
        } else {
          const block = { offset, size, owner: kind === 'owned' ? picked : undefined, mark: index + 1 };
          assert.equal(allocate(size, 'it', block.owner?.offset), offset);
          assert.ok(holdsOnly(block, 0), 'a new block is not zeroed');
          bytes.fill(block.mark, offset, offset + size);
          taken.push(block);
        }
        const usedBytes = taken.reduce((sum, block) => sum + endOf(block) - block.offset + HEAD_BYTES, 0);
        assert.equal(freeArena(), allBytes - usedBytes);
      });
      for (const block of taken) assert.ok(holdsOnly(block, block.mark), 'a block was overwritten');
      for (const block of taken) if (!block.owner) free(block.offset);
      assert.equal(allocate(allBytes - HEAD_BYTES, 'all'), Header.Words * 4 + HEAD_BYTES);
    }),
    { seed: 1, numRuns: 100 },
  );
  t.pass();
});

test('a size that no block can have is refused, and takes nothing', (t) => {
  const { allocate, freeArena } = bareRuntime();
  const freeBytes = freeArena();
  for (const size of [-1, -8, NaN, Infinity, freeBytes, 2 ** 31 - 1, 2 ** 32 + 8])
    t.throws(() => allocate(size, 'it'), { message: /the arena is full/ }, `${size}`);
  t.is(freeArena(), freeBytes);
});
