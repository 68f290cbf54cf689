/**
 * Puts each of `methods` on `target` in place of the built-in of that name. Write them as methods, `{ name() {} }`: like
 * the originals, they then have a name and cannot be called with `new`. A built-in that is assigned to stays hidden
 * from `for...in`.
 */
export function install<Target extends object>(target: Target, methods: object & ThisType<Target>): void {
  Object.assign(target, methods);
}
