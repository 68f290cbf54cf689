// Scopes and closures. They are the engine's own, so bytecode and compiled code can share variables.
#include "compiled/state.h"
#include "engine/allocate.h"

Object *ecma_op_create_any_function_object(Object *scope, const Code *code);
Object *ecma_op_create_arrow_function_object(Object *scope, const Code *code, Value self);

enum { CODE_GENERATOR = 4, CODE_ASYNC, CODE_ASYNC_GENERATOR };

Object *newScope(const uint16_t *names, Object *outer, const Value *values, uint32_t count) {
  return objectWith(TYPE_SCOPE, outer, names, values, count);
}

BUSY Value newClosure(const Code *code, Object *scope, Value self) {
  uint32_t kind = code->flags >> 12;
  if (kind > CODE_ARROW) return adopt(valueOf(ecma_op_create_arrow_function_object(scope, code, self)));
  if (within(kind, CODE_GENERATOR, CODE_ASYNC_GENERATOR)) return adopt(valueOf(ecma_op_create_any_function_object(scope, code)));
  if (kind == CODE_ARROW) self = kept(self);
  Object *function = newObject(TYPE_FUNCTION | IS_EXTENSIBLE | (code->flags & Stub_IsCompiled ? ObjectKind_Function << 16 : 0), standard.functionPrototype, kind == CODE_ARROW ? 32 : 24);
  function->scope = (uintptr_t)scope;
  function->code = code;
  if (kind == CODE_ARROW) {
    function->self = self;
    function->newTarget = Word_Undefined;
  }
  return valueOf(function);
}

// Where `super.name` is looked for. The object that has the method is never a proxy.
Value jsSuperBase(const Object *scope) {
  while (scope && typeOf(scope) != TYPE_HOME_SCOPE) scope = scope->prototype;
  return scope && scope->home->prototype ? valueOf(scope->home->prototype) : Word_Null;
}

// The bundle's first call finds the slots of its top-level variables. The names come nearly in the order in which the
// engine made the variables, so each search goes on from the last.
void linkTop(const uint16_t *names, Object *scope, uint32_t count) {
  Value **slots = compiled.topSlots ?: allocateBlock(4 * count + 4);
  for (uint32_t index = 0; index < count; index++) slots[index] = NULL;
  compiled.topSlots = slots;
  compiled.topScope = scope;
  uint32_t index = count - 1;
  for (; typeOf(scope) == TYPE_SCOPE; scope = scope->prototype) {
    for (Pair *pair = scope->pairs; pair; pair = pair->next) {
      for (int half = 0; half < 2; half++) {
        if (pair->types[half] >> 6 != NAME_IS_KNOWN >> 6) continue;
        for (uint32_t left = count; left && names[index] != pair->names[half]; left--) index = (index ? index : count) - 1;
        if (count && names[index] == pair->names[half] && !slots[index]) slots[index] = pair->values + half;
      }
    }
  }
}
