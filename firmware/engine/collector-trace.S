// `traceObject(object)`: reaches all that an object leads to. Nothing may be waiting when it is called.
// With this loop and the sweep's in C, a collection takes half as long again. collector-phases.h has the layouts.
//
// What waits is an object, in one word; or the rest of an array, as its end and then its next element's address plus 1.
// So an array of any length takes two words.
#include "engine/collector-phases.h"
  .syntax unified
  .thumb
  .section .text.traceObject, "ax"

// r2 and r3 are for testing a pair's types, and a call to C loses them.
object .req r4
pair .req r5
waitingEnd .req r6
unreached .req r7
waitingStart .req r8
waitingLimit .req r9

.macro reach_value offset, from
  ldr r0, [\from, #\offset]
  subs r0, #3
  lsls r1, r0, #29
  bne 1f
  bl reach
1:
.endm

.macro load_type_masks
  ldr r2, =0x101 * PROPERTY_IS_DATA
  ldr r3, =0x101 * (PROPERTY_IS_DATA | PROPERTY_NAME_IS_OTHER)
.endm

// Calls a C function of the object and the pair, which may add to what waits.
.macro call function
  ldr r0, =marking
  str waitingEnd, [r0]
  movs r0, object
  movs r1, pair
  bl \function
  ldr r1, =marking
  ldr waitingEnd, [r1]
  load_type_masks
.endm

  .global traceObject
  .thumb_func
traceObject:
  mov r2, waitingStart
  mov r3, waitingLimit
  push {r2-r7, lr}
  sub sp, #4
  movs object, r0
  ldr waitingEnd, =heapScratch
  mov waitingStart, waitingEnd
  ldr r0, =heapScratch + 4 * SCRATCH_WORDS
  mov waitingLimit, r0
  ldr unreached, =UNREACHED
  load_type_masks
  b trace

restOfArray:
  subs r0, waitingEnd, #4
  ldr r0, [r0]
  subs pair, object, #1
nextElement:
  cmp pair, r0
  beq arrayEnded
  ldmia pair!, {object}
  subs object, #3
  lsls r1, object, #29
  bne nextElement
  ldrh r1, [object]
  subs r1, unreached
  blo nextElement
  strh r1, [object]
  adds pair, #1
  stmia waitingEnd!, {pair}
trace:
  ldrh r0, [object]
  lsls r0, #27
  bne notPlain
prototype:
  ldr r0, [object, #12]
  cmp r0, #0
  beq pairs
  ldrh r1, [r0]
  cmp r1, unreached
  blo pairs
  bl reach
pairs:
  ldr pair, [object, #8]
  cmp pair, #0
  beq nextWaiting
tracePair:
  ldrh r0, [pair, #4]
  eors r0, r2
  tst r0, r3
  bne unusualPair
  reach_value 8, pair
secondSlot:
  reach_value 12, pair
nextPair:
  ldr pair, [pair]
  cmp pair, #0
  bne tracePair
nextWaiting:
  cmp waitingEnd, waitingStart
  beq done
  subs waitingEnd, #4
  ldr object, [waitingEnd]
  lsrs r0, object, #1
  bcs restOfArray
  b trace
arrayEnded:
  subs waitingEnd, #4
  b nextWaiting

// The second slot is filled first, so an odd count of properties leaves a first one deleted.
unusualPair:
  ands r0, r3
  lsrs r0, #8
  bne 1f
  ldrb r0, [pair, #4]
  cmp r0, #PROPERTY_DELETED
  beq secondSlot
1:
  call traceSlots
  b nextPair

notPlain:
  lsrs r0, #27
  cmp r0, #KIND_SCOPE
  beq prototype
  cmp r0, #KIND_ARRAY
  beq array
  cmp r0, #KIND_FUNCTION
  bne rareKind
  ldr pair, [object, #20]
  cmp pair, #0
  beq rareKind
  ldr r0, [object, #16]
  lsrs r0, #3
  lsls r0, #3
  bl reach
  ldrh r0, [pair, #4]
  lsrs r0, #12
  cmp r0, #FIRST_ARROW_KIND
  blo prototype
  reach_value 24, object
  reach_value 28, object
  b prototype

array:
  ldr r0, [object, #20]
  lsls r0, #30
  lsrs r0, #30
  cmp r0, #ARRAY_IS_FAST
  bne rareKind
  ldr r0, [object, #12]
  cmp r0, #0
  beq 1f
  bl reach
1:
  ldr pair, [object, #8]
  cmp pair, #0
  beq nextWaiting
  adds r0, waitingEnd, #4
  cmp r0, waitingLimit
  bhs noRoomForArray
  ldr r0, [object, #16]
  lsls r0, #2
  adds r0, pair
  stmia waitingEnd!, {r0}
  b nextElement
noRoomForArray:
  movs r0, object
  ldrh r1, [r0]
  bl overflow
  b nextWaiting

rareKind:
  call traceRareKind
  cmp r0, #0
  bne prototype
  b nextWaiting

done:
  pop {r1-r7}
  mov waitingStart, r2
  mov waitingLimit, r3
  pop {pc}

// `reachObject` of r0, which loses only r0 and r1.
reach:
  ldrh r1, [r0]
  subs r1, unreached
  blo 1f
  cmp waitingEnd, waitingLimit
  beq overflow
  strh r1, [r0]
  stmia waitingEnd!, {r0}
1:
  bx lr
overflow:
  adds r1, #ONE_REFERENCE
  strh r1, [r0]
  // `hasOverflowed` becomes something other than 0.
  ldr r0, =marking
  str r1, [r0, #4]
  bx lr
  .ltorg
