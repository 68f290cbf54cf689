// Cuts the emulator's power in every flash operation of five saves, at four moments of each, and
// again in the save that follows. `--deep` tries every operation for that second cut too, and `--seed N`
// picks other second cuts. It exits with 1 if any cut leaves anything but the old save or the new one.
import { parseArgs } from 'node:util';
import { Bench, randomCuts, TEARS } from '../runtime/save/save-cuts.ts';

const { values } = parseArgs({
  options: { deep: { type: 'boolean' }, seed: { type: 'string', default: '1' } },
});
const pick = randomCuts(Number(values.seed));
const again = (count: number) =>
  values.deep
    ? Array.from({ length: count }, (_, operation) => ({ ...pick(count), operation }))
    : [pick(count)];

const bench = await Bench.create();
let failures = 0;
for (const scenario of bench.scenarios()) {
  const { name, operations } = scenario;
  const left = { old: 0, new: 0 };
  for (const [operation, kind] of operations.entries()) {
    for (const tear of TEARS) {
      try {
        left[bench.cutTwice(scenario, { operation, tear }, again)]++;
      } catch (error) {
        failures++;
        console.log(`FAILED: ${name}, ${kind} ${operation} torn at ${tear}: ${(error as Error).message}`);
      }
    }
  }
  const erases = operations.filter((kind) => kind === 'erase').length;
  console.log(
    `${name}: ${operations.length} flash operations, ${erases} of them erases; ` +
      `${left.old} cuts left the old save and ${left.new} the new`,
  );
}
console.log(`${bench.cuts} emulated power cuts with seed ${values.seed}: ${failures} failed`);
process.exitCode = failures ? 1 : 0;
