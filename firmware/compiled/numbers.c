// Arithmetic on doubles, and on integers whose result is none.
#include "compiled/numbers.h"

double addDoubles(double a, double b);
double divideDoubles(double a, double b);

// A whole number of 28 bits has at most the top 27 of its fraction set.
Value jsNumber(double number) {
  Double x = {number};
  if (x.low << 7) return jsCell(number);
  if (!x.high && !x.low) return 0;
  uint32_t exponent = exponentField(number) - 1023, digits = 1u << 31 | x.high << 11 | x.low >> 21;
  if (exponent > 27 || digits << (exponent + 1)) return jsCell(number);
  int whole = digits >> (31 - exponent);
  if (x.high >> 31) whole = -whole;
  return within(whole, LEAST_INTEGER, GREATEST_INTEGER) ? integerValue(whole) : jsCell(number);
}

Value jsFromInt32(int32_t number) {
  return within(number, LEAST_INTEGER, GREATEST_INTEGER) ? integerValue(number) : jsCell(number);
}

Value jsFromUint32(uint32_t number) { return number <= GREATEST_INTEGER ? integerValue(number) : jsCell(number); }

int32_t toInt32(Value value) {
  if (!isNumber(value)) value = operate(value, 0, 0, Operation_ToNumber);
  if (isInteger(value)) return integerIn(value);
  Double x = {*boxOf(value)};
  int shift = exponentField(x.number) - 1075;
  uint32_t high = (x.high & 0xfffff) | 0x100000;
  uint32_t bits = shift >= 32    ? 0
                  : shift >= 0   ? x.low << shift
                  : shift > -32  ? high << (32 + shift) | x.low >> -shift
                  : shift >= -52 ? high >> (-32 - shift)
                                 : 0;
  return x.high >> 31 ? -bits : bits;
}

Value addNumbers(Value a, Value b) { return jsNumber(addDoubles(numberIn(a), numberIn(b))); }
Value subtractNumbers(Value a, Value b) { return jsNumber(subtractDoubles(numberIn(a), numberIn(b))); }
Value divideNumbers(Value a, Value b) { return jsNumber(divideDoubles(numberIn(a), numberIn(b))); }

// The core has no long multiply, so the factors are taken in halves.
Value multiplyNumbers(Value a, Value b) {
  if (isInteger(a | b) && a && b) {
    uint32_t x = __builtin_abs(integerIn(a)), y = __builtin_abs(integerIn(b));
    uint32_t large = greater(x, y), small = lesser(x, y);
    if (!(small >> 14) && !(((large >> 14) + 1) * small >> 17)) return jsFromInt32(integerIn(a) * integerIn(b));
  }
  return jsNumber(multiplyDoubles(numberIn(a), numberIn(b)));
}

Value remainderOfNumbers(Value a, Value b) { return jsNumber(exactRemainder(numberIn(a), numberIn(b))); }

Value increment(Value value, Value step) {
  if (isNumber(value)) return addNumbers(value, step);
  return operate(value, 0, 0, integerIn(step) > 0 ? Operation_Increment : Operation_Decrement);
}

Value negate(Value value) { return isNumber(value) ? jsNumber(-numberIn(value)) : operate(value, 0, 0, Operation_Negate); }

Value bitwise(Value a, Value b, uint32_t operation) {
  if (!isNumber(a) || !isNumber(b)) return operate(a, b, 0, operation);
  int32_t x = toInt32(a), y = toInt32(b);
  switch (operation) {
  case Operation_And: return jsFromInt32(x & y);
  case Operation_Or: return jsFromInt32(x | y);
  case Operation_Xor: return jsFromInt32(x ^ y);
  case Operation_ShiftLeft: return jsFromInt32((uint32_t)x << (y & 31));
  case Operation_ShiftRight: return jsFromInt32(x >> (y & 31));
  default: return jsFromInt32(~x);
  }
}

// Doubles of one sign are in the order of their bits.
int orderOfNumbers(Value a, Value b) {
  double x = numberIn(a), y = numberIn(b);
  if (isNaN(x) || isNaN(y)) return UNORDERED;
  if (bitsOf(x) == bitsOf(y) || (isZero(x) && isZero(y))) return 0;
  bool isBelow = signOf(x) == signOf(y) ? (bitsOf(x) < bitsOf(y)) != !!signOf(x) : signOf(x);
  return isBelow ? -1 : 1;
}
