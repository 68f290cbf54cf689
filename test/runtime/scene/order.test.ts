import assert from 'node:assert/strict';
import test from 'ava';
import fc from 'fast-check';
import type { Item } from '../../../runtime/index.ts';
import { bareRuntime } from '../bare-runtime.ts';

test('items are drawn by the whole part of z, and among equals the one that was placed last is on top', (t) => {
  const action = fc.record({
    kind: fc.constantFrom('sprite', 'rectangle', 'z', 'remove'),
    pick: fc.nat(),
    z: fc.constantFrom(undefined, undefined, -1, 0, 0.5, 1, 1.5, 200),
  });
  fc.assert(
    fc.property(fc.array(fc.noBias(action), { minLength: 10, maxLength: 30 }), (actions) => {
      const { composeWorld, rectBitmap, Rectangle, Scene, Sprite } = bareRuntime();
      const scene = new Scene();
      /** In the order in which they were placed. Each has a blue of its own. */
      const placed: { item: Item; blue: number; z: number }[] = [];
      actions.forEach(({ kind, pick, z }, index) => {
        const blue = index + 1;
        if (kind === 'sprite' || kind === 'rectangle') {
          const item =
            kind === 'sprite'
              ? new Sprite(scene, rectBitmap(1, 1, blue << 3), { z })
              : new Rectangle(scene, 1, 1, blue << 3, { z });
          placed.push({ item, blue, z: z ?? 0 });
        } else if (placed.length) {
          const [entry] = placed.splice(pick % placed.length, 1);
          if (kind === 'remove') entry.item.remove();
          else placed.push({ ...entry, z: (entry.item.z = z ?? 0) });
        }
      });
      const topBlue = (): number => Buffer.from(composeWorld(0, 0, 1, 1), 'base64').readUInt16BE();
      for (const { item, blue } of placed.sort((a, b) => Math.trunc(a.z) - Math.trunc(b.z)).reverse()) {
        assert.equal(topBlue(), blue);
        item.visible = false;
      }
      assert.equal(topBlue(), 0);
    }),
    { seed: 1, numRuns: 150 },
  );
  t.pass();
});
