// Throwing from compiled code. Nothing in its frames is owned, so an exception jumps straight to the newest handler.
#include "compiled/iteration.h"
#include "engine/strings.h"

// In the engine's flags: the exception stops the program, and nothing catches it.
enum { IS_ABORT = 16, REFERENCE_ERROR = 4 };

extern uint32_t context_status_flags;
extern uint8_t km_runtime_vm_stop;
_Noreturn void resumeAt(Handler *handler);
void leaveCompiled(void);
Value raiseOverflow(void);
void jcontext_raise_exception(Value error);
Value jcontext_take_exception(void);
Value ecma_op_iterator_close(Value iterator);
Value ecma_raise_standard_error_with_format(int type, const char *format, Value name);

void throwPending(void) {
  for (;;) {
    Handler *handler = compiled.handlers;
    compiled.handlers = handler->outer;
    if (context_status_flags & IS_ABORT && handler->resume != (uintptr_t)leaveCompiled) continue;
    if (handler->resume != BY_PROTOCOL) resumeAt(handler);
    ecma_op_iterator_close(((Iteration *)handler)->source);
  }
}

void throwValue(Value error) {
  jcontext_raise_exception(ecma_copy_value(error));
  throwPending();
}

void throwOverflow(void) {
  raiseOverflow();
  throwPending();
}

// What the interpreter does when byte 0x03 has arrived.
void throwStop(void) {
  km_runtime_vm_stop = 0;
  jcontext_raise_exception(asciiString("Aborted", 7));
  context_status_flags |= IS_ABORT;
  throwPending();
}

void throwReferenceError(const char *format, Value name) {
  ecma_raise_standard_error_with_format(REFERENCE_ERROR, format, name);
  throwPending();
}

void throwUninitialized(void) {
  throwReferenceError("Variables declared by let/const must be initialized before reading their value.", 0);
}

Value caught(void) { return adopt(jcontext_take_exception()); }
