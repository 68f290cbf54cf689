// Joins compiled code to the engine: calls in both directions, `new`, and the linking of a program when it starts.
#include "compiled/calls.h"
#include "compiled/state.h"
#include "engine/allocate.h"
#include "engine/collector.h"
#include "engine/stack.h"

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

// The registers that calls.S has pushed.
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

CompiledState compiled;
struct Standard standard;

INLINE uintptr_t entryOf(const Code *code) { return (uintptr_t)code + Stub_Bytes + 1; }

void resetCompiled(void) {
  compiled.handlers = NULL;
  compiled.entry = NULL;
  compiled.places = NULL;
  compiled.topSlots = NULL;
  standard.objectPrototype = standard.arrayPrototype = NULL;
  compiled.builtInsChanged = false;
  resetCells();
  resetHeld();
  forgetInherited();
}

// A derived constructor gets `new.target` in place of `this`. Any other gets an object that the engine has just made.
Value enterCompiled(const Call *call, Value self) {
  if (stackRoom() < 0) return raiseOverflow();
  uint32_t kind = kindOf(call->function);
  if (kind == ObjectKind_DerivedClass) self = valueOf(current_new_target_p);
  if (kind == ObjectKind_BaseClass && isOfType(self, TYPE_PLAIN) && !objectOf(self)->pairs) objectOf(self)->kind = ObjectKind_Simple;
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
    releaseHeld();
    releaseCells();
  }
  return result;
}

Value operate(Value a, Value b, Value c, uint32_t operation) {
  Value arguments[] = {integerValue(operation), a, b, c};
  return adopt(ecma_op_function_call(standard.operations, Word_Undefined, arguments, 4));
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

// For a function of the library: the built-in that it stands for. It is the last resort for an object that has no kind
// yet, so it gives each one its kind for the next time.
Value callOriginal(Object *function, Value self, const Value *arguments, uint32_t count) {
  if (isObject(self)) kindOf(objectOf(self));
  for (uint32_t index = 0; index < count; index++)
    if (isObject(arguments[index])) kindOf(objectOf(arguments[index]));
  if (self == Word_Empty) return constructInEngine(valueOf(function), valueOf(function), arguments, count);
  return callEngine(valueOf(function), self, arguments, count);
}

// These give the code to go on to.
static uintptr_t finish(Registers *registers, Value result) {
  registers->function = result;
  return (uintptr_t)justReturn;
}

static uintptr_t enter(Registers *registers, Object *function) {
  registers->function = (uintptr_t)function;
  return function->kind >= ObjectKind_Replaced ? compiled.replacements[function->kind - ObjectKind_Replaced] : entryOf(function->code);
}

// The handler of a native function that is ours, and not the engine's or Kaluma's. It gives a string or a small integer, and does not throw.
INLINE NativeHandler *ownHandlerOf(Value function) {
  NativeHandler *handler = isOfType(function, TYPE_NATIVE) ? ((NativeHandler **)objectOf(function))[NATIVE_HANDLER] : NULL;
  return (uintptr_t)handler > XIP_BASE + FlashMap_Engine ? handler : NULL;
}

// A bound function has its target, with flags, and then its `this`; or else an integer, if it has arguments too.
BUSY uintptr_t prepareCall(Registers *registers) {
  NativeHandler *handler = ownHandlerOf(registers->function);
  if (handler) return finish(registers, adoptString(handler(0, 0, registers->arguments, registers->count)));
  const Object *bound = objectOf(registers->function);
  if (isOfType(registers->function, TYPE_BOUND) && !isInteger(bound->shape) && !isOwned(bound->shape)) {
    registers->function = valueOf(scopeOf(bound));
    registers->self = bound->shape;
  }
  uint32_t kind = isObject(registers->function) ? kindOf(objectOf(registers->function)) : 0;
  if (kind == ObjectKind_Function || kind >= ObjectKind_Replaced) return enter(registers, objectOf(registers->function));
  return finish(registers, callEngine(registers->function, registers->self, registers->arguments, registers->count));
}

// The library's version of a built-in constructor gets Word_Empty as `this`.
uintptr_t prepareNew(Registers *registers) {
  Value function = registers->function, newTarget = registers->self;
  while (isObject(function)) {
    Object *object = objectOf(function);
    uint32_t kind = kindOf(object), type;
    if (kind == ObjectKind_DerivedClass) return enter(registers, object);
    if (kind >= ObjectKind_Replaced && function == newTarget && ecma_is_constructor(function))
      return registers->self = Word_Empty, enter(registers, object);
    void (*handler)(void) = typeOf(object) == TYPE_NATIVE ? ((void (**)(void))object)[NATIVE_HANDLER] : NULL;
    if (handler == ecma_op_implicit_constructor_handler_heritage_cb && object->prototype) {
      function = valueOf(object->prototype);
      continue;
    }
    if (kind != ObjectKind_BaseClass && handler != ecma_op_implicit_constructor_handler_cb) break;
    const Value *prototype = ownSlot(objectOf(newTarget), nameValue(EngineName_Prototype), &type);
    if (!prototype || !(type & IS_DATA) || !isObject(*prototype)) break;
    registers->self = valueOf(newObject(TYPE_PLAIN | IS_EXTENSIBLE | ObjectKind_Simple << 16, objectOf(*prototype), 16));
    return handler ? finish(registers, registers->self) : enter(registers, object);
  }
  return finish(registers, constructInEngine(function, newTarget, registers->arguments, registers->count));
}

// What `super(...)` calls.
Value jsParent(const Object *constructor) { return constructor->prototype ? valueOf(constructor->prototype) : Word_Null; }

// The script's first call. It passes the function of operations, `push`, two symbols, and then each built-in that has a
// replacement.
void linkProgram(const uint32_t *places, const uintptr_t *replacements, const Value *arguments, uint32_t count) {
  compiled.places = places;
  compiled.replacements = replacements;
  compiled.global = ecma_builtin_get_global();
  compiled.stringPrototype = ecma_builtin_get(STRING_PROTOTYPE);
  compiled.push = ecma_copy_value(arguments[1]);
  standard = (struct Standard){
      .arrayWord = TYPE_ARRAY | IS_EXTENSIBLE | (compiled.builtInsChanged ? 0 : ObjectKind_Array << 16),
      .literalWord = TYPE_PLAIN | IS_EXTENSIBLE | ObjectKind_Simple << 16,
      .objectPrototype = ecma_builtin_get(OBJECT_PROTOTYPE),
      .arrayPrototype = ecma_builtin_get(ARRAY_PROTOTYPE),
      .functionPrototype = ecma_builtin_get(FUNCTION_PROTOTYPE),
      .iterator = keyOf(arguments[2]),
      .hasInstance = keyOf(arguments[3]),
      .operations = objectOf(ecma_copy_value(arguments[0])),
  };
  standard.objectPrototype->isWatched = true;
  for (uint32_t index = 4; index < count; index++)
    if (isObject(arguments[index])) objectOf(arguments[index])->kind = ObjectKind_Replaced + index - 4;
}
