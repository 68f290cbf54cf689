import { ReferenceKernel } from '../reference-kernel/kernel.ts';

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
  const binding = (name: string) => (name === 'path' ? new ArrayBuffer(arenaBytes) : kernel.call());
  return { global: { picogame: hook }, process: { binding } };
}
