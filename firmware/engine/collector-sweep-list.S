// `sweepList(&newest)`: takes each unreached object out of the list and frees it. It gives the bytes that are to be taken
// off the heap's figure for objects. collector-phases.h has the layouts.
#include "engine/collector-phases.h"
  .syntax unified
  .thumb
  .section .text.sweepList, "ax"

// A spare block keeps all but its first word, so a freed object still leads to the next.
object .req r4
lastLiving .req r5
lists .req r6
pair .req r7
freedBytes .req r8
unreached .req r9
typeMask .req r10
commonTypes .req r11

// The object's size is kept on the stack while its pairs are freed.
#define OBJECT_SIZE [sp, #0]
#define PAIRS_LIST #4 * (PAIR_BYTES / 8 - 1)

.macro free_value offset
  ldr r0, [pair, #\offset]
  lsls r1, r0, #29
  beq 1f
  bl freeValue
1:
.endm

  .global sweepList
  .thumb_func
sweepList:
  push {r4-r7, lr}
  mov r4, r8
  mov r5, r9
  mov r6, r10
  mov r7, r11
  push {r3-r7}
  movs r1, #0
  mov freedBytes, r1
  ldr r1, =UNREACHED
  mov unreached, r1
  ldr r1, =0x101 * (PROPERTY_NAME_IS_OTHER | PROPERTY_NAME_IS_ID | PROPERTY_IS_DATA)
  mov typeMask, r1
  ldr r1, =0x101 * (PROPERTY_NAME_IS_ID | PROPERTY_IS_DATA)
  mov commonTypes, r1
  ldr lists, =spares
  // The head of the list stands in for an object's link.
  subs object, r0, #4
  b 1f

living:
  str object, [lastLiving, #4]
1:
  movs lastLiving, object
next:
  ldr object, [object, #4]
  cmp object, #0
  beq done
  ldrh r0, [object]
  cmp r0, unreached
  blo living
  lsls r0, #27
  bne notPlain
small:
  movs r0, #OBJECT_BYTES
sized:
  str r0, OBJECT_SIZE
  ldr pair, [object, #8]
  cmp pair, #0
  beq freeObject
freePair:
  ldrh r0, [pair, #4]
  mov r1, typeMask
  ands r0, r1
  cmp r0, commonTypes
  bne unusualPair
  free_value 8
secondSlot:
  free_value 12
  movs r0, #PAIR_BYTES
  add freedBytes, r0
  ldr r0, [pair]
  ldr r1, [lists, PAIRS_LIST]
  str r1, [pair]
  str pair, [lists, PAIRS_LIST]
  movs pair, r0
  bne freePair
freeObject:
  ldr r0, OBJECT_SIZE
  add freedBytes, r0
  subs r0, #1
  lsrs r0, #3
  lsls r0, #2
  ldr r1, [lists, r0]
  str r1, [object]
  str object, [lists, r0]
  b next

unusualPair:
  lsrs r0, #8
  cmp r0, #PROPERTY_NAME_IS_ID | PROPERTY_IS_DATA
  bne 1f
  ldrb r0, [pair, #4]
  cmp r0, #PROPERTY_DELETED
  beq secondSlot
1:
  str pair, [object, #8]
  movs r0, object
  bl ecma_gc_free_properties
  b freeObject

notPlain:
  lsrs r0, #27
  cmp r0, #KIND_SCOPE
  beq small
  ldr pair, [object, #4]
  movs r0, object
  bl freeKind
  cmp r0, #0
  bne sized
  // It has moved to another list, so the last living object leads on in its place.
  movs object, lastLiving
  str pair, [object, #4]
  b next

done:
  str object, [lastLiving, #4]
  mov r0, freedBytes
  pop {r3-r7}
  mov r8, r4
  mov r9, r5
  mov r10, r6
  mov r11, r7
  pop {r4-r7, pc}

// Frees r0, whose type is in the top bits of r1. A property has no count on an object.
freeValue:
  lsrs r1, #29
  cmp r1, #3
  beq 1f
  cmp r1, #2
  bne 2f
  subs r0, #2
  ldr r1, [lists]
  str r1, [r0]
  str r0, [lists]
1:
  bx lr
2:
  cmp r1, #5
  beq 1b
  ldr r1, =ecma_free_value
  bx r1
  .ltorg
