// Reading and writing by index, `length`, and iteration. Whatever is not quick goes to elements.c and iteration.c.
#include "compiled/macros.h"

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
  ldr r3, [r0, #20]
  subs r3, #3
  subs r2, #ObjectKind_Typed
  cmp r2, #8
  bls 8f
  subs r2, #ObjectKind_ExternalTyped - ObjectKind_Typed
  cmp r2, #8
  bhi \otherwise
  lsls r0, r2, #4
  ldr r2, [r3, #20]
  ldr r3, [r3, #24]
  b 9f
8:
  lsls r0, r2, #4
  ldr r2, [r3, #20]
  adds r3, #24
9:
.endm

getByKey:
  lsls r2, r1, #27
  lsrs r2, #27
  cmp r2, #0xd
  bne getElementSlowly
  ldrb r2, [r0]
  lsls r2, #27
  bne getElementSlowly
  lsrs r1, #5
  goTo getOfPlain

getElementSlowly:
  adds r0, #3
  inC getKeyed

helper jsGetElement
  subs r0, #3
  lsls r2, r0, #29
  bne getElementSlowly
  lsls r2, r1, #28
  bne getByKey
  ldrb r2, [r0, #2]
  cmp r2, #ObjectKind_Array
  bne 2f
  ldr r2, [r0, #16]
  asrs r3, r1, #4
  cmp r3, r2
  bcs getElementSlowly
  ldr r2, [r0, #8]
  lsls r3, #2
  ldr r2, [r2, r3]
  lsls r3, r2, #28
  bne 1f
  movs r0, r2
  bx lr
1:
  cmp r2, #Word_Hole
  beq getElementSlowly
  movs r0, r2
  subs r2, #3
  lsls r2, #29
  bne borrow
  bx lr
borrow:
  goTo jsBorrow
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
  b fromInt32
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

fromInt32:
  lsls r1, r0, #4
  asrs r2, r1, #4
  cmp r2, r0
  bne 1f
  movs r0, r1
  bx lr
1:
  goTo jsFromInt32

helper jsLength
  subs r1, r0, #3
  lsls r2, r1, #29
  bne 2f
  ldrb r2, [r1, #2]
  cmp r2, #ObjectKind_Array
  bne 1f
  ldr r0, [r1, #16]
  lsls r0, #4
  bx lr
1:
  subs r2, #ObjectKind_Typed
  cmp r2, #8
  bhi 2f
  mov r3, r8
  ldr r3, [r3, #State_BuiltInsChanged]
  cmp r3, #0
  bne 2f
  ldr r1, [r1, #20]
  subs r1, #3
  ldr r0, [r1, #20]
  ldr r3, =typedShifts
  ldrb r2, [r3, r2]
  lsrs r0, r2
  lsls r0, #4
  bx lr
2:
  inC lengthOf

// Z is set for an array that does just what the standard's own would.
helper jsIsPlainArray
  subs r1, r0, #3
  lsls r2, r1, #29
  bne 1f
  ldrb r2, [r1, #2]
  cmp r2, #ObjectKind_Array
  bne 2f
  mov r3, r8
  ldr r3, [r3, #State_PlainArrayPrototype]
  ldr r2, [r1, #12]
  cmp r2, r3
1:
  bx lr
2:
  inPlainC isNoPlainArray
  .ltorg

trampolines

setByKey:
  lsls r2, r1, #27
  lsrs r2, #27
  cmp r2, #0xd
  bne setElementSlowly
  ldrb r2, [r0]
  lsls r2, #27
  bne setElementSlowly
  lsrs r1, #5
  goTo setOfPlain

setElementSlowly:
  adds r0, #3
  mov r2, ip
  inC setKeyed

// r2 is the value. The caller's frame has room for one argument.
helper jsSetElement
  mov ip, r2
  subs r0, #3
  lsls r3, r0, #29
  bne setElementSlowly
  lsls r3, r1, #28
  bne setByKey
  ldrb r3, [r0, #2]
  cmp r3, #ObjectKind_Array
  bne 1f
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
  bne setElementSlowly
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

writeAnyType:
  lsrs r0, #4
  adds r1, r3
  mov r2, ip
  goTo writeElement

writeOutside:
  bx lr

// r0 is the record of an iteration, and r1 what it goes through.
helper jsStartIteration
  subs r2, r1, #3
  lsls r3, r2, #29
  bne 1f
  ldrb r3, [r2, #2]
  cmp r3, #ObjectKind_Array
  bne 1f
  mov r3, r8
  ldr r3, [r3, #State_PlainArrayPrototype]
  ldr r2, [r2, #12]
  subs r3, r2
  bne 1f
  str r3, [r0, #4]
  str r1, [r0, #8]
  str r3, [r0, #12]
  bx lr
1:
  inC startIteration

// It gives Word_Empty at the end.
helper jsNext
  ldr r1, [r0, #4]
  cmp r1, #0
  bne 2f
  ldr r1, [r0, #8]
  subs r1, #3
  ldrb r2, [r1, #2]
  cmp r2, #ObjectKind_Array
  bne 2f
  ldr r2, [r0, #12]
  ldr r3, [r1, #16]
  cmp r2, r3
  bcs 1f
  ldr r1, [r1, #8]
  lsls r3, r2, #2
  ldr r1, [r1, r3]
  cmp r1, #Word_Hole
  beq 2f
  adds r2, #1
  str r2, [r0, #12]
  movs r0, r1
  returnLoaded
1:
  movs r1, #Word_Empty
  str r1, [r0, #4]
  movs r0, r1
  bx lr
2:
  inC nextOf

helper jsEndIteration
  ldr r1, [r0, #4]
  cmp r1, #1
  beq 1f
  bx lr
1:
  inC closeIteration

helper jsAppendAll
  inC appendAll

helper jsAppendRest
  inC appendRest

helper jsArray
  mov r2, sp
helper jsArrayOf
  inPlainC newArray

// Adds r1 to the array in r0, whose elements lie in a row, and gives the new length.
helper jsAppend
  subs r2, r0, #3
  ldr r3, [r2, #16]
  lsls r3, #29
  beq 2f
  lsls r3, r1, #29
  beq 1f
  subs r3, r1, #3
  lsls r3, #29
  bne 2f
1:
  ldr r0, [r2, #16]
  ldr r3, [r2, #8]
  adds r0, #1
  str r0, [r2, #16]
  lsls r0, #2
  subs r3, #4
  str r1, [r3, r0]
  lsls r0, #2
  bx lr
2:
  inPlainC append

helper jsSplice
  inPlainC spliceArray

// Z is set for a plain array that has no holes, and can grow and shrink.
helper jsIsDenseArray
  subs r1, r0, #3
  lsls r2, r1, #29
  bne 1f
  ldr r2, [r1]
  lsls r2, #8
  ldr r3, =0xff003f00
  ands r2, r3
  ldr r3, =(ObjectKind_Array << 24 | 0x2200)
  cmp r2, r3
  bne 2f
  ldr r2, [r1, #20]
  cmp r2, #0xf1
  bne 1f
  mov r3, r8
  ldr r3, [r3, #State_PlainArrayPrototype]
  ldr r2, [r1, #12]
  cmp r2, r3
1:
  bx lr
2:
  inPlainC isNoDenseArray
  .ltorg
