// The inner loop of turning and scaling, declared in draw.h. It needs more registers than the compiler uses.
  .syntax unified
  .thumb
  .text

// r0 to, r1 u, r2 v, r3 and r4 scratch, r5 pixels, r6 stepX, r7 stepY,
// r8 width, r9 height, r10 stepU, r11 stepV, ip end.
.macro locate outside
  lsrs r3, r1, #16
  cmp r3, r8
  bhs \outside
  lsrs r4, r2, #16
  cmp r4, r9
  bhs \outside
.endm

.macro advance again
  add r1, r10
  add r2, r11
  adds r0, #1
  cmp r0, ip
  bne \again
.endm

  .global gather
  .type gather, %function
gather:
  push {r4-r7, lr}
  mov r4, r8
  mov r5, r9
  mov r6, r10
  mov r7, r11
  push {r4-r7}
  mov ip, r1
  mov lr, r3
  ldm r2!, {r4-r7}
  mov r8, r4
  mov r9, r5
  mov r10, r6
  mov r11, r7
  ldm r2, {r1, r2, r5-r7}
.Lbefore:
  locate .Lmissed
  mov r3, lr
  str r0, [r3]
.Lwithin:
  locate .Ldone
  muls r3, r6
  muls r4, r7
  adds r3, r4
  ldrb r3, [r5, r3]
  strb r3, [r0]
  advance .Lwithin
  b .Ldone
.Lmissed:
  advance .Lbefore
  mov r3, lr
  str r0, [r3]
.Ldone:
  pop {r4-r7}
  mov r8, r4
  mov r9, r5
  mov r10, r6
  mov r11, r7
  pop {r4-r7, pc}
