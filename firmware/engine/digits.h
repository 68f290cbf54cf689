// The exact decimal digits of a binary number, from long division of whole numbers of any size that a double needs.
#pragma once
#include "engine/doubles.h"

// The largest number met is under 2 ** 1076 times 1000.
enum { WHOLE_LIMBS = 70 };

// Limbs have 16 bits, the lowest first, since the core's multiplication gives only 32. The highest is never 0.
typedef struct {
  int count;
  uint16_t limbs[WHOLE_LIMBS];
} Whole;

// The digits that are still to come are those of `rest / unit`, which is less than 1.
typedef struct {
  Whole rest, unit;
} Digits;

// Starts on `significand * 2 ** exponent`, which is not 0. That is 0.DIGITS times 10 to the result, with no leading 0.
// `rest` starts as the significand times those of the two powers that are whole numbers.
int startDigits(Digits *digits, uint64_t significand, int exponent);
int nextDigit(Digits *digits);
INLINE bool hasMoreDigits(const Digits *digits) { return digits->rest.count; }

// Adds 1 to the last of `count` characters. All nines become 1 and zeros, and the result is then true.
bool roundUp(char *text, int count);

// Writes the fewest digits that read back as `x`, which is positive and finite, and counts them. `point` gets their power.
int shortestDigits(double x, char *text, int *point);
