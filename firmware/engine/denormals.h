// Arithmetic in integers, for the numbers that are too small for the boot ROM. The operands are finite and not zero.
#pragma once
#include "engine/doubles.h"

// A magnitude as a significand whose implied bit is set, times 2 to an exponent.
typedef struct {
  uint64_t significand;
  int exponent;
} Parts;

INLINE Parts partsOf(double x) {
  Parts parts = {significandOf(x), exponentOf(x)};
  for (; parts.significand < IMPLIED_BIT; parts.exponent--) parts.significand += parts.significand;
  return parts;
}

// The double nearest to `significand` times 2 to `exponent`. One that has lost bits has at least 55, and is odd.
double nearestDouble(uint32_t sign, uint64_t significand, int exponent);

// `x`, which may be zero, times 2 to `power`.
double scaled(double x, int power);

double tinyProduct(double a, double b);
double tinyQuotient(double a, double b);
