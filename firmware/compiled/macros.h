// For the helpers in assembly. Compiled code passes arguments in r0 to r3, and keeps r4 to r7. Always r8 points at the
// state, r9 at the slots of the top-level variables and r10 at Kaluma's stop flag, and r11 is the stack's limit.
#pragma once
#include "layout.h"
.syntax unified
.thumb
.text

.macro helper name
.global \name
.thumb_func
\name:
.endm

// Calls a function in C with the arguments as they are. The collector sees them, an error can list the frames, and the
// flags compare the result with 0. A helper may come here only while it has pushed nothing.
.macro inC function, through=throughEngine
  push {r0-r6, lr}
  ldr r4, =\function
  b \through
.endm

// The same, for a function that runs no JavaScript.
.macro inPlainC function
  inC \function, throughC
.endm

// Each file has its own copy of these, within reach of a short branch.
.macro trampolines
throughC:
  mov r5, r8
  mov r6, sp
  str r6, [r5, #State_Exit]
  blx r4
  add sp, #16
  cmp r0, #0
  pop {r4-r6, pc}
throughEngine:
  ldr r5, =throughEngineOnce
  bx r5
  .ltorg
.endm

// Goes on to a function in C that throws nothing, and returns straight to compiled code. It takes up to three arguments.
.macro goTo function
  ldr r3, =\function
  bx r3
.endm

// Returns r0, which has been read from an object, as a temporary.
.macro returnLoaded
  lsls r3, r0, #29
  bne 8f
  bx lr
8:
  subs r3, r0, #3
  lsls r3, #29
  bne 9f
  bx lr
9:
  goTo jsBorrow
.endm

// Puts r2 in the slot at r1, which belongs to the object in r0 and holds r3.
.macro storeAndReturn
  orrs r3, r2
  lsls r3, #29
  bne 8f
  str r2, [r1]
  bx lr
8:
  goTo storeAny
.endm
