// `build` turns a `#private` member into a property with a reserved name, and adds calls of these two functions. The
// board's engine leaves such names out of every list of keys. Any other engine needs the fields to be kept elsewhere.
// A game with no `#private` member has none of this file.

/** The values of each object's private fields, unless the engine hides them itself. */
const fieldsOf = Object.keys({ $private$: 0 }).length
  ? new WeakMap<object, Record<string, unknown>>()
  : undefined;

/** On the board a field is a plain property, and so is inherited. */
function inheritedValue(owner: object | null, name: string): unknown {
  if (!owner) return undefined;
  const fields = fieldsOf!.get(owner);
  return fields && name in fields ? fields[name] : inheritedValue(Object.getPrototypeOf(owner), name);
}

/** Keeps the fields called `names` off the objects that inherit from `home`, and off `home` itself. */
export function hideFields(home: object, ...names: string[]): void {
  if (!fieldsOf) return;
  for (const name of names) {
    Object.defineProperty(home, name, {
      get() {
        return inheritedValue(this, name);
      },
      set(value) {
        if (!fieldsOf.has(this)) fieldsOf.set(this, {});
        fieldsOf.get(this)![name] = value;
      },
    });
  }
}

/** What a private member is, and so where it is kept. */
export const enum Member {
  Field,
  /** Or an accessor. It is on the prototype. */
  Method,
  StaticMethod,
}

/** `#name in object`. */
export function hasPrivate(object: object, name: string, member: Member): boolean {
  if (!(name in object)) return false;
  if (fieldsOf && member === Member.Field) return name in (fieldsOf.get(object) || {});
  return Object.prototype.hasOwnProperty.call(object, name) !== (member === Member.Method);
}
