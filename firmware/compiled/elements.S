// Reading and writing by index, and `length`. Whatever is not quick goes to elements.c.
#include "compiled/macros.h"

#define PLAIN_ELEMENTS (LOW_BITS(0) | LOW_BITS(16) | TAG(3) | TAG(5))

// Goes to the routine for a type of element, at 16 bytes each.
.macro typedRoutines name
\name:
  add pc, r0
  nop
.endm

.macro routine table, index, shift, outside
  .org \table + 4 + 16 * \index
  asrs r1, #4 - \shift
  cmp r1, r2
  bcs \outside
.endm

// For a typed array in r0 of the kind in r2: the count of bytes in r2, their address in r3, and 16 times its type in r0.
.macro openTyped otherwise
  subs r2, #ObjectKind_Typed
  cmp r2, #8
  bls 8f
  cmp r2, #ObjectKind_Simple - ObjectKind_Typed
  bcs \otherwise
  push {r1, r4}
  ldr r1, [r0, #20]
  subs r1, #3
  movs r3, #24
  adds r3, r1
  // The top bit is that of external bytes, and the carry that of a view.
  lsls r4, r2, #27
  bpl 5f
  ldr r3, [r3]
5:
  ldr r2, [r1, #20]
  ldrb r4, [r0, #17]
  bcc 6f
  ldr r1, =typedShifts
  ldrb r1, [r1, r4]
  ldr r2, [r0, #28]
  lsls r2, r1
  ldr r1, [r0, #24]
  adds r3, r1
6:
  lsls r0, r4, #4
  pop {r1, r4}
  b 9f
8:
  ldr r3, [r0, #20]
  subs r3, #3
  lsls r0, r2, #4
  ldr r2, [r3, #20]
  adds r3, #24
9:
.endm

// Goes on with the name's number if the key in r1 is a name, and the object in r0 is a plain one.
.macro unlessNameOfPlain label
  lsls r2, r1, #27
  lsrs r2, #27
  cmp r2, #0xd
  bne \label
  ldrb r2, [r0]
  lsls r2, #27
  bne \label
  lsrs r1, #5
.endm

getByKey:
  unlessNameOfPlain getElementSlowly
  goTo getUntagged

getElementSlowly:
  adds r0, #3
  inC getKeyed

getOfNoObject:
  adds r0, #3
  goTo getElementOfPrimitive

helper jsGetElement
  unlessObject r0, r0, r2, getOfNoObject
  lsls r2, r1, #28
  bne getByKey
  unlessKind r0, r2, ObjectKind_Array, 2f
  ldr r2, [r0, #16]
  lsrs r3, r1, #4
  cmp r3, r2
  bcs getElementSlowly
  ldr r2, [r0, #8]
  lsls r3, #2
  ldr r2, [r2, r3]
  // Unlike the other values that have no owner, a hole needs a closer look.
  unlessAmong PLAIN_ELEMENTS, r2, r3, 1f
  movs r0, r2
  bx lr
1:
  cmp r2, #Word_Hole
  beq getElementSlowly
  movs r0, r2
  returnLoaded
2:
  openTyped getElementSlowly
  typedRoutines reads

.macro readSmall index, shift, instruction
  routine reads, \index, \shift, readOutside
  \instruction r0, [r3, r1]
  lsls r0, #4
  bx lr
.endm

  readSmall 0, 0, ldrsb
  readSmall 1, 0, ldrb
  readSmall 2, 0, ldrb
  readSmall 3, 1, ldrsh
  readSmall 4, 1, ldrh
  routine reads, 5, 2, readOutside
  ldr r0, [r3, r1]
  goTo jsFromInt32
  routine reads, 6, 2, readOutside
  ldr r0, [r3, r1]
  goTo jsFromUint32
  routine reads, 7, 2, readOutside
  ldr r0, [r3, r1]
  goTo floatValue
  routine reads, 8, 3, readOutside
  adds r0, r3, r1
  goTo storedDouble

readOutside:
  movs r0, #Word_Undefined
  bx lr

helper jsLength
  unlessObject r1, r0, r2, 3f
  unlessKind r1, r2, ObjectKind_Array, 1f
  ldr r0, [r1, #16]
  lsls r0, #4
  bx lr
1:
  subs r2, #ObjectKind_Typed
  cmp r2, #8
  bhi 2f
  ldr r1, [r1, #20]
  subs r1, #3
  ldr r0, [r1, #20]
  ldr r3, =typedShifts
  ldrb r2, [r3, r2]
  lsrs r0, r2
  lsls r0, #4
  bx lr
2:
  ldrb r2, [r1]
  lsls r2, #27
  bne 3f
  movs r0, r1
  movs r1, #EngineName_Length
  goTo getUntagged
3:
  goTo lengthOfOther

trampoline

setByKey:
  unlessNameOfPlain setElementSlowly
  goTo setUntagged

setElementSlowly:
  adds r0, #3
  mov r2, ip
  inC setKeyed

// r2 is the value. The caller's frame has room for one argument.
helper jsSetElement
  mov ip, r2
  unlessObject r0, r0, r3, setElementSlowly
  lsls r3, r1, #28
  bne setByKey
  unlessKind r0, r3, ObjectKind_Array, 1f
  ldr r3, [r0, #16]
  lsls r3, #4
  cmp r1, r3
  bcs setElementSlowly
  ldr r3, [r0, #8]
  lsrs r2, r1, #2
  adds r2, r3
  ldr r3, [r2]
  cmp r3, #Word_Hole
  beq setElementSlowly
  movs r1, r2
  mov r2, ip
  storeAndReturn
1:
  lsls r2, #28
  beq 2f
  b writeOther
2:
  movs r2, r3
  openTyped setElementSlowly
  typedRoutines writes

.macro write index, shift, instruction
  routine writes, \index, \shift, writeOutside
  mov r0, ip
  asrs r0, #4
  \instruction r0, [r3, r1]
  bx lr
.endm

.macro writeInC index, shift
  routine writes, \index, \shift, writeOutside
  b writeAnyType
.endm

  write 0, 0, strb
  write 1, 0, strb
  writeInC 2, 0
  write 3, 1, strh
  write 4, 1, strh
  write 5, 2, str
  write 6, 2, str
  writeInC 7, 2
  writeInC 8, 3

// A double, unless the array is one that clamps.
writeOther:
  mov r2, ip
  subs r2, #2
  lsls r2, #29
  bne 1f
  subs r2, r3, #ObjectKind_Typed + 2
  lsls r2, #28
  bne 2f
1:
  b setElementSlowly
2:
  movs r2, r3
  openTyped 1b
  push {r4}
  lsrs r0, #4
  ldr r4, =typedShifts
  ldrb r4, [r4, r0]
  asrs r1, #4
  lsls r1, r4
  pop {r4}
  cmp r1, r2
  bcs writeOutside
  lsls r0, #4
writeAnyType:
  lsrs r0, #4
  adds r1, r3
  mov r2, ip
  goTo writeElement

writeOutside:
  bx lr
  .ltorg
