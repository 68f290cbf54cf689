/** What a value may be, as a set of bits. They are inferred from the code: TypeScript's own types may lie, and are not used. */
export const enum Type {
  None = 0,
  /** A whole number of 28 bits, which lies in the word itself. */
  Integer = 1,
  Double = 2,
  Boolean = 4,
  Undefined = 8,
  Null = 16,
  /** A string of the program's table, which equals no other word. */
  Name = 32,
  Text = 64,
  Object = 128,
  Symbol = 256,
  BigInt = 512,
  /** One of the engine's marks, such as that of a variable with no value yet. */
  Mark = 1024,
  /** No value of JavaScript's: an address, a count or 32 plain bits. */
  Raw = 2048,

  Number = Integer | Double,
  String = Name | Text,
  Any = 1023,
  /** Whatever is equal only to the same word. */
  Unique = Boolean | Undefined | Null | Name | Object | Symbol | Mark,
}

/** Whether every value of a type is among those of another. */
export const isWithin = (type: Type, other: Type): boolean => (type & ~other) === 0;

/** Whether converting a value of this type to a number could give a BigInt. */
export const mayBeBig = (type: Type): boolean => (type & (Type.BigInt | Type.Object)) !== 0;
