import { PlayFault, type Value } from './api.ts';
import { Most } from './format.ts';
import { type Run, reportFault } from './run.ts';
import { isArray, known, truthy } from './values.ts';

const FLAG = 'story.flag.';

export function readVariable(run: Run, name: string): Value {
  const { flags } = run.host;
  return flags && name.startsWith(FLAG) ? flags.has(name.slice(FLAG.length)) : run.state.vars[name];
}

/** Unsets every variable whose name starts so. */
export function wipe({ state: { vars } }: Run, prefix: string): void {
  // Deleting would not hide a variable while a view is made, when these lie over the real ones.
  for (const name in vars) if (name.startsWith(prefix)) vars[name] = undefined;
}

/** `undefined` unsets all that is below the name too. */
export function writeVariable(run: Run, name: string, value: Value): void {
  const { flags } = run.host;
  if (flags && name.startsWith(FLAG)) {
    if (!run.looking) flags[truthy(value) ? 'add' : 'delete'](name.slice(FLAG.length));
    return;
  }
  const stored = known(value) ?? undefined;
  run.state.vars[name] = stored;
  if (stored === undefined) wipe(run, `${name}.`);
}

function isDeeper(value: Value, depth: number): boolean {
  return isArray(value) && (!depth || value.some((item) => isDeeper(item, depth - 1)));
}

/** The value, unless it has grown so that it threatens the heap or the stack. */
export function bounded(run: Run, value: Value): Value {
  const tooBig = isArray(value)
    ? value.length > Most.Items ||
      isDeeper(value, Most.ArrayDepth) ||
      JSON.stringify(value).length > Most.ValueLength
    : typeof value === 'string' && value.length > Most.ValueLength;
  return tooBig ? reportFault(run, PlayFault.ValueTooLarge) : value;
}
