// Arithmetic and comparisons. Small integers are dealt with here, and the rest in doubles.S and numbers.c.
#include "compiled/macros.h"

#define DIVIDER 0xd0000060

.macro unlessIntegers label
  movs r2, r0
  orrs r2, r1
  lsls r2, #28
  bne \label
.endm

.macro unlessNumbers label
  ldr r2, =NUMBERS
  movs r3, r2
  rors r2, r0
  rors r3, r1
  ands r2, r3
  bpl \label
.endm

.macro otherwise function, operation
  unlessNumbers 9f
  goTo \function
9:
  movs r3, #\operation
  b operateOnAny
.endm

helper jsAdd
  unlessIntegers 1f
  adds r2, r0, r1
  bvs 1f
  movs r0, r2
  bx lr
1:
  unlessNumbers 2f
  goTo addNumbers
2:
  inC addAny

helper jsSubtract
  unlessIntegers 1f
  subs r2, r0, r1
  bvs 1f
  movs r0, r2
  bx lr
1:
  otherwise subtractNumbers, Operation_Subtract

// Factors within 2 to the 13 cannot overflow. A product of 0 may be -0.
helper jsMultiply
  unlessIntegers 3f
  asrs r2, r0, #17
  asrs r3, r1, #17
  adds r2, #1
  adds r3, #1
  orrs r2, r3
  lsrs r2, #1
  bne 1f
  asrs r2, r1, #4
  muls r2, r0
  cmp r2, #0
  bne 2f
  movs r3, r0
  orrs r3, r1
  bmi 1f
2:
  movs r0, r2
  bx lr
1:
  goTo multiplyIntegers
3:
  otherwise multiplyAsDoubles, Operation_Multiply

// Multiplies r0 by 2 to the power r1, which is the number in r2.
helper jsScale
  lsls r3, r0, #28
  bne 2f
  negs r3, r1
  bmi 1f
  mov ip, r0
  asrs r0, r3
  lsls r3, r0, #28
  bne 3f
  negs r3, r1
  lsls r0, r3
  cmp r0, ip
  bne 3f
  asrs r0, r3
  bx lr
1:
  movs r3, r0
  lsls r3, r1
  asrs r3, r1
  cmp r3, r0
  bne 4f
  lsls r0, r1
  bx lr
2:
  unlessAmong NUMBERS, r0, r3, 5f
4:
  goTo scaleNumber
3:
  mov r0, ip
  b 4b
5:
  movs r1, r2
  b jsMultiply

