import { Workspace } from '../../runtime/core/kernel/layout.ts';
import { ReferenceKernel } from '../reference-kernel/kernel.ts';
import { Native } from './native.ts';
import { textGlobals, textReader } from './text-shims.ts';

/** The globals through which the runtime reaches a new reference kernel that has flash, but no pins and no panel. */
export function kernelGlobals(flash: Uint8Array, arenaBytes: number) {
  const hook = { memory: [] as ArrayBuffer[] };
  const kernel = new ReferenceKernel({
    flash,
    buffers: () => hook.memory,
    readPin: () => true,
    writePin() {},
    writeSpi() {},
  });
  const binding = (name: string) => {
    if (name === 'events') return kernel.call();
    if (name === 'http') return () => kernel.call();
    if (name === 'net') return textReader(() => hook.memory[0]);
    return new ArrayBuffer(name === 'path' ? arenaBytes : Workspace.Bytes);
  };
  return { global: { picogame: hook }, process: { binding } };
}

/** Runs what `bundleRuntime` made on a new such kernel, and gives its exports. `config` is as much of a `BuildConfig` as it reads. */
export function runOnKernel<Exports>(
  code: string,
  config: object,
  flash: Uint8Array,
  arenaBytes: number,
): Exports {
  const globals = {
    ...textGlobals(new Native(globalThis)),
    PICOGAME_CONFIG: config,
    PICOGAME_START: {},
    ...kernelGlobals(flash, arenaBytes),
    // There are no loose files.
    require: () => ({ exists: () => false }),
  };
  return new Function(...Object.keys(globals), code)(...Object.values(globals));
}
