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
.macro inC function
  push {r0-r6, lr}
  ldr r4, =\function
  b throughC
.endm

// Each file has its own copy, within reach of a short branch.
.macro trampoline
throughC:
  mov r5, r8
  mov r6, sp
  str r6, [r5, #State_Exit]
  blx r4
  add sp, #16
  cmp r0, #0
  pop {r4-r6, pc}
  .ltorg
.endm

// A helper that is all in C.
.macro passOn name, function
helper \name
  inC \function
.endm

// Goes on to a function in C that throws nothing, and returns straight to compiled code. It takes up to three arguments.
.macro goTo function
  ldr r3, =\function
  bx r3
.endm

// Takes the tag off the value in `from`, and goes on if it is an object.
.macro unlessObject to, from, spare, label
  subs \to, \from, #3
  lsls \spare, \to, #29
  bne \label
.endm

.macro unlessKind object, spare, kind, label
  ldrb \spare, [\object, #2]
  cmp \spare, #\kind
  bne \label
.endm

// Sets of values, by their low five bits. Turned right by a value, a set has its top bit set if the value is in it.
#define LOW_BITS(bits) (1 << (((bits) + 31) % 32))
#define TAG(tag) (0x01010101 << (((tag) + 7) % 8))
#define NUMBERS (LOW_BITS(0) | LOW_BITS(16) | TAG(2))
#define UNOWNED (TAG(0) | TAG(3) | TAG(5))

.macro unlessAmong set, value, spare, label
  ldr \spare, =\set
  rors \spare, \value
  bpl \label
.endm

// Returns r0, which has been read from an object, as a temporary.
.macro returnLoaded
  unlessAmong UNOWNED, r0, r3, 9f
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

// Goes on to the code of the compiled function in r0.
.macro enterFunction
  ldr r2, [r0, #20]
  adds r2, #Stub_Bytes + 1
  mov ip, r2
  mov r2, sp
  bx ip
.endm

// Takes a block of so many bytes from its list of spares, whose address is in `lists`.
.macro takeSpare block, bytes, lists, spare, none
  ldr \block, [\lists, #\bytes / 2 - 4]
  cmp \block, #0
  beq \none
  ldr \spare, [\block]
  str \spare, [\lists, #\bytes / 2 - 4]
.endm

// Adds to the heap's figure for objects.
.macro countBytes bytes, address, spare
  ldr \address, =jmem_heap_stats
  ldr \spare, [\address, #36]
  adds \spare, \bytes
  str \spare, [\address, #36]
.endm

// Looks for the name in `name` among an object's own properties. It branches with the pair in r2.
.macro search older, newer, object=r0, name=r1
  ldr r2, [\object, #8]
  cmp r2, #0
  beq 9f
8:
  ldr r3, [r2, #20]
  cmp r3, \name
  beq \older
  ldr r3, [r2, #16]
  cmp r3, \name
  beq \newer
  ldr r2, [r2]
  cmp r2, #0
  bne 8b
9:
.endm
