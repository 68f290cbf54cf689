// Joins compiled code to the engine: calls in both directions, `new`, and the linking of a program when it starts.
#include "compiled/calls.h"
#include "compiled/state.h"
#include "engine/allocate.h"
#include "engine/collector.h"
#include "engine/stack.h"

// In the `scope` of a class's constructor.
enum { IS_DERIVED = 4 };
// The engine's routines for a class that has no constructor, and the word of such a class that holds one.
enum { NATIVE_HANDLER = 6 };
void ecma_op_implicit_constructor_handler_cb(void), ecma_op_implicit_constructor_handler_heritage_cb(void);

// What the engine tells `vm_run` of a call.
typedef struct {
  const Code *code;
  uint32_t flags;
  Object *function;
  const Value *arguments;
  uint32_t count;
} Call;

// The registers that `jsConstruct` has pushed.
typedef struct {
  Value function, self;
  const Value *arguments;
  uint32_t count;
} Registers;

extern const struct VmFrame *vm_top_context_p;
extern Object *current_new_target_p;
Value runCompiled(Object *function, Value self, const Value *arguments, uint32_t count, uintptr_t code);
void justReturn(void);
Value raiseOverflow(void);
bool ecma_op_is_callable(Value value);
bool ecma_is_constructor(Value value);
Value ecma_op_function_call(Object *function, Value self, const Value *arguments, uint32_t count);
Value ecma_op_function_construct(Object *function, Object *newTarget, const Value *arguments, uint32_t count);
Value ecma_raise_type_error(const char *message);

CompiledState compiled;

INLINE uintptr_t entryOf(const Code *code) { return (uintptr_t)code + Stub_Bytes + 1; }

INLINE bool isCompiledConstructor(const Code *code) {
  return code && code->flags & Stub_IsCompiled && code->flags >> 12 == CODE_CONSTRUCTOR;
}

void resetCompiled(void) {
  compiled.handlers = NULL;
  compiled.entry = NULL;
  compiled.places = NULL;
  compiled.topSlots = NULL;
  compiled.plainArrayPrototype = compiled.global = NULL;
  compiled.builtInsChanged = false;
  resetTemporaries();
  forgetInherited();
}

// A derived constructor gets `new.target` in place of `this`.
Value enterCompiled(const Call *call, Value self) {
  if (stackRoom() < 0) return raiseOverflow();
  if (call->function->scope & IS_DERIVED) self = valueOf(current_new_target_p);
  Entry entry = {compiled.entry, compiled.exit, vm_top_context_p};
  if (!entry.outer) scannedStackEnd = (const uint32_t *)&entry;
  compiled.entry = &entry;
  compiled.exit = NULL;
  Value result = runCompiled(call->function, self, call->arguments, call->count, entryOf(call->code));
  if (tagOf(result)) result = ecma_copy_value(result);
  compiled.entry = entry.outer;
  compiled.exit = entry.outerExit;
  if (!entry.outer) {
    scannedStackEnd = NULL;
    releaseTemporaries();
  }
  return result;
}

Value operate(Value a, Value b, Value c, uint32_t operation) {
  Value arguments[] = {integerValue(operation), a, b, c};
  return adopt(ecma_op_function_call(compiled.operations, Word_Undefined, arguments, 4));
}

Value callEngine(Value function, Value self, const Value *arguments, uint32_t count) {
  if (!isObject(function) || (typeOf(objectOf(function)) % IS_BUILT_IN < TYPE_FUNCTION && !ecma_op_is_callable(function)))
    return operate(function, 0, 0, Operation_Call);
  return adopt(ecma_op_function_call(objectOf(function), self, arguments, count));
}

static Value constructInEngine(Value function, Value newTarget, const Value *arguments, uint32_t count) {
  if (!ecma_is_constructor(function)) return operate(function, 0, 0, Operation_New);
  return adopt(ecma_op_function_construct(objectOf(function), objectOf(newTarget), arguments, count));
}

// The array of a spread is the caller's alone, and lasts until these return.
Value apply(Value function, Value self, Value list) {
  return callEngine(function, self, objectOf(list)->elements, objectOf(list)->length);
}

Value applyNew(Value function, Value newTarget, Value list) {
  return constructInEngine(function, newTarget, objectOf(list)->elements, objectOf(list)->length);
}

// The `prototype` of a class, which cannot change; or 0.
INLINE Value fixedPrototype(const Object *function) {
  uint32_t type;
  const Value *slot = ownSlot(function, NAME_PROTOTYPE, &type);
  return slot && type & IS_DATA && isObject(*slot) ? *slot : 0;
}

// Gives the code to go on to.
uintptr_t construct(Registers *registers) {
  Value function = registers->function, newTarget = registers->self;
  while (isObject(function)) {
    Object *object = objectOf(function);
    bool isCompiled = typeOf(object) == TYPE_FUNCTION && isCompiledConstructor(object->code);
    void (*handler)(void) = typeOf(object) == TYPE_NATIVE ? ((void (**)(void))object)[NATIVE_HANDLER] : NULL;
    if (handler == ecma_op_implicit_constructor_handler_heritage_cb && object->prototype) {
      function = valueOf(object->prototype);
      continue;
    }
    if (!isCompiled && handler != ecma_op_implicit_constructor_handler_cb) break;
    if (!isCompiled || !(object->scope & IS_DERIVED)) {
      Value prototype = fixedPrototype(objectOf(newTarget));
      if (!prototype) break;
      registers->self = valueOf(newObject(TYPE_PLAIN | IS_EXTENSIBLE, objectOf(prototype), 16));
    }
    registers->function = isCompiled ? (uintptr_t)object : registers->self;
    return isCompiled ? entryOf(object->code) : (uintptr_t)justReturn;
  }
  registers->function = constructInEngine(function, newTarget, registers->arguments, registers->count);
  return (uintptr_t)justReturn;
}

// What `super(...)` calls.
Value jsParent(const Object *constructor) { return constructor->prototype ? valueOf(constructor->prototype) : Word_Null; }

// The script's first call. Its arguments are the function of operations, and then each built-in that has a replacement.
void linkProgram(const uint32_t *places, const uintptr_t *replacements, const Value *arguments, uint32_t count) {
  compiled.places = places;
  compiled.replacements = replacements;
  compiled.operations = objectOf(ecma_copy_value(arguments[0]));
  compiled.global = ecma_builtin_get_global();
  compiled.objectPrototype = ecma_builtin_get(OBJECT_PROTOTYPE);
  compiled.functionPrototype = ecma_builtin_get(FUNCTION_PROTOTYPE);
  compiled.stringPrototype = ecma_builtin_get(STRING_PROTOTYPE);
  compiled.arrayPrototype = ecma_builtin_get(ARRAY_PROTOTYPE);
  if (compiled.builtInsChanged) return;
  compiled.plainArrayPrototype = compiled.arrayPrototype;
  for (uint32_t index = 1; index < count; index++)
    if (isObject(arguments[index])) objectOf(arguments[index])->kind = ObjectKind_Replaced + index - 1;
}
