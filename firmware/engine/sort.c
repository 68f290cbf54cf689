// The sort of arrays and typed arrays. The compiler's library and host-sim/simulator/engine-choices.ts follow its steps.
#include "engine/allocate.h"
#include "engine/doubles.h"

enum { EMPTY = 0x08 };

typedef Value Compare(Value left, Value right, Value comparator);
Compare ecma_builtin_typedarray_prototype_sort_compare_helper;
void ecma_free_value(Value value);

typedef struct {
  Compare *compare;
  Value comparator, result;
} Sorting;

// Once the comparator has thrown, everything stays in its order.
static bool mustSwap(Sorting *sorting, Value left, Value right) {
  if (isThrown(sorting->result)) return false;
  Value order = sorting->compare(left, right, sorting->comparator);
  if (isThrown(order)) return sorting->result = order, false;
  double number = ecma_get_number_from_value(order);
  ecma_free_value(order);
  return !signOf(number) && !isZero(number) && !isNaN(number);
}

// Merges runs of 1, 2, 4 and so on. It passes over as much of the start as is in order, so sorting again after a few
// additions is quick. Passing over any two runs that seem in order would spoil a shuffle by a random comparator.
Value mergeSort(Value *values, uint32_t length, Value comparator, Compare *compare) {
  Sorting sorting = {compare, comparator, EMPTY};
  Value *left = allocateBlock(4 * length + 4);
  uint32_t sorted = 1;
  while (sorted < length && !mustSwap(&sorting, values[sorted - 1], values[sorted])) sorted++;
  for (uint32_t width = 1; width < length; width *= 2) {
    for (uint32_t middle = width; middle < length; middle += 2 * width) {
      Value *to = values + middle - width, *right = values + middle, *end = values + lesser(middle + width, length);
      if (end <= values + sorted) continue;
      for (uint32_t index = 0; index < width; index++) left[index] = to[index];
      for (const Value *next = left; next != left + width;) *to++ = right != end && mustSwap(&sorting, *next, *right) ? *right++ : *next++;
    }
  }
  releaseBlock(left, 4 * length + 4);
  return sorting.result;
}

Value compareTypedElements(Value left, Value right, Value comparator) {
  bool mayBeZeros = left == integerValue(0) && (right & VALUE_TYPE_MASK) == VALUE_DOUBLE;
  if (mayBeZeros && ecma_is_value_undefined(comparator) && isZero(ecma_get_number_from_value(right))) return integerValue(1);
  return ecma_builtin_typedarray_prototype_sort_compare_helper(left, right, comparator);
}
