import { InputLog } from '../bundle/bundle-cache.ts';
import { sha256 } from '../base/sha256.ts';
import { Shelf } from '../base/cache.ts';

const shelf = new Shelf('checks', 200);

/**
 * What `make` gives, from the cache if no file that it noted in `inputs` has changed since. It saves loading
 * a compiler, which takes longer than all the rest of `check`.
 */
export async function cachedByContent<Value>(
  key: string[],
  make: (inputs: InputLog) => Promise<Value>,
): Promise<Value> {
  const name = sha256(JSON.stringify(key));
  const entry = shelf.readJson<{ value: Value; digests: InputLog['digests'] }>(name);
  if (entry) {
    const now = new InputLog();
    for (const input of Object.keys(entry.digests)) now.note(input);
    if (JSON.stringify(now.digests) === JSON.stringify(entry.digests)) return entry.value;
  }
  const inputs = new InputLog();
  const value = await make(inputs);
  shelf.write(name, JSON.stringify({ value, digests: inputs.digests }));
  return value;
}
