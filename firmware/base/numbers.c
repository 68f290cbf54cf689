#include "base/numbers.h"

uint32_t divide(uint32_t value, uint32_t divisor) {
  uint32_t quotient = 0, bit = 1;
  for (; divisor <= value >> 1; bit <<= 1) divisor <<= 1;
  for (; bit; bit >>= 1, divisor >>= 1) {
    if (value < divisor) continue;
    value -= divisor;
    quotient |= bit;
  }
  return quotient;
}

int floorDivide(int value, int divisor) {
  int sign = value >> 31;
  return divide(value ^ sign, divisor) ^ sign;
}
