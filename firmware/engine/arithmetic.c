// Arithmetic as IEEE 754 has it. The boot ROM rounds correctly, but takes NaN for an infinity and never gives one. So it
// gets only the operands that have an ordinary result. It still takes a denormal for zero.
#include "engine/doubles.h"

double sqrt(double x);

OUT_OF_LINE double specialSum(double a, double b) {
  if (isFinite(a)) return b;
  return isFinite(b) || bitsOf(a) == bitsOf(b) ? a : NOT_A_NUMBER;
}

OUT_OF_LINE double specialProduct(double a, double b) {
  if (isNaN(a) || isNaN(b) || isZero(a) || isZero(b)) return NOT_A_NUMBER;
  return fromHigh((signOf(a) ^ signOf(b)) | INFINITY_HIGH);
}

OUT_OF_LINE double specialQuotient(double a, double b) {
  if (isNaN(a) || isNaN(b) || exponentField(a) == exponentField(b)) return NOT_A_NUMBER;
  return fromHigh((signOf(a) ^ signOf(b)) | (isFinite(b) ? INFINITY_HIGH : 0));
}

double addDoubles(double a, double b) { return isFinite(a) && isFinite(b) ? a + b : specialSum(a, b); }

double subtractDoubles(double a, double b) { return isFinite(a) && isFinite(b) ? a - b : specialSum(a, -b); }

double multiplyDoubles(double a, double b) { return isFinite(a) && isFinite(b) ? a * b : specialProduct(a, b); }

double divideDoubles(double a, double b) {
  return isFinite(a) && isFinite(b) && exponentField(b) ? a / b : specialQuotient(a, b);
}

double squareRoot(double x) {
  if (isZero(x)) return x;
  return signOf(x) ? NOT_A_NUMBER : isFinite(x) ? sqrt(x) : x;
}

// Long division of the significands, a bit at a time, which never rounds.
double exactRemainder(double dividend, double divisor) {
  if (!isFinite(dividend) || isNaN(divisor) || isZero(divisor)) return NOT_A_NUMBER;
  if (bitsOf(magnitudeOf(dividend)) < bitsOf(magnitudeOf(divisor))) return dividend;
  if (!exponentField(divisor)) return NOT_A_NUMBER;
  uint64_t rest = significandOf(dividend), unit = significandOf(divisor);
  int exponent = exponentOf(divisor);
  for (int steps = exponentOf(dividend) - exponent;; rest += rest) {
    if (rest >= unit) rest -= unit;
    if (!rest) return fromHigh(signOf(dividend));
    if (!steps--) break;
  }
  for (; rest < IMPLIED_BIT && exponent > LEAST_EXPONENT; exponent--) rest += rest;
  Double result = {.bits = rest};
  result.high += signOf(dividend) | (exponent - LEAST_EXPONENT) << 20;
  return result.number;
}

float toFloat(double x) { return isNaN(x) ? __builtin_nanf("") : (float)x; }

double fromFloat(float x) {
  union {
    float number;
    uint32_t bits;
  } single = {x};
  return single.bits << 1 > 0xff000000u ? NOT_A_NUMBER : x;
}

uint32_t toClampedByte(double x) { return isNaN(x) ? 0 : (uint32_t)x; }

// The engine's comparisons know a NaN only by its high word, and a buffer may hold any.
Value storedDoubleValue(double x) { return ecma_make_number_value(isNaN(x) ? NOT_A_NUMBER : x); }
