/** Where things lie in the board's 2 MB of flash, as offsets from its start. */
export const enum FlashMap {
  Kernel = 0x7c000,
  Pack = 0x84000,
  PackEnd = 0xfc000,
  Program = 0x100000,
  /** The C code that joins JerryScript and mends it. The program's area ends here. */
  Engine = 0x174000,
  Littlefs = 0x180000,
  End = 0x200000,
}
