import { createContext, Script } from 'node:vm';
import type { Case } from './selection.ts';
import { type Outcome, PRELUDE } from './verdict.ts';

const LIMIT_MS = 20_000;

// Many tests leave a promise rejected, on purpose.
process.on('unhandledRejection', () => {});

/** Gives a function that runs a test on Node, in a realm of its own. */
export function nodeRunner(readHarness: (name: string) => string): (test: Case) => Outcome {
  const harnesses = new Map<string, Script>();
  return ({ code, includes }) => {
    let isEarly = true;
    try {
      const script = new Script(code);
      isEarly = false;
      const key = includes.join();
      if (!harnesses.has(key))
        harnesses.set(key, new Script([PRELUDE, ...includes.map(readHarness)].join('\n')));
      const realm = createContext({}, { microtaskMode: 'afterEvaluate' });
      harnesses.get(key)!.runInContext(realm);
      script.runInContext(realm, { timeout: LIMIT_MS, displayErrors: false });
      return { printed: realm.$printed };
    } catch (error) {
      return { error: { text: String(error), isEarly }, printed: '' };
    }
  };
}
