// Stands before the engine's routines that change an object, and drops whatever compiled code has assumed of it.
#include "compiled/state.h"
#include "engine/allocate.h"
#include "engine/strings.h"

Value ecma_op_object_put_with_receiver(Object *object, Key name, Value value, Value receiver, bool throws);
Value ecma_op_object_define_own_property(Object *object, Key name, const void *descriptor);
Value ecma_op_object_delete(Object *object, Key name, bool throws);
void ecma_op_ordinary_object_prevent_extensions(Object *object);
Value setPrototype(Object *object, Value prototype);
void ecma_fast_array_convert_to_normal(Object *array);
uint32_t ecma_string_get_array_index(Key name);
bool ecma_prop_name_is_symbol(Key name);

#define EACH_OBJECT(object) for (Object *object = ecma_gc_objects_cp; object; object = object->next)

static void distrustBuiltIns(void) {
  if (compiled.builtInsChanged) return;
  compiled.builtInsChanged = true;
  standard.arrayWord = (uint16_t)standard.arrayWord;
  EACH_OBJECT (object)
    if (object->kind < ObjectKind_Simple) object->kind = 0;
}

// What inherits from an object may come to hide one of its properties.
static void distrustHeirs(const Object *ancestor) {
  if (ancestor == standard.objectPrototype) standard.literalWord = (uint16_t)standard.literalWord;
  EACH_OBJECT (object) {
    if (object->kind != ObjectKind_Simple) continue;
    const Object *above = object->prototype;
    while (above && above != ancestor && typeOf(above) != TYPE_PROXY) above = above->prototype;
    if (above) object->kind = 0;
  }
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
  if (builtIn == ecma_builtin_get_global()) return false;
  return isName(name) ? isAssumed(name) : ecma_prop_name_is_symbol(name) || ecma_string_get_array_index(name) != UINT32_MAX;
}

// With no name, it is the prototype that changes. A write to an ordinary property leaves its value where it was.
OUT_OF_LINE void noteChange(Object *object, Key name, bool isWrite) {
  if (object->flags & IS_BUILT_IN && (!name || matters(object, name))) distrustBuiltIns();
  if (!object->isWatched) return;
  uint32_t type;
  bool isOwn = name && ownSlot(object, name, &type);
  if (isOwn && isWrite) return;
  forgetInherited();
  if (!isOwn) distrustHeirs(object);
}

INLINE void beforeChange(Object *object, Key name, bool isWrite) {
  if (object->isWatched || object->flags & IS_BUILT_IN) noteChange(object, name, isWrite);
  if (!isWrite && object->kind <= ObjectKind_Simple) object->kind = 0;
}

// A new property is the first in its object's list.
INLINE uintptr_t newestOf(const Object *object) { return object->pairs ? (uintptr_t)object->pairs + (object->pairs->types[0] != NO_PROPERTY) : 0; }

Value watchedPut(Object *object, Key name, Value value, Value receiver, bool throws) {
  if (!isObject(receiver)) return ecma_op_object_put_with_receiver(object, name, value, receiver, throws);
  Object *target = objectOf(receiver);
  beforeChange(target, name, true);
  uintptr_t newest = typeOf(target) == TYPE_ARRAY ? 0 : newestOf(target);
  Value result = ecma_op_object_put_with_receiver(object, name, value, receiver, throws);
  if (within(target->kind, ObjectKind_Typed, ObjectKind_Simple) && newestOf(target) != newest) target->kind = 0;
  return result;
}

Value watchedDefine(Object *object, Key name, const void *descriptor) {
  beforeChange(object, name, false);
  return ecma_op_object_define_own_property(object, name, descriptor);
}

// An object that has lost a property is still simple.
Value watchedDelete(Object *object, Key name, bool throws) {
  if (object->isWatched || object->flags & IS_BUILT_IN) noteChange(object, name, false);
  return ecma_op_object_delete(object, name, throws);
}

Value watchedSetPrototype(Object *object, Value prototype) {
  beforeChange(object, 0, false);
  return setPrototype(object, prototype);
}

// Its caller has scattered an array.
void watchedPreventExtensions(Object *object) {
  if (object->kind == ObjectKind_Simple) object->kind = 0;
  ecma_op_ordinary_object_prevent_extensions(object);
}

// The elements become properties. That allocates, but runs no JavaScript.
void scatterArray(Object *array) {
  array->kind = 0;
  ecma_fast_array_convert_to_normal(array);
}
