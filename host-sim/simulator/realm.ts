/** The JavaScript world that one run of the interpreter lives in. */
export interface Realm {
  /** The program's global object. It starts with the language's own globals and nothing else. */
  readonly global: Record<string, unknown> & Builtins;
  /** Parses a strict script, throwing if it cannot, and returns a function that runs it. */
  compile(source: string): () => unknown;
  /** Runs the promise jobs that are due, where the host allows that. */
  runJobs(): void;
}

/** The constructors that shims need, so that `instanceof` holds for what they hand to the program. */
export type Builtins = Pick<
  typeof globalThis,
  'Array' | 'Error' | 'RangeError' | 'ReferenceError' | 'TypeError' | 'Uint8Array'
>;

/** The globals that JerryScript 2.4 has in Kaluma's build. */
const LANGUAGE_GLOBALS = `Array ArrayBuffer Boolean DataView Date Error EvalError Float32Array Float64Array
  Function Infinity Int16Array Int32Array Int8Array JSON Map Math NaN Number Object Promise Proxy RangeError
  ReferenceError Reflect RegExp Set String Symbol SyntaxError TypeError URIError Uint16Array Uint32Array
  Uint8Array Uint8ClampedArray WeakMap WeakSet BigInt BigInt64Array BigUint64Array decodeURI
  decodeURIComponent encodeURI encodeURIComponent escape eval globalThis isFinite isNaN parseFloat parseInt
  undefined unescape`.split(/\s+/);

/** `void 0` keeps the directive from being the value of a script that has none. It adds no line. */
const STRICT = "'use strict';void 0;";

type NodeVm = typeof import('node:vm');

/** Looked up at run time, so that a browser can load this file. */
const vm: NodeVm | undefined = globalThis.process?.getBuiltinModule?.('node:vm');

/** A realm of its own on Node; elsewhere, one that borrows the host's built-in objects. */
export function createRealm(): Realm {
  return vm ? createIsolatedRealm(vm) : createBorrowedRealm();
}

function createIsolatedRealm({ createContext, constants, Script }: NodeVm): Realm {
  // An ordinary global object is much faster than a contextified one.
  const context = createContext(constants.DONT_CONTEXTIFY, { microtaskMode: 'afterEvaluate' });
  for (const name of Object.getOwnPropertyNames(context)) {
    if (!LANGUAGE_GLOBALS.includes(name)) delete context[name];
  }
  for (const type of [context.Array, context.String, Object.getPrototypeOf(context.Uint8Array)]) {
    delete type.prototype.at;
  }
  const nothing = new Script('');
  return {
    global: context as Realm['global'],
    compile(source) {
      const script = new Script(STRICT + source, { filename: 'program' });
      return () => script.runInContext(context, { displayErrors: false });
    },
    runJobs: () => nothing.runInContext(context),
  };
}

/**
 * Hides the host's globals behind a `with` scope. A script's top-level declarations do not outlive it,
 * and promise jobs wait until the host's stack is empty.
 */
export function createBorrowedRealm(): Realm {
  const host = globalThis as Record<string, unknown>;
  const global = Object.fromEntries(LANGUAGE_GLOBALS.map((name) => [name, host[name]]));
  global.globalThis = global;
  // A game replaces some of its functions, and the host must not draw from the game's generator.
  global.Math = Object.create(Object.prototype, Object.getOwnPropertyDescriptors(Math));
  const scope = new Proxy(global, {
    has: (target, name) => name in target || name in host,
    get: (target, name) => Reflect.get(target, name),
  });
  const evaluate = new Function('scope', 'with (scope) return function () { return eval(arguments[0]) }')(
    scope,
  );
  return {
    global: global as Realm['global'],
    compile(source) {
      new Function(STRICT + source);
      return () => evaluate.call(global, STRICT + source);
    },
    runJobs() {},
  };
}

/** Runs `work`. On Node it is stopped after `limitMs` of real time, and the result is then false. */
export function runWithDeadline(work: () => void, limitMs: number): boolean {
  if (!vm) {
    work();
    return true;
  }
  const context = (deadlineContext ??= vm.createContext({}));
  context.work = work;
  try {
    vm.runInContext('work()', context, { timeout: limitMs, displayErrors: false });
    return true;
  } catch (error) {
    if ((error as { code?: string }).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return false;
    throw error;
  } finally {
    context.work = undefined;
  }
}

let deadlineContext: Record<string, unknown> | undefined;
