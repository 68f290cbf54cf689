// Mends how a typed array is made and written to, and some of its methods.
#include "engine/kaluma.h"

enum { THROWN = 0x18, TRUE = 0x38, UNDEFINED = 0x48 };
// The numbers of methods of `%TypedArray%`, and of `Array`.
enum { TYPED_FROM = 1, TYPED_SPECIES = 3, ARRAY_FROM = 2 };
// Those of its prototype. `lastIndexOf` lies between the first two.
enum { TYPED_INDEX_OF = 10, TYPED_INCLUDES = 12, TYPED_SLICE = 17, TYPED_SET = 27 };
// In an array: the word that has its length. In a typed array: the word that has its buffer, and the byte that has the
// type of its elements.
enum { ARRAY_LENGTH = 4, BUFFER = 5, ELEMENT_TYPE = 17 };

// The engine's `ecma_typedarray_info_t`.
typedef struct {
  void *buffer;
  uint8_t *elements;
  uint32_t type, length, offsetBytes;
  uint8_t shift, elementBytes;
} View;

typedef union {
  double value;
  uint32_t words[2];
} Number;

Value ecma_op_to_index(Value value, Number *index);
Value ecma_op_to_number(Value value, Number *number);
Value ecma_make_number_value(double number);
void ecma_free_value(Value value);
bool ecma_is_constructor(Value value);
bool ecma_is_typedarray(Value value);
Value ecma_raise_type_error(const char *message);
uint8_t ecma_get_object_builtin_id(void *object);
bool ecma_typedarray_helper_is_typedarray(uint8_t builtIn);
Value ecma_op_object_get_by_index(void *object, uint64_t index);
Value ecma_op_object_put_by_index(void *object, uint64_t index, Value value, bool throws);
uint32_t ecma_typedarray_get_length(void *array);
void *ecma_op_to_string(Value value);
void ecma_deref_ecma_string(void *string);
bool ecma_compare_ecma_strings(void *a, void *b);
Value ecma_op_create_typedarray(const Value *args, uint32_t count, void *prototype, uint8_t shift, uint8_t type);
Value ecma_typedarray_create(void *constructor, const Value *args, uint32_t count);
Value ecma_typedarray_species_create(Value like, const Value *args, uint32_t count);
Value ecma_builtin_typedarray_dispatch_routine(uint8_t method, Value self, const Value *args, uint32_t count);
Value ecma_builtin_typedarray_prototype_dispatch_routine(uint8_t method, Value self, const Value *args, uint32_t count);
Value ecma_builtin_array_dispatch_routine(uint8_t method, Value self, const Value *args, uint32_t count);

INLINE void *objectAt(Value value) { return (void *)(value & ~VALUE_TYPE_MASK); }
INLINE Value bufferOf(Value array) { return ((Value *)objectAt(array))[BUFFER]; }
INLINE uint8_t elementTypeOf(Value array) { return ((uint8_t *)objectAt(array))[ELEMENT_TYPE]; }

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
  if (result == THROWN || elementTypeOf(result) == elementTypeOf(like)) return result;
  ecma_free_value(result);
  return ecma_raise_type_error("Symbol.species must give a typed array with the same type of element");
}

Value createEmpty(Value like) {
  Value length = integerValue(0);
  return ecma_typedarray_species_create(like, &length, 1);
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

// A write to an element that the array does not have.
Value storeNowhere(Value value) {
  Number unused;
  return ecma_op_to_number(value, &unused) == THROWN ? THROWN : TRUE;
}

bool compareAndFree(void *key, void *text) {
  bool isSame = ecma_compare_ecma_strings(key, text);
  ecma_deref_ecma_string(text);
  return isSame;
}

// Gives the index for the callback of `filter`. If that rejects the item, the next one is copied over it.
Value copyItem(uint32_t index, const View *view, uint8_t *to) {
  const uint8_t *item = view->elements + (index << view->shift);
  for (uint32_t at = 0; at < view->elementBytes; at++) to[at] = item[at];
  return integerValue(index);
}

// Between two types the engine converts one item at a time, even within one buffer.
static bool mayOverwriteSource(Value target, Value source) {
  return ecma_is_typedarray(target) && ecma_is_typedarray(source) && bufferOf(target) == bufferOf(source) &&
         elementTypeOf(target) != elementTypeOf(source);
}

// `args` always has at least three values.
Value typedPrototypeMethod(uint8_t method, Value self, const Value *args, uint32_t count) {
  Value changed[] = {args[0], args[1]}, made;
  if (method == TYPED_SET && mayOverwriteSource(self, args[0])) {
    made = changed[0] = ecma_builtin_typedarray_prototype_dispatch_routine(TYPED_SLICE, args[0], NULL, 0);
  } else if (within(method, TYPED_INDEX_OF, TYPED_INCLUDES) && count > 1 && ecma_is_typedarray(self) &&
             ecma_typedarray_get_length(objectAt(self))) {
    Number start;
    made = changed[1] = ecma_op_to_number(args[1], &start) == THROWN ? THROWN : ecma_make_number_value(start.value);
  } else return ecma_builtin_typedarray_prototype_dispatch_routine(method, self, args, count);
  if (made == THROWN) return THROWN;
  Value result = ecma_builtin_typedarray_prototype_dispatch_routine(method, self, changed, 2);
  ecma_free_value(made);
  return result;
}
