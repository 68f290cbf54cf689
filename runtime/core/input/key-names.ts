type Characters<Text> = Text extends `${infer First}${infer Rest}` ? First | Characters<Rest> : never;

/** A key, named by its place on a US keyboard: `'w'` is above `'s'` in any layout. The arrows are the pad. */
export type KeyName =
  Characters<'abcdefghijklmnopqrstuvwxyz0123456789'> | 'space' | 'escape' | 'enter' | 'shift' | 'backspace';

/** For each key, the frame on which it went down, or minus the frame on which it came up. 0 is never. */
export type KeyChanges = Partial<Record<KeyName, number>>;

/** Whether a text is a key's name. */
export function isKeyName(text: string): text is KeyName {
  return /^([a-z0-9]|space|escape|enter|shift|backspace)$/.test(text);
}

declare module '../board/build-config.ts' {
  interface Hook {
    /** The host's named keys. A game makes it, and a key's entry in it, when it first asks about that key. */
    keys?: KeyChanges;
  }
}
