// The ADPCM decoder's loop. It takes under 40 cycles a sample. Compiled from C it takes 90, and four
// voices of samples then cost a busy frame more than a millisecond.
#include "layout.h"

  .syntax unified
  .thumb
  .section .text.addCodes, "ax"

// int addCodes(Decoder *decoder, int16_t *sums, int count, int volume)
// Decodes at least one code, scales each sample and adds it to the next of `sums`. Returns the last sample.
  .global addCodes
  .thumb_func
addCodes:
  push {r0, r4-r7, lr}
  mov r12, r3
  lsls r2, #1
  adds r2, r1
  mov lr, r2
  ldr r4, =adpcmSteps
  ldm r0, {r0, r2, r3}  // The half byte's address, the predictor and the step index.
.Lsample:
  lsrs r5, r0, #1
  ldrb r5, [r5]
  bcc 1f
  lsrs r5, #4
1:
  adds r0, #1
  lsls r6, r3, #1
  ldrh r6, [r4, r6]
  lsls r7, r5, #29
  lsrs r7, #28
  adds r7, #1  // Twice the size, plus one.
  muls r6, r7
  lsrs r6, #3
  lsls r5, #29  // The sign goes into the carry.
  bcc 2f
  negs r6, r6
2:
  adds r2, r6
  sxth r6, r2
  cmp r6, r2
  bne .Lclip
.Ladapt:
  subs r7, #7
  bgt .Lgrow
  subs r3, #1
  bmi .Lsmallest
.Ladd:
  mov r6, r12
  muls r6, r2
  asrs r6, #10
  ldrh r5, [r1]
  adds r5, r6
  strh r5, [r1]
  adds r1, #2
  cmp r1, lr
  bne .Lsample
  pop {r4}
  stm r4!, {r0, r2, r3}
  movs r0, r6
  pop {r4-r7, pc}

.Lgrow:
  adds r3, r7
  cmp r3, #SoundFormat_MaxStepIndex
  ble .Ladd
  movs r3, #SoundFormat_MaxStepIndex
  b .Ladd
.Lsmallest:
  movs r3, #0
  b .Ladd
.Lclip:
  asrs r2, #31
  ldr r6, =0x7fff
  eors r2, r6
  b .Ladapt
