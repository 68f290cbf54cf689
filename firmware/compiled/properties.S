// Reading and writing properties by name, and variables. Whatever is not quickly found goes to properties.c.
#include "compiled/macros.h"

// Looks for the name in r1 among the own properties of the object in r0. It branches with the pair in r2.
.macro search older, newer
  ldr r2, [r0, #8]
  cmp r2, #0
  beq 9f
8:
  ldr r3, [r2, #20]
  cmp r3, r1
  beq \older
  ldr r3, [r2, #16]
  cmp r3, r1
  beq \newer
  ldr r2, [r2]
  cmp r2, #0
  bne 8b
9:
.endm

// Looks for the name in r1 and the prototype in r2 in the cache. It leaves what was found in r2, and the key in r1.
.macro probe missing
  lsrs r3, r2, #3
  eors r3, r1
  lsls r3, #25
  lsrs r3, #22
  add r3, r8
  lsls r2, #14
  adds r1, r2
  ldr r2, [r3, #State_Cache]
  cmp r2, r1
  bne \missing
  ldr r2, [r3, #State_Cache + 4]
.endm

.macro nameFromKey
  lsls r1, #16
  lsrs r1, #16
.endm

getOfSpecial:
  ldrb r2, [r0, #2]
  cmp r2, #ObjectKind_Array
  beq getInherited
  ldrb r2, [r0]
  subs r2, #2
  lsls r2, #28
  beq getSlowly
  search getOlder, getNewer
  // A built-in or a function makes some properties only when they are asked for.
  ldrb r3, [r0]
  lsls r3, #27
  lsrs r3, #29
  beq getInherited
  b getSlowly

getOfPrimitive:
  adds r2, r0, #2
  lsls r2, #30
  bne getSlowly
  mov r2, r8
  ldr r2, [r2, #State_StringPrototype]
  b getCached

// It takes any name but those that `keyedNames` in the compiler lists.
helper jsGet
  subs r0, #3
  lsls r2, r0, #29
  bne getOfPrimitive
  ldrb r2, [r0]
  lsls r2, #27
  bne getOfSpecial
helper getOfPlain
  search getOlder, getNewer
getInherited:
  ldr r2, [r0, #12]
getCached:
  probe getUncached
  lsls r3, r2, #30
  bne 1f
  ldr r0, [r2]
  subs r3, r0, #3
  lsls r3, #29
  bne loaded
  bx lr
1:
  bmi 2f
  subs r2, #1
  ldr r2, [r2]
  ldr r2, [r2]
  cmp r2, #0
  beq getUncached
  adds r1, r0, #3
  adds r0, r2, #3
  ldr r2, =jsCall
  movs r3, #0
  bx r2
2:
  subs r2, #2
  ldr r0, [r2]
  b loaded

getOlder:
  ldrb r3, [r2, #5]
  lsrs r3, #5
  cmp r3, #3
  bne getSlowly
  ldr r0, [r2, #12]
loaded:
  returnLoaded

getNewer:
  ldrb r3, [r2, #4]
  lsrs r3, #5
  cmp r3, #3
  bne getSlowly
  ldr r0, [r2, #8]
  returnLoaded

getUncached:
  nameFromKey
getSlowly:
  adds r0, #3
  inC getNamed

// `super.name`: r0 is `this`, and r2 the prototype.
helper jsGetSuper
  mov ip, r2
  subs r2, #3
  lsls r3, r2, #29
  bne 2f
  probe 1f
  lsls r3, r2, #30
  bne 1f
  ldr r0, [r2]
  b loaded
1:
  nameFromKey
2:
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
  nameFromKey
  movs r0, r1
  mov r1, ip
  inC getGlobalOrNot

helper jsSetGlobal
  inC setGlobal
  .ltorg

// Of the others, only a class or a function is quick.
setOfSpecial:
  lsrs r2, #27
  cmp r2, #5
  beq 1f
  cmp r2, #7
  bne setSlowly
1:
  search setOlder, setNewer
  b setSlowly

// r2 is the value. The caller's frame has room for one argument.
helper jsSet
  mov ip, r2
  subs r0, #3
  lsls r2, r0, #29
  bne setSlowly
  ldrb r2, [r0]
  lsls r2, #27
  bne setOfSpecial
helper setOfPlain
  search setOlder, setNewer
  ldr r2, [r0, #12]
  probe setUncached
  lsls r3, r2, #30
  bne 1f
  nameFromKey
  mov r2, ip
  inC addProperty
1:
  bmi setUncached
  subs r2, #1
  ldr r2, [r2]
  ldr r2, [r2, #4]
  cmp r2, #0
  beq setUncached
  mov r1, ip
  str r1, [sp]
  adds r1, r0, #3
  adds r0, r2, #3
  ldr r2, =jsCall
  movs r3, #1
  bx r2

.macro setHalf half
  ldrb r3, [r2, #4 + \half]
  lsrs r3, #4
  cmp r3, #7
  bne setSlowly
  ldr r3, [r2, #8 + 4 * \half]
  mov r1, ip
  orrs r3, r1
  lsls r3, #29
  bne 1f
  str r1, [r2, #8 + 4 * \half]
  bx lr
1:
  movs r1, #8 + 4 * \half
  adds r1, r2
  mov r2, ip
  b storeAny
.endm

setOlder:
  setHalf 1
setNewer:
  setHalf 0

setUncached:
  nameFromKey
setSlowly:
  adds r0, #3
  mov r2, ip
  inC setNamed

// Goes on if a register holds a value that has no owner.
.macro unlessUnowned register, label
  lsls r3, \register, #29
  beq 8f
  subs r3, \register, #3
  lsls r3, #29
  beq 8f
  subs r3, \register, #5
  lsls r3, #29
  bne \label
8:
.endm

// Puts r2 in the slot at r1, which belongs to the object in r0.
helper storeAny
  mov ip, r0
  ldr r0, [r1]
  unlessUnowned r2, 1f
  unlessUnowned r0, 2f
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
  inPlainC assignFor

// r0 is four times the variable's index.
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
  adds r2, #8
  movs r0, r2
  bx lr

.macro ofValues name, function
helper \name
  mov r2, sp
  inPlainC \function
.endm

ofValues jsObject, newLiteral
ofValues jsScope, newScope

helper jsClosure
  inPlainC newClosure

helper jsDefine
  inC define

helper jsToKey
  inC toKey

trampolines
