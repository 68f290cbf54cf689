// Mends the ways in which a typed array is made.
#include "engine/kaluma.h"

enum { THROWN = 0x18, UNDEFINED = 0x48 };
// The numbers of methods of `%TypedArray%`, and of `Array`.
enum { TYPED_FROM = 1, TYPED_SPECIES = 3, ARRAY_FROM = 2 };
// In an array: the word that has its length. In a typed array: the byte that has the type of its elements.
enum { ARRAY_LENGTH = 4, ELEMENT_TYPE = 17 };

typedef union {
  double value;
  uint32_t words[2];
} Number;

Value ecma_op_to_index(Value value, Number *index);
Value ecma_make_number_value(double number);
void ecma_free_value(Value value);
bool ecma_is_constructor(Value value);
Value ecma_raise_type_error(const char *message);
uint8_t ecma_get_object_builtin_id(void *object);
bool ecma_typedarray_helper_is_typedarray(uint8_t builtIn);
Value ecma_op_object_get_by_index(void *object, uint64_t index);
Value ecma_op_object_put_by_index(void *object, uint64_t index, Value value, bool throws);
uint32_t ecma_typedarray_get_length(void *array);
void *ecma_op_to_string(Value value);
void ecma_deref_ecma_string(void *string);
Value ecma_op_create_typedarray(const Value *args, uint32_t count, void *prototype, uint8_t shift, uint8_t type);
Value ecma_typedarray_create(void *constructor, const Value *args, uint32_t count);
Value ecma_typedarray_species_create(Value like, const Value *args, uint32_t count);
Value ecma_builtin_typedarray_dispatch_routine(uint8_t method, Value self, const Value *args, uint32_t count);
Value ecma_builtin_array_dispatch_routine(uint8_t method, Value self, const Value *args, uint32_t count);

INLINE void *objectAt(Value value) { return (void *)(value & ~VALUE_TYPE_MASK); }

// An index is never -0.
Value toPlainIndex(Value value, Number *index) {
  Value result = ecma_op_to_index(value, index);
  index->words[1] &= 0x7fffffff;
  return result;
}

Value createTypedArray(const Value *args, uint32_t count, void *prototype, uint8_t shift, uint8_t type) {
  if (!count || (args[0] & VALUE_TYPE_MASK) == VALUE_OBJECT)
    return ecma_op_create_typedarray(args, count, prototype, shift, type);
  Number index;
  if (toPlainIndex(args[0], &index) == THROWN) return THROWN;
  Value length = ecma_make_number_value(index.value);
  Value result = ecma_op_create_typedarray(&length, 1, prototype, shift, type);
  ecma_free_value(length);
  return result;
}

// Its elements are those of the array `list`, or without one `values`.
static Value construct(Value constructor, uint32_t length, void *list, const Value *values) {
  Value lengthValue = integerValue(length);
  Value result = ecma_typedarray_create(objectAt(constructor), &lengthValue, 1);
  for (uint32_t index = 0; index < length && result != THROWN; index++) {
    Value value = list ? ecma_op_object_get_by_index(list, index) : values[index];
    if (ecma_op_object_put_by_index(objectAt(result), index, value, true) == THROWN) {
      ecma_free_value(result);
      result = THROWN;
    }
    if (list) ecma_free_value(value);
  }
  return result;
}

// The engine's `from` and `of` know only its own classes. `args` always has at least three values.
Value typedArrayMethod(uint8_t method, Value self, const Value *args, uint32_t count) {
  if (method == TYPED_FROM && count > 1 && args[1] == UNDEFINED) count = 1;
  if (method == TYPED_SPECIES || !ecma_is_constructor(self) ||
      ecma_typedarray_helper_is_typedarray(ecma_get_object_builtin_id(objectAt(self))))
    return ecma_builtin_typedarray_dispatch_routine(method, self, args, count);
  if (method != TYPED_FROM) return construct(self, count, NULL, args);
  Value list = ecma_builtin_array_dispatch_routine(ARRAY_FROM, UNDEFINED, args, count);
  if (list == THROWN) return THROWN;
  Value result = construct(self, ((uint32_t *)objectAt(list))[ARRAY_LENGTH], objectAt(list), NULL);
  ecma_free_value(list);
  return result;
}

Value createOfSameType(Value like, const Value *args, uint32_t count) {
  Value result = ecma_typedarray_species_create(like, args, count);
  if (result == THROWN || ((uint8_t *)objectAt(result))[ELEMENT_TYPE] == ((uint8_t *)objectAt(like))[ELEMENT_TYPE])
    return result;
  ecma_free_value(result);
  return ecma_raise_type_error("Symbol.species must give a typed array with the same type of element");
}

Value elementOrUndefined(void *list, uint64_t index) { return ecma_op_object_get_by_index(list, index); }

// The engine converts the separator only for an array that has elements.
Value lengthToJoin(void *array, Value separator) {
  uint32_t length = ecma_typedarray_get_length(array);
  if (length) return integerValue(length);
  void *text = ecma_op_to_string(separator);
  if (!text) return THROWN;
  ecma_deref_ecma_string(text);
  return integerValue(0);
}
