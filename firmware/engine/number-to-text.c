// `toFixed`, `toExponential`, `toPrecision` and `toString` with a radix. Each works from the number's exact value.
#include "engine/digits.h"

// How the engine numbers the methods of `Number.prototype`.
enum { VALUE_OF = 1, TO_STRING, TO_LOCALE_STRING, TO_FIXED, TO_EXPONENTIAL, TO_PRECISION };
enum { MAX_PRECISION = 100, MAX_WHOLE_DIGITS = 21, MAX_DIGITS = MAX_WHOLE_DIGITS + MAX_PRECISION + 1 };

Value ecma_builtin_number_prototype_dispatch_routine(uint8_t method, Value self, const Value *arguments, uint32_t count);
Value ecma_op_to_integer(Value value, double *integer);
Value ecma_raise_range_error(const char *message);
void *ecma_new_ecma_string_from_utf8(const char *text, uint32_t bytes);
Value ecma_make_string_value(void *string);
void ecma_free_value(Value value);
double floor(double x);

// The number 0.DIGITS times 10 to the power `point`.
typedef struct {
  int count, point;
  char digits[MAX_DIGITS];
} Decimal;

static Value textValue(const char *start, const char *end) {
  return ecma_make_string_value(ecma_new_ecma_string_from_utf8(start, end - start));
}

// Keeps `count` digits, or that many after the point. A half goes up.
OUT_OF_LINE void roundDecimal(Decimal *decimal, double x, int count, bool isAfterPoint) {
  Digits digits;
  decimal->point = startDigits(&digits, significandOf(x), exponentOf(x));
  if (isAfterPoint) count += decimal->point;
  for (decimal->count = 0; decimal->count < count;) decimal->digits[decimal->count++] = '0' + nextDigit(&digits);
  if (count < 0 || nextDigit(&digits) < 5 || !roundUp(decimal->digits, count)) return;
  decimal->point++;
  decimal->count = 1;
}

// Writes the digits from index `from` up to `to`, with a point before index `point`. Those out of range are 0.
static char *writeDigits(char *out, const Decimal *decimal, int from, int point, int to) {
  for (int i = from; i < to; i++) {
    if (i == point) *out++ = '.';
    *out++ = i >= 0 && i < decimal->count ? decimal->digits[i] : '0';
  }
  return out;
}

static char *writeWhole(char *out, uint32_t value) {
  uint32_t tens = divide(value, 10);
  if (tens) out = writeWhole(out, tens);
  *out = '0' + value - 10 * tens;
  return out + 1;
}

// `precision` is the method's argument. Without one, `toExponential` has -1.
OUT_OF_LINE Value decimalText(double x, int method, int precision) {
  Decimal decimal;
  decimal.count = 0;
  decimal.point = 1;
  int count = precision + (method == TO_EXPONENTIAL);
  if (!isZero(x) && precision < 0) count = decimal.count = shortestDigits(magnitudeOf(x), decimal.digits, &decimal.point);
  else if (!isZero(x)) roundDecimal(&decimal, x, count, method == TO_FIXED);

  char text[MAX_DIGITS + 2], *out = text;
  int point = decimal.point;
  if (signOf(x) && !isZero(x)) *out++ = '-';
  if (method == TO_FIXED || (method == TO_PRECISION && within(point, -5, count))) {
    out = writeDigits(out, &decimal, lesser(point - 1, 0), point, method == TO_FIXED ? point + count : count);
  } else {
    out = writeDigits(out, &decimal, 0, 1, greater(count, 1));
    *out++ = 'e';
    *out++ = point > 0 ? '+' : '-';
    out = writeWhole(out, point > 0 ? point - 1 : 1 - point);
  }
  return textValue(text, out);
}

// The standard leaves the last digits open. These are Node's: a fraction ends once it tells the number from its neighbours.
OUT_OF_LINE Value radixText(double x, int radix) {
  double size = magnitudeOf(x), whole = floor(size), fraction = subtractDoubles(size, whole);
  int power = exponentField(x) - 1023;
  char text[greater(power, 0) + greater(-power, 0) + 60];
  char *point = text + greater(power, 0) + 3, *start = point, *end = point + 1;
  // Half of the last place, magnified so that it is never a denormal.
  const double magnified = 0x1p64;
  double error = fraction > 0 ? fromHigh((greater(exponentField(x), 2) - 53 + 64) << 20) : 1;
  while (multiplyDoubles(fraction, magnified) >= error) {
    fraction = multiplyDoubles(fraction, radix);
    error *= radix;
    int digit = *end++ = (int)fraction;
    fraction = subtractDoubles(fraction, digit);
    bool isOverHalf = fraction > 0.5 || (fraction == 0.5 && digit & 1);
    if (!isOverHalf || fraction + error / magnified <= 1) continue;
    while (end > point + 1 && ++end[-1] == radix) end--;
    if (end == point + 1) whole += 1;
    break;
  }
  for (; whole / radix >= 0x1p53; whole /= radix) *--start = 0;
  do {
    double digit = exactRemainder(whole, radix);
    *--start = (int)digit;
    whole = (whole - digit) / radix;
  } while (whole > 0);

  *point = 0;
  for (char *digit = start; digit < end; digit++) *digit += *digit < 10 ? '0' : 'a' - 10;
  *point = '.';
  if (signOf(x)) *--start = '-';
  return textValue(start, end == point + 1 ? point : end);
}

// Takes the place of the routine that runs every method of `Number.prototype`. `arguments` is padded with `undefined`.
Value callNumberMethod(uint8_t method, Value self, const Value *arguments, uint32_t count) {
  bool isGiven = !ecma_is_value_undefined(arguments[0]);
  if (method != TO_FIXED && method != TO_EXPONENTIAL && !(isGiven && (method == TO_STRING || method == TO_PRECISION)))
    return ecma_builtin_number_prototype_dispatch_routine(method, self, arguments, count);

  Value number = ecma_builtin_number_prototype_dispatch_routine(VALUE_OF, self, arguments, 0);
  if (isThrown(number)) return number;
  double x = ecma_get_number_from_value(number), given;
  ecma_free_value(number);
  Value converted = ecma_op_to_integer(arguments[0], &given);
  if (isThrown(converted)) return converted;
  // The conversion saturates.
  int argument = (int)given;

  if (method == TO_STRING) {
    if (!within(argument, 2, 36)) return ecma_raise_range_error("Radix must be between 2 and 36.");
    if (argument != 10 && isFinite(x) && !isZero(x)) return radixText(x, argument);
  } else if (method == TO_PRECISION) {
    if (isFinite(x) && !within(argument, 1, MAX_PRECISION)) return ecma_raise_range_error("Precision must be between 1 and 100.");
    if (isFinite(x)) return decimalText(x, method, argument);
  } else if (method == TO_FIXED || isFinite(x)) {
    if (!within(argument, 0, MAX_PRECISION)) return ecma_raise_range_error("Fraction digits must be between 0 and 100.");
    if (method == TO_EXPONENTIAL) return decimalText(x, method, isGiven ? argument : -1);
    if (magnitudeOf(x) < 1e21) return decimalText(x, method, argument);
  }
  return ecma_builtin_number_prototype_dispatch_routine(TO_STRING, self, arguments, 0);
}
