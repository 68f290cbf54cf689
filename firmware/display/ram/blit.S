// The innermost pixel loops, declared in draw.h. A load or a store takes two cycles, and a taken branch
// two, so rows are unrolled with constant offsets and entered part-way for a narrower width.
  .syntax unified
  .thumb
  .text

.macro function name
  .global \name
  .type \name, %function
\name:
.endm

// Registers in a row: r0 to, r1 from, r2 palette, r3 key, r4 scratch, r5 stepY, r6 pitchBytes, r7 rows.

.macro lookUp column
  lsls r4, r4, #1
  ldrh r4, [r2, r4]
  strh r4, [r0, #2 * \column]
.endm

.macro opaquePixel column
  ldrb r4, [r1, #\column]
  lookUp \column
.endm

.macro keyedPixel column
  ldrb r4, [r1, #\column]
  cmp r4, r3
  beq 1f
  lookUp \column
1:
.endm

// lr holds the step to the pixel on the left.
.macro steppedPixel column
  add r1, lr
  ldrb r4, [r1]
  cmp r4, r3
  beq 1f
  lookUp \column
1:
.endm

// Sets ip to the jump from the end of `rows` back to the first of r2 pixels, each `bytes` of code long.
.macro aim bytes
  movs r4, #\bytes
  muls r4, r2
  adds r4, #12
  rsbs r4, r4, #0
  mov ip, r4
.endm

.macro rows pixel
  b 2f
  .irp column, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0
  \pixel \column
  .endr
  adds r1, r5
  adds r0, r6
  subs r7, #1
  beq 3f
2:
  add pc, ip
3:
  pop {r4-r7, pc}
.endm

function blitColumns
  push {r4-r7, lr}
  ldr r5, [r3, #20]
  cmp r5, #1
  bne .Lstepped
  ldr r4, [r3, #4]
  cmp r4, #0
  bge .Lkeyed
  aim 8
  ldm r3, {r2, r3, r5, r6, r7}
  rows opaquePixel
.Lstepped:
  b .LsteppedRows
.Lkeyed:
  aim 12
  ldm r3, {r2, r3, r5, r6, r7}
  rows keyedPixel
.LsteppedRows:
  aim 14
  rsbs r4, r5, #0
  mov lr, r4
  movs r4, r5
  muls r4, r2
  ldm r3, {r2, r3, r5, r6, r7}
  adds r1, r4
  adds r5, r4
  rows steppedPixel

// Registers: r0 to, r1 from, r2 rows, r3 pitchBytes.
.macro copyWords registers:vararg
  ldm r1!, {\registers}
  stm r0!, {\registers}
.endm

.macro copyPixel
  ldrh r4, [r1]
  strh r4, [r0]
.endm

.macro copyRows columns
  ldr r2, [r3, #16]
  ldr r3, [r3, #12]
  subs r3, #2 * \columns
  lsls r4, r0, #31
  bcs 2f
1:
  .rept \columns / 8
  copyWords r4-r7
  .endr
  adds r0, r3
  adds r1, r3
  subs r2, #1
  bne 1b
  pop {r4-r7, pc}
2:
  adds r3, #2
3:
  copyPixel
  adds r0, #2
  adds r1, #2
  .rept \columns / 8 - 1
  copyWords r4-r7
  .endr
  copyWords r4-r6
  copyPixel
  adds r0, r3
  adds r1, r3
  subs r2, #1
  bne 3b
  pop {r4-r7, pc}
.endm

function copyColumns
  push {r4-r7, lr}
  cmp r2, #8
  beq .Leight
  copyRows 16
.Leight:
  copyRows 8

function fillPixels
  push {r4, r5, lr}
  lsls r3, r0, #31
  bcc 1f
  strh r2, [r0]
  adds r0, #2
  subs r1, #1
1:
  lsls r3, r2, #16
  orrs r2, r3
  movs r3, r2
  movs r4, r2
  movs r5, r2
  subs r1, #32
  bcc 3f
2:
  .rept 4
  stm r0!, {r2-r5}
  .endr
  subs r1, #32
  bcs 2b
3:
  // The count's low five bits are left. Each shift moves one to the carry and the next to the sign.
  lsls r1, r1, #28
  bcc 4f
  stm r0!, {r2-r5}
  stm r0!, {r2-r5}
4:
  bpl 5f
  stm r0!, {r2-r5}
5:
  lsls r1, r1, #2
  bcc 6f
  stm r0!, {r2, r3}
6:
  bpl 7f
  stm r0!, {r2}
7:
  lsls r1, r1, #2
  bcc 8f
  strh r2, [r0]
8:
  pop {r4, r5, pc}
