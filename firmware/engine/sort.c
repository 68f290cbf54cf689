// Mends the engine's merge sort. host-sim/simulator/engine-choices.ts follows its steps.
#include "engine/doubles.h"

Value ecma_builtin_typedarray_prototype_sort_compare_helper(Value left, Value right, Value comparator);

// Whether a comparator's result leaves two values as they are.
bool keepsOrder(double order) { return signOf(order) || isZero(order) || isNaN(order); }

Value compareTypedElements(Value left, Value right, Value comparator) {
  bool mayBeZeros = left == integerValue(0) && (right & VALUE_TYPE_MASK) == VALUE_DOUBLE;
  if (mayBeZeros && ecma_is_value_undefined(comparator) && isZero(ecma_get_number_from_value(right))) return integerValue(1);
  return ecma_builtin_typedarray_prototype_sort_compare_helper(left, right, comparator);
}
