// Mends how the engine writes and lists properties.
#include "engine/strings.h"


Value opfunc_assign_super_reference(Value **stackTop, void *frame, uint32_t opcodeData);
Value ecma_copy_value(Value value);
void ecma_free_value(Value value);
String *ecma_string_from_property_name(uint32_t type, uint32_t name);
bool ecma_prop_name_is_symbol(String *name);
uint32_t ecma_string_get_array_index(String *name);
const char *ecma_string_get_chars_fast(String *string, uint32_t *bytes);
void ecma_deref_ecma_string(String *string);
bool ecma_op_object_is_fast_array(void *object);
void scatterArray(void *array);
Value ecma_op_ordinary_object_set_prototype_of(void *object, Value prototype);
void watchedPreventExtensions(void *object);
Value ecma_op_array_object_set_length(void *array, Value length, uint32_t flags);
void *ecma_builtin_get(uint32_t id);

enum { FALSE = 0x28, NULL_VALUE = 0x58, BUILT_IN_OBJECT_PROTOTYPE = 42 };
// In the first halfword of an object.
enum { IS_EXTENSIBLE = 32 };
// What a definition of an array's `length` says.
enum { HAS_WRITABLE = 4, IS_WRITABLE = 8 };

static void scatterIfFast(void *object) {
  if (ecma_op_object_is_fast_array(object)) scatterArray(object);
}

// Whether a write may add a property to its receiver.
bool readyForProperty(uint16_t *object) {
  if (!(*object & IS_EXTENSIBLE)) return false;
  scatterIfFast(object);
  return true;
}

void preventExtensions(void *object) {
  scatterIfFast(object);
  watchedPreventExtensions(object);
}

Value defineLength(void *array, Value length, uint32_t flags) {
  if ((flags & (HAS_WRITABLE | IS_WRITABLE)) == HAS_WRITABLE) scatterIfFast(array);
  return ecma_op_array_object_set_length(array, length, flags);
}

Value setPrototype(void *object, Value prototype) {
  if (prototype != NULL_VALUE && object == ecma_builtin_get(BUILT_IN_OBJECT_PROTOTYPE)) return FALSE;
  return ecma_op_ordinary_object_set_prototype_of(object, prototype);
}

// The engine takes the base, the key and the value off its stack, and pushes `true` if the result is wanted.
Value assignToSuper(Value **stackTop, void *frame, uint32_t opcodeData) {
  Value *operands = *stackTop - 3, value = ecma_copy_value(operands[2]);
  Value result = opfunc_assign_super_reference(stackTop, frame, opcodeData);
  if (*stackTop == operands + 1) operands[0] = value;
  else ecma_free_value(value);
  return result;
}

// See tools/bundle/lowering/private-members.ts.
bool isPrivateName(String *name) {
  static const char prefix[] = "$private$";
  uint32_t bytes;
  const char *text = asciiOf((uintptr_t)name | VALUE_STRING, &bytes);
  if (!text) {
    if (ecma_prop_name_is_symbol(name) || ecma_string_get_array_index(name) != UINT32_MAX) return false;
    text = ecma_string_get_chars_fast(name, &bytes);
  }
  for (uint32_t at = 0; prefix[at]; at++)
    if (at == bytes || text[at] != prefix[at]) return false;
  return true;
}

__attribute__((used)) static String *publicName(uint32_t type, uint32_t storedName) {
  String *name = ecma_string_from_property_name(type, storedName);
  if (!isPrivateName(name)) return name;
  ecma_deref_ecma_string(name);
  return NULL;
}

// Called in the loop of `ecma_op_object_own_property_keys`. For a private name it returns to that loop's `continue`.
__attribute__((naked)) void listNameEntry(void) {
  __asm__("push {r4, lr}\nbl publicName\ncmp r0, #0\nbne 1f\n"
          "ldr r0, =list_next_property\nstr r0, [sp, #4]\n1: pop {r4, pc}\n.ltorg");
}
