// The functions of `Math` that compiled code calls without looking them up.
#include "compiled/numbers.h"
#include "engine/strings.h"

double squareRoot(double x);
Value getGlobal(Name name);

static const char *const names[] = {"floor", "ceil", "round", "trunc", "abs", "sign", "sqrt"};

// For when a game has replaced a built-in, or passes what is no number.
static Value lookUpAndCall(const char *name, Value a, Value b, uint32_t count) {
  uint32_t length = 0;
  while (name[length]) length++;
  Value math = getGlobal(NAME_MATH), arguments[] = {a, b};
  return callEngine(getKeyed(math, asciiString(name, length)), math, arguments, count);
}

// For a double within 2 to the 26 that is not below 1 in size: twice its size cut to a whole number, and then a bit for
// whether anything was cut.
INLINE uint32_t quartersOf(Double x, uint32_t exponent) {
  uint32_t digits = 1u << 31 | x.high << 11 | x.low >> 21;
  return digits >> (30 - exponent) << 1 | (digits << (exponent + 2) || x.low << 11);
}

static Value rounded(Value value, uint32_t function) {
  Double x = {*boxOf(value)};
  int exponent = exponentField(x.number) - 1023;
  if (exponent > 25 || isZero(x.number)) return lookUpAndCall(names[function], value, 0, 1);
  int quarters = exponent >= -1 ? quartersOf(x, exponent) : 1;
  bool isNegative = x.high >> 31;
  if (isNegative) quarters = -quarters;
  bool isUp = function == MathOfOne_Ceil || (function == MathOfOne_Trunc && isNegative);
  int whole = (quarters + (isUp ? 3 : function == MathOfOne_Round ? 2 : 0)) >> 2;
  return whole || !isNegative ? integerValue(whole) : jsCell(-0.0);
}

Value mathOfOne(Value value, uint32_t function) {
  if (compiled.builtInsChanged || !isNumber(value)) return lookUpAndCall(names[function], value, 0, 1);
  if (function <= MathOfOne_Trunc) return isInteger(value) ? value : rounded(value, function);
  double x = numberIn(value);
  if (function == MathOfOne_Sqrt) return jsNumber(squareRoot(x));
  if (function == MathOfOne_Abs) return signOf(x) ? jsNumber(-x) : value;
  return isZero(x) || isNaN(x) ? value : integerValue(signOf(x) ? -1 : 1);
}

Value floorDivideAny(Value a, Value b) {
  Value quotient = isNumber(a) && isNumber(b) ? divideNumbers(a, b) : operate(a, b, 0, Operation_Divide);
  return mathOfOne(quotient, MathOfOne_Floor);
}

// Two that are equal may be 0 and -0.
static Value extreme(Value a, Value b, int wanted, const char *name) {
  int order = compiled.builtInsChanged || !isNumber(a) || !isNumber(b) ? UNORDERED : orderOfNumbers(a, b);
  if (order == UNORDERED) return lookUpAndCall(name, a, b, 2);
  if (!order) order = signOf(numberIn(a)) ? -1 : 1;
  return order == wanted ? a : b;
}

Value mathMin(Value a, Value b) { return extreme(a, b, -1, "min"); }
Value mathMax(Value a, Value b) { return extreme(a, b, 1, "max"); }

Value mathImul(Value a, Value b) {
  if (compiled.builtInsChanged || !isNumber(a) || !isNumber(b)) return lookUpAndCall("imul", a, b, 2);
  return jsFromInt32(toInt32(a) * toInt32(b));
}
