// Reading and writing the variables that closures share, and storing a value in any slot.
#include "compiled/macros.h"

// Puts r2 in the slot at r1, which belongs to the object in r0.
helper storeAny
  mov ip, r0
  ldr r0, [r1]
  unlessAmong UNOWNED, r2, r3, 1f
  unlessAmong UNOWNED, r0, r3, 2f
  str r2, [r1]
  bx lr
1:
  subs r3, r2, #2
  subs r0, #2
  orrs r3, r0
  lsls r3, #29
  bne 2f
  subs r2, #2
  ldmia r2, {r2, r3}
  stmia r0!, {r2, r3}
  bx lr
2:
  mov r0, ip
  inC assignFor

// r0 is four times the variable's index.
helper jsPeekFixedTop
  add r0, r9
  ldr r0, [r0]
  ldr r0, [r0]
  returnLoaded

helper jsLoadTop
  add r0, r9
  ldr r0, [r0]
helper jsLoad
  ldr r0, [r0]
  cmp r0, #Word_Uninitialized
  beq uninitialized
  returnLoaded

helper jsStoreTop
  add r0, r9
  ldr r0, [r0]
// r0 is the slot, and r1 the value. The frame holds the scope.
helper jsStore
  movs r2, r1
  movs r1, r0
  ldr r3, [r1]
  cmp r3, #Word_Uninitialized
  beq uninitialized
  storeAndReturn

helper jsInitialize
  movs r2, r1
  movs r1, r0
  b storeAny

helper jsUninitialized
uninitialized:
  inC throwUninitialized

// A jump to a later `case` of bytecode can skip the making of a variable.
.balign 4
neverDeclared:
  .word Word_Uninitialized
1:
  ldr r0, =neverDeclared
  bx lr

// The slot of the variable named r1, in the scope r0 or one around it.
2:
  ldr r0, [r0, #12]
  cmp r0, #0
  beq 1b
helper jsSlot
  ldrb r2, [r0]
  lsls r2, #30
  bmi 2b
  search 3f, 4f
  b 2b
3:
  adds r2, #4
4:
  movs r0, #8
  adds r0, r2
  bx lr

trampoline