// Starts the chip's divider, whose address it leaves in r3, and waits its 8 cycles. No interrupt uses it.
.macro divide
  ldr r3, =DIVIDER
  str r0, [r3, #8]
  str r1, [r3, #12]
  b 8f
8:
  b 8f
8:
  b 8f
8:
  b 8f
8:
.endm

helper jsDivide
  unlessIntegers 1f
  cmp r1, #0
  ble 1f
  divide
  ldr r2, [r3, #0x14]
  ldr r3, [r3, #0x10]
  cmp r2, #0
  bne 1f
  lsls r0, r3, #4
  bx lr
1:
  otherwise divideNumbers, Operation_Divide

// A negative dividend leaves -0 where the divider gives 0.
helper jsRemainder
  unlessIntegers 1f
  cmp r1, #0
  beq 1f
  divide
  ldr r2, [r3, #0x14]
  ldr r3, [r3, #0x10]
  cmp r2, #0
  bne 2f
  cmp r0, #0
  bmi 1f
2:
  movs r0, r2
  bx lr
1:
  otherwise remainderOfNumbers, Operation_Remainder

// `Math.floor(a / b)`.
helper jsFloorDivide
  unlessIntegers 1f
  cmp r1, #0
  ble 1f
  divide
  ldr r2, [r3, #0x14]
  ldr r0, [r3, #0x10]
  asrs r2, #31
  adds r0, r2
  lsls r0, #4
  bx lr
1:
  inC floorDivideAny

// `(a / b) | 0`, as plain bits.
helper jsRawDivide
  unlessIntegers 1f
  cmp r1, #0
  ble 1f
  divide
  ldr r0, [r3, #0x10]
  bx lr
1:
  inC rawDivideAny

operateOnAny:
  movs r2, #0
  inC operate
  .ltorg

// r1 is 1 or -1.
helper jsIncrement
  lsls r2, r0, #28
  bne 1f
  adds r2, r0, r1
  bvs 1f
  movs r0, r2
  bx lr
1:
  inC increment

helper jsNegate
  lsls r2, r0, #28
  bne 1f
  negs r2, r0
  beq 1f
  bvs 1f
  movs r0, r2
  bx lr
1:
  inC negate

// r1 is the operation.
helper jsToNumber
  unlessAmong NUMBERS, r0, r2, 1f
  bx lr
1:
  inC convertToNumber

helper jsToInt32
  lsls r2, r0, #28
  bne 1f
  asrs r0, #4
  bx lr
1:
  unlessAmong NUMBERS, r0, r2, 2f
  goTo toInt32
2:
  inC toInt32

// For two operands that might both be BigInts. r2 is the operation.
passOn jsBitwise, bitwise

.macro bitwise name, instruction, operation
helper \name
  unlessIntegers 1f
  \instruction r0, r1
  bx lr
1:
  movs r2, #\operation
  b jsBitwise
.endm

bitwise jsAnd, ands, Operation_And
bitwise jsOr, orrs, Operation_Or
bitwise jsXor, eors, Operation_Xor

// These leave the flags as `cmp` would. For NaN they are such that the comparison fails.
.macro comparison name, operation
helper \name
  unlessIntegers 1f
  cmp r0, r1
  bx lr
1:
  unlessNumbers 2f
  .if \operation <= Operation_LessOrEqual
  goTo orderOfNumbers
  .else
  b orderOrBelow
  .endif
2:
  movs r2, #\operation
  b compareAny
.endm

comparison jsLess, Operation_Less
comparison jsLessOrEqual, Operation_LessOrEqual
comparison jsGreater, Operation_Greater
comparison jsGreaterOrEqual, Operation_GreaterOrEqual

orderOrBelow:
  push {r4, lr}
  bl orderOfNumbers
  lsls r0, #30
  cmp r0, #0
  pop {r4, pc}

compareAny:
  inC compare

// Unless a string, a double or a BigInt lies in memory, equal values are equal words.
helper jsStrictEqual
  movs r2, r0
  orrs r2, r1
  lsls r2, #29
  beq 1f
  lsls r2, r0, #29
  lsrs r2, #29
  movs r3, #0b1000110
  lsrs r3, r2
  lsrs r3, #1
  bcs 2f
  subs r2, r1, #2
  lsls r2, #29
  beq 2f
1:
  cmp r0, r1
  bx lr
2:
  inC strictOrder

passOn jsLooseEqual, looseOrder

// Z is set for a value that is falsy.
helper jsTruthy
  lsls r2, r0, #28
  beq 1f
  lsls r2, #1
  bne 2f
  subs r0, #Word_True
  beq 3f
  movs r0, #0
1:
  cmp r0, #0
  bx lr
2:
  subs r2, r0, #3
  lsls r2, #29
  bne 4f
3:
  movs r0, #1
  bx lr
4:
  inC truthOf

trampoline

// The functions of `Math`. Each macro goes on for a small integer.
.macro mathOfOne name, index
helper \name
  movs r1, #\index
  lsls r2, r0, #28
  bne mathOfAny
.endm

mathOfOne jsMathFloor, MathOfOne_Floor
  bx lr
mathOfOne jsMathCeil, MathOfOne_Ceil
  bx lr
mathOfOne jsMathRound, MathOfOne_Round
  bx lr
mathOfOne jsMathTrunc, MathOfOne_Trunc
  bx lr
mathOfOne jsMathAbs, MathOfOne_Abs
  cmp r0, #0
  bge 1f
  negs r0, r0
  bvs mathOfAny
1:
  bx lr
mathOfOne jsMathSign, MathOfOne_Sign
  asrs r2, r0, #31
  negs r0, r0
  lsrs r0, #31
  orrs r0, r2
  lsls r0, #4
  bx lr
helper jsMathSqrt
  movs r1, #MathOfOne_Sqrt
mathOfAny:
  unlessAmong NUMBERS, r0, r2, 1f
  goTo mathOfOne
1:
  inC mathOfOne

.macro extreme name, keeps, order
helper \name
  unlessIntegers 2f
  cmp r0, r1
  \keeps 1f
  movs r0, r1
1:
  bx lr
2:
  movs r2, #\order + 1
  subs r2, #1
  inC extreme
.endm

extreme jsMathMin, ble, -1
extreme jsMathMax, bge, 1

passOn jsToText, toText
passOn jsSumText, sumText
passOn jsInstanceOf, instanceOf

helper jsJoin
  mov r2, sp
  inC join
