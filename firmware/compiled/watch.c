// Stands before the engine's routines that change an object, and drops whatever compiled code has assumed of it.
#include "compiled/state.h"
#include "engine/strings.h"

Value ecma_op_object_put_with_receiver(Object *object, Key name, Value value, Value receiver, bool throws);
Value ecma_op_object_define_own_property(Object *object, Key name, const void *descriptor);
Value ecma_op_object_delete(Object *object, Key name, bool throws);
Value setPrototype(Object *object, Value prototype);
void ecma_fast_array_convert_to_normal(Object *array);
uint32_t ecma_string_get_array_index(Key name);
bool ecma_prop_name_is_symbol(Key name);

void forgetInherited(void) {
  for (Inherited *entry = compiled.cache; entry != compiled.cache + State_CacheEntries; entry++) entry->key = -1;
}

static void distrustBuiltIns(void) {
  compiled.builtInsChanged = true;
  compiled.plainArrayPrototype = NULL;
}

static bool isAssumed(Value name) {
  uint32_t length;
  const char *text = asciiOf(name, &length);
  for (const char *word = ASSUMED_NAMES; *word;) {
    uint32_t at = 0;
    while (at < length && word[at] == text[at] && word[at] != ' ') at++;
    if (at == length && word[at] == ' ') return true;
    while (*word++ != ' ') {
    }
  }
  return false;
}

// A hole in an array would find an index, and the symbols say how to iterate and what `map` makes.
static bool matters(Object *builtIn, Key name) {
  if (builtIn == ecma_builtin_get_global()) return name == nameValue(NAME_MATH);
  return isName(name) ? isAssumed(name) : ecma_prop_name_is_symbol(name) || ecma_string_get_array_index(name) != UINT32_MAX;
}

OUT_OF_LINE void noteChange(Object *object, Key name) {
  if (object->isWatched) forgetInherited();
  if (object->flags & IS_BUILT_IN && (!name || matters(object, name))) distrustBuiltIns();
  // It may be about to get a `length` or an iterator of its own.
  if (typeOf(object) == TYPE_PSEUDO_ARRAY) object->kind = 0;
}

INLINE void beforeChange(Object *object, Key name) {
  if (object->isWatched || object->flags & IS_BUILT_IN || typeOf(object) == TYPE_PSEUDO_ARRAY) noteChange(object, name);
}

Value watchedPut(Object *object, Key name, Value value, Value receiver, bool throws) {
  if (isObject(receiver)) beforeChange(objectOf(receiver), name);
  return ecma_op_object_put_with_receiver(object, name, value, receiver, throws);
}

Value watchedDefine(Object *object, Key name, const void *descriptor) {
  beforeChange(object, name);
  return ecma_op_object_define_own_property(object, name, descriptor);
}

Value watchedDelete(Object *object, Key name, bool throws) {
  beforeChange(object, name);
  return ecma_op_object_delete(object, name, throws);
}

Value watchedSetPrototype(Object *object, Value prototype) {
  beforeChange(object, 0);
  if (object->kind == ObjectKind_Array) object->kind = 0;
  return setPrototype(object, prototype);
}

// The elements become properties. That allocates, but runs no JavaScript.
void scatterArray(Object *array) {
  array->kind = 0;
  ecma_fast_array_convert_to_normal(array);
}
