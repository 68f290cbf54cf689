// Calls into, out of and within compiled code, and exceptions. A call has the function in r0, `this` in r1 and the count
// of arguments in r3. The arguments are at the top of the caller's frame, and the callee gets their address in r2.
#include "compiled/macros.h"
#include "engine/stack.h"

// It changes r1 and r2.
.thumb_func
setRegisters:
  ldr r1, =compiled
  mov r8, r1
  ldr r1, [r1, #State_TopSlots]
  mov r9, r1
  ldr r1, =km_runtime_vm_stop
  mov r10, r1
  ldr r1, =sbrk_heap_end
  ldr r1, [r1]
  ldr r2, =STACK_MARGIN_BYTES
  adds r1, r2
  mov r11, r1
  bx lr

// From C: runCompiled(function, self, arguments, count, code). It gives a temporary, or Word_Thrown.
helper runCompiled
  push {r4-r7, lr}
  mov r4, r8
  mov r5, r9
  mov r6, r10
  mov r7, r11
  push {r4-r7}
  sub sp, #4 * FrameRecord_TryWords
  movs r4, r1
  movs r5, r2
  bl setRegisters
  mov r6, r8
  ldr r7, [r6, #State_Handlers]
  ldr r1, =leaveCompiled
  mov r2, sp
  str r7, [r2]
  str r1, [r2, #4]
  str r2, [r2, #8]
  str r2, [r6, #State_Handlers]
  movs r1, r4
  movs r2, r5
  ldr r4, [sp, #4 * (FrameRecord_TryWords + 9)]
  blx r4
  str r7, [r6, #State_Handlers]
helper leaveCompiled
  add sp, #4 * FrameRecord_TryWords
  pop {r4-r7}
  mov r8, r4
  mov r9, r5
  mov r10, r6
  mov r11, r7
  pop {r4-r7, pc}

// Fills the record at r0. It returns with Z set, and again with Z clear if an exception comes.
helper jsEnterTry
  mov r3, r8
  ldr r1, [r3, #State_Handlers]
  str r0, [r3, #State_Handlers]
  mov r2, lr
  mov r3, sp
  stmia r0!, {r1-r7}
  movs r0, #0
  bx lr

helper jsLeaveTry
  mov r3, r8
  ldr r1, [r0]
  str r1, [r3, #State_Handlers]
  bx lr

// From C: resumeAt(record).
helper resumeAt
  bl setRegisters
  ldmia r0!, {r1-r7}
  mov sp, r3
  movs r0, #Word_Thrown
  bx r2

helper jsCall
  unlessObject r0, r0, r2, 2f
helper callUntagged
  unlessKind r0, r2, ObjectKind_Function, 1f
  enterFunction
1:
  subs r2, #ObjectKind_Replaced
  bcc 2f
  lsls r2, #2
  mov ip, r2
  mov r2, r8
  ldr r2, [r2, #State_Replacements]
  add r2, ip
  ldr r2, [r2]
  mov ip, r2
  mov r2, sp
  bx ip
2:
  adds r0, #3
  mov r2, sp
// The same, for arguments that lie at r2.
callWith:
  push {r0-r6, lr}
  ldr r4, =prepareCall
// The C code either gives the result in r0, or readies the registers for a compiled function. It says where to go on.
throughPreparing:
  mov r0, sp
  mov r5, r8
  str r0, [r5, #State_Exit]
  blx r4
  mov ip, r0
  ldr r0, [sp, #28]
  mov lr, r0
  pop {r0-r6}
  add sp, #4
  bx ip

helper jsPassOn
  adds r2, #4
  subs r3, #1
  b callWith

// The arguments are the elements of the array in r2, which the caller's frame holds.
helper jsApply
  subs r2, #3
  ldr r3, [r2, #16]
  ldr r2, [r2, #8]
  b callWith

helper jsApplyNew
  subs r2, #3
  ldr r3, [r2, #16]
  ldr r2, [r2, #8]
  b jsConstructWith

helper jsNew
  movs r1, r0
// r1 is `new.target`, which a derived class's constructor gets in place of `this`.
helper jsConstruct
  mov r2, sp
helper jsConstructWith
  push {r2-r5}
  unlessObject r4, r0, r3, 4f
  unlessKind r4, r3, ObjectKind_BaseClass, 3f
  subs r4, r1, #3
  movs r5, #EngineName_Prototype
  search 1f, 4f, r4, r5
  b 4f
1:
  ldrb r3, [r2, #5]
  lsrs r3, #5
  cmp r3, #3
  bne 4f
  ldr r5, [r2, #12]
  unlessObject r5, r5, r3, 4f
  ldr r4, =spares
  takeSpare r2, 16, r4, r3, 4f
  ldr r4, =ecma_gc_objects_cp
  ldr r3, [r4]
  str r2, [r4]
  ldr r1, =ObjectKind_Simple << 16 | 32
  movs r4, #0
  stmia r2!, {r1, r3, r4, r5}
  subs r2, #16 - 3
  movs r1, r2
  countBytes #16, r2, r3
2:
  subs r0, #3
  ldr r2, [r0, #20]
  adds r2, #Stub_Bytes + 1
  mov ip, r2
  pop {r2-r5}
  bx ip
3:
  cmp r3, #ObjectKind_DerivedClass
  beq 2b
4:
  pop {r2-r5}
  push {r0-r6, lr}
  ldr r4, =prepareNew
  b throughPreparing

helper justReturn
  bx lr

passOn jsCallOriginal, callOriginal
passOn jsOperate, operate
passOn jsThrow, throwValue
passOn jsCaught, caught
passOn jsOverflow, throwOverflow
passOn jsStop, throwStop
passOn jsLinkTop, linkTop
passOn jsLinkProgram, linkProgram

trampoline
