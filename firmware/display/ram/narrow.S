// Turns a strip into 12-bit pixels where it lies, two to a word. Declared in display.h.
  .syntax unified
  .thumb
  .text

// Registers: r0 pixels, r1 and r2 scratch, r3 blue's mask, r4 green's, r5 red's, r6 and r7 pixels, ip end.
.macro narrow pair
  rev16 \pair, \pair
  lsrs r1, \pair, #4
  ands r1, r5
  lsrs r2, \pair, #3
  ands r2, r4
  orrs r1, r2
  lsrs \pair, #1
  ands \pair, r3
  orrs \pair, r1
.endm

  .global narrowPixels
  .type narrowPixels, %function
narrowPixels:
  push {r4-r7, lr}
  lsls r1, #1
  adds r1, r0
  mov ip, r1
  movs r4, #15
  lsls r3, r4, #16
  orrs r3, r4
  lsls r4, r3, #4
  lsls r5, r3, #8
1:
  .rept 4
  ldr r6, [r0]
  ldr r7, [r0, #4]
  narrow r6
  narrow r7
  stm r0!, {r6, r7}
  .endr
  cmp r0, ip
  blo 1b
  pop {r4-r7, pc}
