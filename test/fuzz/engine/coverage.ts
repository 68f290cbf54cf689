// Tells whether an input did anything that no earlier one did.

/** The global that instrumented code calls with a branch's number. */
export const HIT = 'fuzzHit';
/** Branches are numbered by a hash, so that bundles need not agree on anything. */
export const COUNTERS = 2 ** 20;

/** As in AFL, a branch is news again when it is taken about twice as often. */
const bucketOf = (count: number): number => 1 << Math.min(7, 31 - Math.clz32(count));

/** Counts the branches of instrumented code, from its making on. */
export class Coverage {
  /** How many branches have ever been taken. */
  branches = 0;
  private readonly counts = new Uint32Array(COUNTERS);
  private readonly seen = new Uint8Array(COUNTERS);
  private readonly taken: number[] = [];

  constructor() {
    const { counts, taken } = this;
    Object.assign(globalThis, { [HIT]: (branch: number) => counts[branch]++ || taken.push(branch) });
  }

  /** Whether anything new has happened since the last call. */
  takeNews(): boolean {
    const { counts, seen } = this;
    let isNew = false;
    for (const branch of this.taken.splice(0)) {
      const bucket = bucketOf(counts[branch]);
      if (!seen[branch]) this.branches++;
      isNew ||= !(seen[branch] & bucket);
      seen[branch] |= bucket;
      counts[branch] = 0;
    }
    return isNew;
  }
}
