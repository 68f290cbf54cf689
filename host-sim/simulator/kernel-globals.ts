import { ReferenceKernel } from '../reference-kernel/kernel.ts';

/** The globals through which the runtime reaches a new reference kernel that has flash, but no pins and no panel. */
export function kernelGlobals(flash: Uint8Array) {
  const hook = { memory: [] as ArrayBuffer[] };
  const kernel = new ReferenceKernel({
    flash,
    buffers: () => hook.memory,
    readPin: () => true,
    writePin() {},
    writeSpi() {},
  });
  return { global: { picogame: hook }, process: { binding: () => kernel.call() } };
}
