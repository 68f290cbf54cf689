// The functions of `Math` that compiled code calls without looking them up.
#include "compiled/numbers.h"

double squareRoot(double x);
double floorOfDouble(double x);
double ceilOfDouble(double x);
double addDoubles(double a, double b);

// For a double within 2 to the 26 that is not below 1 / 2 in size: twice its size cut to a whole number, and then a bit
// for whether anything was cut.
INLINE uint32_t quartersOf(Double x, uint32_t exponent) {
  uint32_t digits = 1u << 31 | x.high << 11 | x.low >> 21;
  return digits >> (30 - exponent) << 1 | (digits << (exponent + 2) || x.low << 11);
}

static Value rounded(Value value, uint32_t function) {
  Double x = {*boxOf(value)};
  int exponent = exponentField(x.number) - 1023;
  bool isNegative = x.high >> 31, isUp = function == MathOfOne_Ceil || (function == MathOfOne_Trunc && isNegative);
  if (exponent >= 52 || isZero(x.number)) return value;
  if (exponent > 25) return jsNumber(isUp ? ceilOfDouble(x.number) : floorOfDouble(addDoubles(x.number, function == MathOfOne_Round ? 0.5 : 0)));
  int quarters = exponent >= -1 ? quartersOf(x, exponent) : 1;
  int whole = ((isNegative ? -quarters : quarters) + (isUp ? 3 : function == MathOfOne_Round ? 2 : 0)) >> 2;
  return whole || !isNegative ? integerValue(whole) : jsNumber(-0.0);
}

BUSY Value mathOfOne(Value value, uint32_t function) {
  value = toNumber(value);
  if (function <= MathOfOne_Trunc) return isInteger(value) ? value : rounded(value, function);
  double x = numberIn(value);
  if (function == MathOfOne_Sqrt) return jsNumber(squareRoot(x));
  if (function == MathOfOne_Abs) return signOf(x) ? jsNumber(-x) : value;
  return isZero(x) || isNaN(x) ? value : integerValue(signOf(x) ? -1 : 1);
}

// Two that are equal may be 0 and -0.
Value extreme(Value a, Value b, int wanted) {
  a = toNumber(a);
  b = toNumber(b);
  int order = orderOfNumbers(a, b);
  if (order == UNORDERED) return jsNumber(NOT_A_NUMBER);
  if (!order) order = signOf(numberIn(a)) ? -1 : 1;
  return order == wanted ? a : b;
}
