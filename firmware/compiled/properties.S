// Reading and writing properties by name. Whatever is not quickly found goes to properties.c and objects.c.
#include "compiled/macros.h"

// In the fourth byte of an object.
#define HAS_ACCESSORS 2

// Looks for the name in r1 and the prototype in r2 in the cache. It leaves what was found in r2, and the key in r1.
.macro probe missing
  lsrs r3, r2, #3
  eors r3, r1
  lsls r3, #24
  lsrs r3, #21
  add r3, r8
  lsls r2, #14
  adds r1, r2
  ldr r2, [r3, #State_Cache]
  cmp r2, r1
  bne \missing
  ldr r2, [r3, #State_Cache + 4]
.endm

// Does the same for a key that was missing, unless only the engine can say. It keeps r0 and ip, and the collector sees both.
.macro fillCache found
  adds r0, #3
  mov r2, ip
  push {r0, r1, r2, lr}
  movs r0, r1
  bl fillCache
  movs r2, r0
  ldr r0, [sp, #12]
  mov lr, r0
  pop {r0, r1, r3}
  add sp, #4
  mov ip, r3
  subs r0, #3
  cmp r2, #0
  beq 7f
  b \found
7:
  uxth r1, r1
.endm

.macro callAccessor
  movs r0, r2
  unlessKind r0, r2, ObjectKind_Function, 8f
  enterFunction
8:
  ldr r2, =callUntagged
  bx r2
.endm

getOfPrimitive:
  adds r2, r0, #2
  lsls r2, #30
  bne getSlowly
  mov r2, r8
  ldr r2, [r2, #State_StringPrototype]
  b getCached

// Here r2 is the kind. A built-in has many properties, so its own are in the cache too. An array that has no kind is
// left to C, and so is what a function has not made yet.
getOfOther:
  cmp r2, #ObjectKind_Array
  beq getInherited
  subs r2, #ObjectKind_Map
  cmp r2, #ObjectKind_Set - ObjectKind_Map
  bls 4f
  movs r2, r0
  ldrb r3, [r0]
  subs r3, #2
  lsls r3, #27
  beq getSlowly
  ldrb r3, [r0]
  lsls r3, #27
  bmi getCached
4:
  search 1f, 2f
  ldrb r3, [r0]
  lsls r3, #27
  lsrs r3, #29
  beq getInherited
  b getSlowly
1:
  ldrb r3, [r2, #5]
  adds r2, #4
  b 3f
2:
  ldrb r3, [r2, #4]
3:
  lsrs r3, #5
  cmp r3, #3
  beq getNewer
  b getSlowly

getUncached:
  fillCache getFound
getSlowly:
  adds r0, #3
  inC getNamed

// It takes any name but those that `KEYED_NAMES` in the compiler lists.
helper jsGet
  unlessObject r0, r0, r2, getOfPrimitive
helper getUntagged
  unlessKind r0, r2, ObjectKind_Simple, getOfOther
getOfSimple:
  search getOlder, getNewer
getInherited:
  ldr r2, [r0, #12]
getCached:
  probe getUncached
getFound:
  lsls r3, r2, #30
  bne 1f
  ldr r0, [r2]
  returnLoaded
1:
  bmi 2f
  subs r2, #1
callGetter:
  ldr r2, [r2]
  ldr r2, [r2]
  cmp r2, #0
  beq 3f
  adds r1, r0, #3
  movs r3, #0
  callAccessor
2:
  subs r2, #10
getNewer:
  ldr r0, [r2, #8]
  lsls r3, r0, #29
  bne loaded
  bx lr
3:
  movs r0, #Word_Undefined
  bx lr

getOlder:
  ldr r0, [r2, #12]
  lsls r3, r0, #29
  bne loaded
  bx lr
loaded:
  returnLoaded

// The same as `jsGet`, for a name that is most likely inherited. Nothing that a simple object has hides one.
helper jsGetMethod
  unlessObject r0, r0, r2, 3f
  unlessKind r0, r2, ObjectKind_Simple, 2f
  ldr r2, [r0, #12]
  probe 1f
  ldr r3, =absentValue
  cmp r2, r3
  bne getFound
1:
  uxth r1, r1
  b getOfSimple
2:
  b getOfOther
3:
  b getOfPrimitive

// The same, for a name that is an accessor of some objects and a field of others. An object learns which it has.
helper jsGetEither
  unlessObject r0, r0, r2, 3b
  ldrh r2, [r0, #2]
  cmp r2, #ObjectKind_Simple
  bne 4f
  search getOlder, getNewer
  movs r2, #HAS_ACCESSORS
  strb r2, [r0, #3]
  b getInherited
4:
  ldr r3, =ObjectKind_Simple + (HAS_ACCESSORS << 8)
  cmp r2, r3
  bne 5f
  ldr r2, [r0, #12]
  probe 1b
  subs r2, #1
  lsls r3, r2, #30
  bne 1b
  b callGetter
5:
  b getUntagged

// `super.name`: r0 is `this`, and r2 the prototype.
helper jsGetSuper
  mov ip, r2
  subs r0, #3
  unlessObject r2, r2, r3, 2f
  probe 1f
  b getFound
1:
  fillCache getFound
2:
  adds r0, #3
  mov r2, ip
  inC getSuper

// r1 is 1 for `typeof`, to which a missing variable is undefined.
helper jsGlobal
  mov ip, r1
  movs r1, r0
  mov r2, r8
  ldr r2, [r2, #State_Global]
  // The key differs from that of an object whose prototype is the global object.
  adds r2, #4
  probe 1f
  ldr r0, [r2]
  b loaded
1:
  uxth r0, r1
  mov r1, ip
  inC getGlobal

trampoline

// Of the other objects, only a plain one, a class or a function is quick.
setOfOther:
  ldrb r2, [r0]
  lsls r2, #27
  beq 1f
  lsrs r2, #27
  cmp r2, #5
  beq 5f
  cmp r2, #7
  bne setSlowly
5:
  search 2f, 3f
  b setSlowly
1:
  search 2f, 3f
  b setInherited
2:
  ldrb r3, [r2, #5]
  adds r2, #4
  b 4f
3:
  ldrb r3, [r2, #4]
4:
  lsrs r3, #4
  cmp r3, #7
  beq setNewer
  b setSlowly

setUncached:
  fillCache setFound
setSlowly:
  adds r0, #3
  mov r2, ip
  inC setNamed

// `jsSet` for the names of `jsGetEither`.
helper jsSetEither
  mov ip, r2
  unlessObject r0, r0, r2, setSlowly
  ldrh r2, [r0, #2]
  ldr r3, =ObjectKind_Simple + (HAS_ACCESSORS << 8)
  cmp r2, r3
  bne setUntagged
  ldr r2, [r0, #12]
  probe 1f
  uxth r1, r1
  subs r2, #1
  lsls r3, r2, #30
  beq callSetter
1:
  uxth r1, r1
  b setUntagged

// r2 is the value. The caller's frame has room for one argument.
helper jsSet
  mov ip, r2
  unlessObject r0, r0, r2, setSlowly
helper setUntagged
  unlessKind r0, r2, ObjectKind_Simple, setOfOther
  search setOlder, setNewer
setInherited:
  ldr r2, [r0, #12]
  probe setUncached
setFound:
  uxth r1, r1
  subs r2, #1
  lsls r3, r2, #30
  bne addProperty
callSetter:
  ldr r2, [r2]
  ldr r2, [r2, #4]
  cmp r2, #0
  beq setSlowly
  mov r1, ip
  str r1, [sp]
  adds r1, r0, #3
  movs r3, #1
  callAccessor

setOlder:
  adds r2, #4
setNewer:
  ldr r3, [r2, #8]
  mov r1, ip
  orrs r3, r1
  lsls r3, #29
  bne 1f
  str r1, [r2, #8]
  bx lr
1:
  movs r1, #8
  adds r1, r2
  mov r2, ip
  goTo storeAny

// For a simple object that is not watched, and a value that has no owner or is a double. It needs spare blocks.
addProperty:
  ldr r3, =absentValue - 1
  cmp r2, r3
  bne setSlowly
  ldrh r2, [r0, #2]
  lsls r2, #23
  lsrs r2, #23
  cmp r2, #ObjectKind_Simple
  bne setSlowly
  push {r4, r5, r6}
  ldr r4, =spares
  ldr r2, [r0, #8]
  cmp r2, #0
  beq 1f
  ldrb r3, [r2, #4]
  cmp r3, #0xc1
  bne 1f
  movs r6, #0
2:
  mov r5, ip
  unlessAmong UNOWNED, r5, r3, 4f
3:
  movs r3, #0x7c
  adds r4, r2, r6
  strb r3, [r4, #4]
  lsls r6, #2
  adds r2, r6
  str r5, [r2, #8]
  str r1, [r2, #16]
  pop {r4, r5, r6}
  bx lr
1:
  // A double's box must be sure before a pair is taken.
  ldr r3, [r4]
  mov r5, ip
  unlessAmong UNOWNED, r5, r6, 6f
7:
  movs r6, r2
  takeSpare r2, 24, r4, r3, 5f
  str r6, [r2]
  str r2, [r0, #8]
  movs r3, #0xc1
  strb r3, [r2, #4]
  ldr r3, =EngineName_None
  str r3, [r2, #16]
  countBytes #24, r3, r6
  movs r6, #1
  b 2b
6:
  cmp r3, #0
  beq 5f
  subs r5, #2
  lsls r5, #29
  beq 7b
  b 5f
4:
  subs r5, #2
  lsls r3, r5, #29
  bne 5f
  takeSpare r3, 8, r4, r5, 5f
  mov r5, ip
  subs r5, #2
  ldmia r5, {r4, r5}
  stmia r3!, {r4, r5}
  subs r5, r3, #6
  b 3b
5:
  pop {r4, r5, r6}
  b setSlowly
  .ltorg
