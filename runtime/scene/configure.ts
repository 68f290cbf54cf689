/** Sets each option that is given, and gives `item` back. Unlike `Object.assign`, it takes `undefined` as not given. */
export function configure<Item extends object>(item: Item, options: object | undefined): Item {
  for (const key in options) {
    const value = options[key as keyof object];
    if (value !== undefined) item[key as keyof object] = value;
  }
  return item;
}
