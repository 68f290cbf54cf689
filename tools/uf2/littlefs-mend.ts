// Kaluma 1.2.1 takes littlefs's settings from `malloc` and never sets `metadata_max`, so it is whatever was in RAM.
// Too large, and a commit at the end of a folder's block runs on into the next block, which may be another file's.
// Too small, and each commit erases a block, or no file can be made. Zero stands for the block's size.

/** `vfs_lfs_handle_init`, whose 12 bytes empty the list of open files: the two words after `metadata_max`. */
const HANDLE_INIT_OFFSET = 0x1728c;

const THUMB_CODE = [
  0x2100, // movs r1, #0
  0x30c8, // adds r0, #200
  0x6001, // str r1, [r0]
  0x6041, // str r1, [r0, #4]
  0x6081, // str r1, [r0, #8]
  0x4770, // bx lr
];

/** Makes the official image, and no other, clear `metadata_max` along with that list. */
export function mendLittlefs(flash: Uint8Array): void {
  const view = new DataView(flash.buffer, flash.byteOffset + HANDLE_INIT_OFFSET);
  THUMB_CODE.forEach((halfword, index) => view.setUint16(2 * index, halfword, true));
}
