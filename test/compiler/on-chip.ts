// Runs a script in Node, and on an emulated chip as bytecode or compiled.
import { runInNewContext } from 'node:vm';
import { FLASH_BASE } from '../../host-sim/emulator/memory-map.ts';
import { FlashMap } from '../../runtime/core/board/flash-map.ts';
import { place } from '../../tools/bytecode/place.ts';
import { translate } from '../../tools/bytecode/translate.ts';
import { FAILED } from '../../tools/compiler/compile.ts';
import { requireFirmware } from '../../tools/uf2/firmware.ts';
import { startEngine, symbols } from '../engine/bare-engine.ts';
import { builtInsScript, lowered } from '../test262/as-built.ts';

/** The engine's text is read through a buffer of 1 kB. */
const SLICE_LENGTH = 300;

let builtIns: Promise<string> | undefined;

/** How a script is run. */
export interface RunOptions {
  isCompiled?: boolean;
  /** Its declarations are the top-level ones of a bundle, and not those of a function. */
  isBundle?: boolean;
  /** Every allocation collects. */
  isStressed?: boolean;
}

/** A blob whose `start()` gives what a function with this body would return. */
export function blobOf(body: string, isBundle = false): string {
  const bundle = isBundle ? body : `const main=()=>{${body}\n};return main()`;
  return `"use strict";global.start=PICOGAME_START=>{try{${bundle}\n}catch(e){throw e}};`;
}

/** Starts an engine that has such a blob as its program. */
export async function engineWith(blob: string, isCompiled = true) {
  const program = await translate(blob, requireFirmware(), {
    isCompiled,
    capacityBytes: FlashMap.Engine - FlashMap.Program,
  });
  if ('error' in program) throw new Error(program.error);
  const failure = program.uncompiled.find(({ why }) => why.startsWith(FAILED));
  if (failure) throw new Error(failure.why);
  return { ...startEngine(place(program, FLASH_BASE + FlashMap.Program)), uncompiled: program.uncompiled };
}

/** What a function's body returns in Node, as text. */
export const inNode = (body: string): string =>
  String(runInNewContext(`(()=>{"use strict";${body}\n})()`, {}, { timeout: 10_000 }));

/** The same on the chip, and the engine afterwards. */
export async function onChip(body: string, { isCompiled, isBundle, isStressed }: RunOptions = {}) {
  const engine = await engineWith(lowered(blobOf(body, isBundle)), isCompiled);
  if (/\*\*|Math\.(pow|sin|cos|atan2|exp|log|hypot)/.test(body))
    engine.run(await (builtIns ??= builtInsScript()));
  if (isStressed) {
    engine.chip.sram[symbols.collectsAlways & 0xfffff] = 1;
    engine.call(symbols.collectGarbage);
  }
  const length = Number(engine.run('(global.$text=String(start())).length'));
  let text = '';
  for (let at = 0; at < length; at += SLICE_LENGTH) text += engine.run(`$text.substr(${at},${SLICE_LENGTH})`);
  engine.run('delete global.$text');
  return { text, engine };
}
