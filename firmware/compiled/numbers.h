#pragma once
#include "compiled/state.h"

enum { UNORDERED = 2 };

// A temporary for a double, even if it is whole.
Value jsCell(double number);
Value divideNumbers(Value a, Value b);
// -1, 0, 1, or UNORDERED for a NaN.
int orderOfNumbers(Value a, Value b);
