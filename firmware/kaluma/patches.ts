// Every change that `build` makes to the official Kaluma image. A name that a patch leads to is a global symbol of our
// C code. docs/engine.md explains the kinds, and how to add one.
import type { FUNCTIONS } from './addresses.ts';

/** Calls of one of the image's functions go to ours, which can still call the original. */
interface CallPatch {
  calls: keyof typeof FUNCTIONS;
  /** The addresses of the `bl` instructions; or, for all of them, how many the image has. */
  from: number[] | number;
  to: string;
}

/** A word of the image gets the address of one of our symbols. */
interface PointerPatch {
  at: number;
  expects: number;
  to: string;
}

/** Instructions are replaced, halfword for halfword. */
interface CodePatch {
  at: number;
  expects: number[];
  writes: number[];
}

/** One change, and its reason. */
export type Patch = { why: string } & (CallPatch | PointerPatch | CodePatch);

/** All of them. */
export const PATCHES: Patch[] = [
  // Joining Kaluma.
  {
    why: "`process.binding('events')` calls the kernel. That module has no native function of its own",
    at: 0x1006398c,
    expects: 0,
    to: 'kernelEntry',
  },
  {
    why: 'A HardFault ends in a restart and a message, and not in a dead board',
    at: 0x1000010c,
    expects: 0x100001c5,
    to: 'faultEntry',
  },
  {
    why: 'The C heap starts after our variables',
    at: 0x10024518,
    expects: 0x20031b28,
    to: 'variablesEnd',
  },
  {
    // It comes from `malloc`, so it is whatever was in RAM. Too large, and a commit at the end of a folder's block runs
    // on into the next block, which may be another file's. Too small, and each commit erases a block.
    why: "`vfs_lfs_handle_init` also clears littlefs's `metadata_max`, which Kaluma never sets",
    at: 0x1001728c,
    expects: [0xb510, 0x30cc, 0xf7ea, 0xfcb4, 0xbd10, 0x46c0],
    // movs r1, #0; adds r0, #200; str r1, [r0]; str r1, [r0, #4]; str r1, [r0, #8]; bx lr
    writes: [0x2100, 0x30c8, 0x6001, 0x6041, 0x6081, 0x4770],
  },

  // Bytecode in flash.
  {
    why: "An engine that is to run the program takes the program's table of names",
    calls: 'jerry_register_magic_strings',
    from: [0x1000254e],
    to: 'registerNamesEntry',
  },
  {
    why: 'A program that is bytecode needs no parsing',
    calls: 'jerry_parse',
    from: [0x100024a8],
    to: 'loadProgram',
  },
  {
    why: 'Bytecode in flash has no count of references to raise',
    calls: 'ecma_bytecode_ref',
    from: 7,
    to: 'refBytecode',
  },
  {
    why: 'Nor one to lower',
    calls: 'ecma_bytecode_deref',
    from: 22,
    to: 'derefBytecode',
  },
  {
    why: '`.flash -s` gives 0 for damaged bytecode, so that a push replaces it',
    calls: 'km_prog_get_size',
    from: [0x10002818],
    to: 'soundProgramBytes',
  },
  {
    why: '`.flash -e` and `.flash -w` first stop a program that runs from flash, and spare the code at the end of its area',
    calls: 'km_flash_erase',
    from: [0x10006b1e, 0x10006b2a],
    to: 'eraseProgram',
  },
  {
    why: '`.flash -w` takes no more than the 480 kB before that code',
    at: 0x10006b64,
    // movs r2, #128; lsls r2, r2, #12
    expects: [0x2280, 0x0312],
    writes: [0x2278, 0x0312],
  },

  // Memory.

  // The stack.

  // Numbers.

  // Collections and objects.

  // Other built-ins.
];
