import type { KeptFiles } from './kept-files.ts';

/** It is kept as one file, so that two tabs cannot leave parts of two file systems. */
const PATH = '/littlefs';
const SECTOR_BYTES = 4096;
/** A sector's number in one byte, and then its content. */
const ENTRY_BYTES = 1 + SECTOR_BYTES;

/** An emulated board's file system in the form that the page keeps: each sector that is not erased. */
export class KeptLittlefs {
  /** Puts what was kept into `area`, which is littlefs's part of an erased flash. */
  constructor(
    private readonly area: Uint8Array,
    files: KeptFiles,
  ) {
    const kept = files.get(PATH) ?? new Uint8Array();
    for (let at = 0; at + ENTRY_BYTES <= kept.length; at += ENTRY_BYTES) {
      const offset = kept[at] * SECTOR_BYTES;
      if (offset < area.length) area.set(kept.subarray(at + 1, at + ENTRY_BYTES), offset);
    }
  }

  /** What there is to keep now. */
  asFiles(): KeptFiles {
    const sector = (index: number) => this.area.subarray(index * SECTOR_BYTES, (index + 1) * SECTOR_BYTES);
    const used = [...Array(this.area.length / SECTOR_BYTES).keys()].filter((index) =>
      sector(index).some((byte) => byte !== 0xff),
    );
    const kept = new Uint8Array(used.length * ENTRY_BYTES);
    used.forEach((index, entry) => {
      kept[entry * ENTRY_BYTES] = index;
      kept.set(sector(index), entry * ENTRY_BYTES + 1);
    });
    return new Map([[PATH, kept]]);
  }
}
