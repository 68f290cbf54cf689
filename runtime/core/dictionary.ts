/** A table in which a maker's names, such as `constructor`, mean nothing special. */
export function dictionary<Value>(): Record<string, Value> {
  return Object.create(null);
}

/** Throws the error for a name that is not among `known`. */
export function unknown(what: string, name: unknown, known: readonly string[]): never {
  const choices = known.slice(0, 12).join(', ') + (known.length > 12 ? ', ...' : '');
  throw Error(`unknown ${what} "${name}"; ${choices ? `use one of: ${choices}` : 'there is none'}`);
}

/** A name's place among `known`. It is an error if it has none. */
export function indexAmong(what: string, name: string, known: readonly string[]): number {
  const index = known.indexOf(name);
  return index < 0 ? unknown(what, name, known) : index;
}
