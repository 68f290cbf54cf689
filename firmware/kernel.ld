/* One flat image in the flash that Kaluma leaves unused, with its entry point first
   and the address of its HardFault handler last. */
MEMORY { FLASH (rx) : ORIGIN = 0x1007C000, LENGTH = 32K }
ENTRY(kernelEntry)

SECTIONS {
  .entry : { KEEP(*(.text.kernelEntry)) } > FLASH
  /* Copied into the workspace at attach. */
  .ram : ALIGN(8) {
    ramCodeStart = .;
    *ram-*.o(.text .text.*)
    . = ALIGN(4);
    ramCodeEnd = .;
  } > FLASH
  .text : { *(.text .text.* .rodata .rodata.*) } > FLASH
  .faultVector : ALIGN(4) { KEEP(*(.faultVector)) } > FLASH
  .variables : { *(.data .data.* .bss .bss.* COMMON) } > FLASH
  /DISCARD/ : { *(.ARM.exidx* .comment) }
}

ASSERT(kernelEntry == ORIGIN(FLASH) || kernelEntry == ORIGIN(FLASH) + 1, "the entry point must come first")
ASSERT(SIZEOF(.variables) == 0, "the kernel has no RAM of its own: keep state in the workspace")
ASSERT(ramCodeEnd - ramCodeStart <= ramCodeRoom, "display/ram outgrew the workspace: raise Workspace.Bytes")
