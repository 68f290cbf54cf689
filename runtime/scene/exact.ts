// A record holds whole degrees, frames and pixels, or 256ths. So that small steps add up, as in `sprite.angle += 0.4`,
// a handle remembers each value that its record could not hold.

/** A handle to a record. */
export interface Handle {
  record: Int32Array;
  /** By field, the values that were assigned where the record has only a near one. Few handles have any. */
  exact?: Record<number, number>;
}

/** Notes the value behind a word that has just been stored, in a field whose unit is 1/`scale`. */
export function keepExact(handle: Handle, field: number, value: number, scale = 1): void {
  const { exact } = handle;
  if (handle.record[field] !== value * scale) (exact || (handle.exact = {}))[field] = value;
  else if (exact) delete exact[field];
}

/** Stores a value, less what is finer than 1/`scale`, and remembers all of it. */
export function putExact(handle: Handle, field: number, value: number, scale = 1): void {
  handle.record[field] = value * scale;
  keepExact(handle, field, value, scale);
}

/** A field's value as it was assigned. */
export function getExact(handle: Handle, field: number, scale = 1): number {
  return handle.exact?.[field] ?? handle.record[field] / scale;
}
