import { Abi, Header, Op } from '../../../runtime/core/kernel/layout.ts';
import type { Repl } from '../repl.ts';
import type { Picture } from '../../../host-sim/hardware/picture.ts';

/** `Hook.compose` gives at most 1,024 pixels at a time. */
const PATCH_SIDE = 32;
const WHEN = 'while it drew a picture';

/**
 * `Hook.compose` in the screen's own space. That draws with the view at (0, 0), and has put the view back by the time
 * it calls `btoa`, with its arguments still in the arena's header: so the kernel is asked there to draw again.
 */
const COMPOSE_SCREEN =
  '((b,w)=>(...a)=>{global.btoa=p=>{' +
  `w[${Header.Op}]=${Abi.OpTag + Op.Compose};process.binding('events');return b(p)};` +
  `try{return picogame.compose(...a)}finally{global.btoa=b}})(btoa,new Int32Array(picogame.memory[0],0,${Header.Words}))`;

async function readPatches(repl: Repl, compose: string, width: number, height: number): Promise<Picture> {
  const pixels = new Uint16Array(width * height);
  for (let top = 0; top < height; top += PATCH_SIDE) {
    for (let left = 0; left < width; left += PATCH_SIDE) {
      const columns = Math.min(PATCH_SIDE, width - left);
      const rows = Math.min(PATCH_SIDE, height - top);
      const base64 = await repl.ask<string>(`${compose}(${left},${top},${columns},${rows})`, WHEN);
      const bytes = Buffer.from(base64, 'base64');
      for (let index = 0; index < columns * rows; index++) {
        const y = top + Math.floor(index / columns);
        pixels[y * width + left + (index % columns)] = bytes.readUInt16BE(index * 2);
      }
    }
  }
  return { width, height, pixels };
}

/** The whole level, fetched from the running game a patch at a time. */
export async function readWorld(repl: Repl): Promise<Picture> {
  const [width, height] = await repl.ask<number[]>('picogame.world()', WHEN);
  return readPatches(repl, 'picogame.compose', width, height);
}

/** The last frame, drawn again by the kernel, since a real panel cannot be read. */
export function readScreen(
  repl: Repl,
  { width, height }: { width: number; height: number },
): Promise<Picture> {
  return readPatches(repl, COMPOSE_SCREEN, width, height);
}
