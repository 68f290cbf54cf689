// Making object literals and scopes. r0 is the list of names, and r3 the count of values, which are at the top of the frame.
#include "compiled/macros.h"

// r1 is the scope around it.
helper jsScope
  push {r4-r7}
  movs r2, #29
  movs r7, r1
  ldr r4, =newScope
  b make

// r1 says whether a name may hide one of `Object.prototype`.
helper jsObject
  push {r4-r7}
  ldr r2, =standard
  ldr r7, [r2, #8]
  ldr r2, [r2, #4]
  ldr r4, =newLiteral
  cmp r1, #0
  bne makeInC

// r2 is the object's first word, r7 its prototype, and r4 the C that can do the same. Here no value may need a copy, and
// the spare blocks must be enough. Their list already links them as pairs are linked.
make:
  mov ip, r2
  lsls r2, r3, #2
  beq makeInC
1:
  add r5, sp, #12
  ldr r5, [r5, r2]
  unlessAmong UNOWNED, r5, r6, makeInC
  subs r2, #4
  bne 1b
  ldr r5, =spares
  ldr r6, [r5, #4]
  cmp r6, #0
  beq makeInC
  adds r5, #8
  movs r2, r3
2:
  ldr r5, [r5]
  cmp r5, #0
  beq makeInC
  subs r2, #2
  bgt 2b

  ldr r4, =spares
  ldr r1, [r6]
  str r1, [r4, #4]
  ldr r1, [r5]
  ldr r2, [r4, #8]
  str r1, [r4, #8]
  movs r1, #0
  str r1, [r5]
  ldr r5, =ecma_gc_objects_cp
  ldr r1, [r5]
  str r6, [r5]
  mov r4, ip
  str r4, [r6]
  adds r6, #4
  stmia r6!, {r1, r2, r7}
  adds r1, r3, #1
  lsrs r1, #1
  movs r4, #24
  muls r1, r4
  adds r1, #16
  countBytes r1, r4, r5

  // From the last value to the first. r3 counts the bytes of the names that are left.
  ldr r7, =0x7c7c
  add r1, sp, #16
  lsls r3, #1
  lsls r4, r3, #31 - 1
  bpl 3f
  ldr r4, =0x7cc1
  strh r4, [r2, #4]
  ldr r4, =EngineName_None
  str r4, [r2, #16]
  b 4f

.macro fill half
  subs r3, #2
  ldrh r4, [r0, r3]
  str r4, [r2, #16 + 4 * \half]
  lsls r4, r3, #1
  ldr r4, [r1, r4]
  str r4, [r2, #8 + 4 * \half]
.endm

3:
  strh r7, [r2, #4]
  fill 0
4:
  fill 1
  ldr r2, [r2]
  cmp r2, #0
  bne 3b
  // A scope is no value, so it has no tag.
  movs r0, #16
  subs r0, r6, r0
  mov r1, ip
  lsls r1, #27
  bne 5f
  adds r0, #3
5:
  pop {r4-r7}
  bx lr

makeInC:
  mov ip, r4
  pop {r4-r7}
  mov r2, sp
  push {r0-r6, lr}
  mov r4, ip
trampoline
