import { Emulator } from '../../../host-sim/emulator/emulator.ts';
import { SECTOR_BYTES } from '../../../host-sim/emulator/nor-flash.ts';
import { FlashMap } from '../../../runtime/core/board/flash-map.ts';
import { readBoard } from '../../../tools/bundle/board/board-file.ts';
import { cachedFirmware } from '../../../tools/uf2/firmware.ts';
import { flashImage } from '../../../tools/uf2/flash-image.ts';
import { uf2ToFlash } from '../../../tools/uf2/uf2.ts';
import { testWithImage } from '../../support/setup.ts';

/** A file this small lives in its folder's own blocks, and its commit takes two of a block's 16 pages. */
const WRITES = `var fs=require('fs');for(var i=0;i<24;i++){var d=fs.open('/a','w');fs.write(d,new Uint8Array(i%3?250:9));fs.close(d)}`;

/** How many bytes those writes change outside the root folder's two blocks. */
function strayBytes(flash: Uint8Array): number {
  const machine = new Emulator({ flash, board: readBoard() });
  let text = '';
  machine.onSerial = (more) => (text += more);
  machine.runUntil(() => false, 1000);
  machine.typeLine(`${WRITES};'writ'+'ten'`);
  if (!machine.runUntil(() => text.includes('written'), 5000)) throw new Error(text);
  return flash.subarray(FlashMap.Littlefs + 2 * SECTOR_BYTES).filter((byte) => byte !== 0xff).length;
}

testWithImage("a small file at the end of its folder's block spills into the next only unmended", (t) => {
  t.is(strayBytes(flashImage({ blob: '', pack: new Uint8Array() }, cachedFirmware())), 0);
  t.true(strayBytes(uf2ToFlash(cachedFirmware()!)) > 0);
});
