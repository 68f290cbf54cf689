// Works out what an object's `ObjectKind` is. watch.c makes it forget that again. Only a new object can become simple.
#include "compiled/state.h"
#include "engine/entries.h"

// In the `scope` of a class's constructor.
enum { IS_DERIVED = 4 };

static uint32_t kindOfFunction(const Object *function) {
  const Code *code = function->code;
  if (!code || !(code->flags & Stub_IsCompiled)) return 0;
  if (code->flags >> 12 != CODE_CONSTRUCTOR) return ObjectKind_Function;
  return function->scope & IS_DERIVED ? ObjectKind_DerivedClass : ObjectKind_BaseClass;
}

static uint32_t kindOfTyped(const Object *typed) {
  if (!isTyped(typed) || typed->pairs) return 0;
  if (typed->prototype != ecma_builtin_get(FIRST_TYPED_PROTOTYPE + typed->elementType)) return 0;
  uint32_t form = (hasExternalBytes(typed) ? ObjectKind_External : 0) + (typed->form == PART_OF_BUFFER ? ObjectKind_View : 0);
  return ObjectKind_Typed + form + typed->elementType;
}

uint32_t classify(Object *object) {
  uint32_t type = typeOf(object), kind = 0;
  if (type == TYPE_FUNCTION) {
    kind = kindOfFunction(object);
  } else if (type == TYPE_CLASS) {
    uint32_t id = ((const Collection *)object)->classId;
    kind = id == CLASS_MAP ? ObjectKind_Map : id == CLASS_SET ? ObjectKind_Set : 0;
  } else if (compiled.builtInsChanged) {
    return 0;
  } else if (type == TYPE_ARRAY) {
    kind = (uint8_t)object->shape == DENSE && object->prototype == standard.arrayPrototype ? ObjectKind_Array : 0;
  } else if (type == TYPE_PSEUDO_ARRAY) {
    kind = kindOfTyped(object);
  }
  return object->kind = kind;
}
