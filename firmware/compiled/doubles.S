// Numbers on their way between values and doubles in registers. C can call these too, so they do not count on r8.
#include "compiled/macros.h"

// Makes a double of the magnitude in `low`, which is not 0. `high` is -1 for a negative one, and else 0.
.macro fromMagnitude low, high, spare
  lsls \high, #11
  // The exponent of the top bit, less the 1 that the implied bit will add.
  ldr \spare, =1023 + 31 - 1
  adds \high, \spare
  .irp places, 16, 8, 4, 2, 1
  lsrs \spare, \low, #32 - \places
  bne 8f
  lsls \low, #\places
  subs \high, #\places
8:
  .endr
  lsls \high, #20
  lsrs \spare, \low, #11
  adds \high, \spare
  lsls \low, #21
.endm

.macro fromInteger low, high, spare
  asrs \high, \low, #31
  eors \low, \high
  subs \low, \high
  beq 9f
  fromMagnitude \low, \high, \spare
9:
.endm

// Takes two numbers to r0 and r1, and to r2 and r3. It changes r4.
helper openNumbers
  subs r2, r1, #2
  lsls r3, r2, #29
  bne 1f
  ldmia r2, {r2, r3}
openFirst:
  subs r1, r0, #2
  lsls r4, r1, #29
  bne 2f
  ldmia r1, {r0, r1}
  bx lr
1:
  asrs r2, r1, #4
  fromInteger r2, r3, r4
  b openFirst
2:
  asrs r0, #4
  fromInteger r0, r1, r4
  bx lr

helper numberIn
  push {r4, lr}
  bl openFirst
  pop {r4, pc}

// Gives -1, 0, 1, or 2 for a NaN, which has a bit of its fraction in its high word. The flags compare that with 0.
helper orderOfNumbers
  push {r4, r5, lr}
  bl openNumbers
  ldr r4, =0xffe00000
  lsls r5, r1, #1
  cmp r5, r4
  bhi 4f
  lsls r5, r3, #1
  cmp r5, r4
  bhi 4f
  movs r4, r1
  eors r4, r3
  bmi 3f
  // Doubles of one sign are in the order of their bits.
  cmp r1, r3
  bne 1f
  subs r0, r2
  beq 2f
1:
  sbcs r0, r0
  eors r1, r0
5:
  asrs r0, r1, #31
  lsls r0, #1
  adds r0, #1
2:
  cmp r0, #0
  pop {r4, r5, pc}
3:
  lsls r4, r1, #1
  orrs r0, r4
  orrs r0, r5
  orrs r0, r2
  bne 5b
  b 2b
4:
  movs r0, #2
  b 2b

.macro arithmetic name, function
helper \name
  push {r4, lr}
\name\()Pushed:
  bl openNumbers
  bl \function
  b giveNumber
.endm

arithmetic addNumbers, addDoubles
arithmetic subtractNumbers, subtractDoubles
arithmetic multiplyAsDoubles, multiplyDoubles
arithmetic divideNumbers, divideDoubles
arithmetic remainderOfNumbers, exactRemainder

// Multiplies the number in r0 by 2 to the power r1, which is the number in r2.
helper scaleNumber
  push {r4, lr}
  mov ip, r0
  lsls r3, r1, #20
  bl openFirst
  // Far from both ends of the exponents, only the exponent changes.
  lsls r4, r1, #1
  lsrs r4, #29
  subs r4, #1
  cmp r4, #5
  bhi 1f
  adds r1, r3
  b giveNumber
1:
  mov r0, ip
  movs r1, r2
  b multiplyAsDoublesPushed

// A whole number of 28 bits has at most the top 27 of its fraction set.
helper jsNumber
  push {r4, lr}
giveNumber:
  lsls r2, r0, #7
  beq 2f
giveCell:
  ldr r3, =compiled
  ldr r2, [r3, #State_NextCell]
  ldr r4, [r3, #State_CellsEnd]
  cmp r2, r4
  beq 1f
  stmia r2!, {r0, r1}
  str r2, [r3, #State_NextCell]
  subs r0, r2, #6
  pop {r4, pc}
1:
  push {r0, r1}
  bl refillCells
  pop {r0, r1}
  b giveCell
2:
  lsls r2, r1, #1
  lsrs r2, #21
  ldr r3, =1023
  subs r2, r3
  cmp r2, #26
  bhi 3f
  lsls r3, r1, #12
  lsrs r4, r0, #20
  orrs r3, r4
  movs r4, r3
  lsls r4, r2
  bne giveCell
  // The implied bit goes in at the bottom, and the whole part of the fraction comes round after it.
  adds r3, #1
  negs r2, r2
  rors r3, r2
  lsls r0, r3, #4
  asrs r1, #31
  eors r0, r1
  subs r0, r1
  pop {r4, pc}
3:
  movs r2, r0
  orrs r2, r1
  bne giveCell
  pop {r4, pc}

helper jsBorrow
  subs r1, r0, #2
  lsls r2, r1, #29
  bne 1f
  push {r4, lr}
  ldmia r1, {r0, r1}
  b giveCell
1:
  goTo borrowCounted

helper jsFromUint32
  movs r1, #0
  lsrs r2, r0, #27
  bne 2f
1:
  lsls r0, #4
  bx lr

helper jsFromInt32
  asrs r1, r0, #31
  asrs r2, r0, #27
  cmp r2, r1
  beq 1b
  eors r0, r1
  subs r0, r1
2:
  push {r4, lr}
  fromMagnitude r0, r1, r2
  b giveCell
