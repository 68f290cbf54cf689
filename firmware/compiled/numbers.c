// Arithmetic on doubles, and on integers whose result is none.
#include "compiled/numbers.h"
#include "engine/string-forms.h"

Value multiplyAsDoubles(Value a, Value b);

// For what is no number. A string of digits is stored as the number that it spells.
Value convertToNumber(Value value, uint32_t operation) {
  if ((value & DIRECT_MASK) == DIRECT_INDEX) return integerValue(value >> DIRECT_SHIFT);
  if (value == Word_True || value == Word_False || value == Word_Null) return integerValue(value == Word_True);
  return value == Word_Undefined ? jsNumber(NOT_A_NUMBER) : operate(value, 0, 0, operation);
}

BUSY int32_t toInt32(Value value) {
  value = toNumber(value);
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

Value asInt32(Value value) { return jsFromInt32(toInt32(value)); }

// The core has no long multiply, so the factors are taken in halves.
Value multiplyIntegers(Value a, Value b) {
  uint32_t x = __builtin_abs(integerIn(a)), y = __builtin_abs(integerIn(b)), large = greater(x, y), small = lesser(x, y);
  if (!small) return jsNumber((int32_t)(a | b) < 0 ? -0.0 : 0.0);
  bool fits = !(small >> 14) && !(((large >> 14) + 1) * small >> 17);
  return fits ? jsFromInt32(integerIn(a) * integerIn(b)) : multiplyAsDoubles(a, b);
}

static Value quotient(Value a, Value b) { return isNumber(a) && isNumber(b) ? divideNumbers(a, b) : operate(a, b, 0, Operation_Divide); }

Value floorDivideAny(Value a, Value b) { return mathOfOne(quotient(a, b), MathOfOne_Floor); }

int32_t rawDivideAny(Value a, Value b) { return toInt32(quotient(a, b)); }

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

Value unsignedRemainder(uint32_t bits, Value divisor) {
  if (!isInteger(divisor) || integerIn(divisor) <= 0) return operate(jsFromUint32(bits), divisor, 0, Operation_Remainder);
  return integerValue(bits - divide(bits, integerIn(divisor)) * integerIn(divisor));
}
