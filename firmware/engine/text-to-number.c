// `Number`, `parseFloat`, `parseInt` and the numbers of `JSON.parse`. Each gives the double that is nearest to the text.
#include "engine/digits.h"

typedef const uint8_t *Text;

Text ecma_string_trim_front(Text start, Text end);
Text ecma_string_trim_back(Text start, Text end);
Value ecma_op_to_number(Value value, double *number);
int32_t ecma_number_to_int32(double number);

// A double holds every whole number of 15 digits, and the powers of ten up to 22.
enum { EXACT_DIGITS = 15, EXACT_POWER = 22, GUESS_DIGITS = 18, LEAST_POINT = -323, GREATEST_POINT = 309 };

// The number 0.DIGITS times 10 to the power `point`. The digits do not start with 0, and may have a '.' among them.
typedef struct {
  Text start, end;
  int point;
} Written;

// 36 for what is no digit in any radix.
static int digitAt(Text at, Text end) {
  if (at >= end) return 36;
  return within(*at, '0', '9') ? *at - '0' : within(*at | 32, 'a', 'z') ? (*at | 32) - 'a' + 10 : 36;
}

static Text skipDigits(Text at, Text end, int radix) {
  while (digitAt(at, end) < radix) at++;
  return at;
}

// Passes a sign, if there is one, and says whether it was a minus.
static bool takeSign(Text *at, Text end) { return *at < end && (**at == '+' || **at == '-') && *(*at)++ == '-'; }

// Whether the text rounds to the double with these bits or to a smaller one. It is compared with the point halfway to the next.
static bool roundsToAtMost(const Written *written, uint64_t bits) {
  if (bits == INFINITY_BITS) return true;
  Digits halfway;
  int point = startDigits(&halfway, significandOf(fromBits(bits)) * 2 + 1, exponentOf(fromBits(bits)) - 1);
  int order = written->point - point;
  for (Text at = written->start; !order && at < written->end; at++) {
    if (*at != '.') order = *at - '0' - nextDigit(&halfway);
  }
  return order ? order < 0 : hasMoreDigits(&halfway) || !(bits & 1);
}

// The bits of positive doubles are in the order of their values, so this widens a range about the guess and then halves it.
static double nearestTo(const Written *written, double guess) {
  uint64_t low = bitsOf(guess), high = low;
  for (uint64_t step = 1; !roundsToAtMost(written, high); step += step) {
    low = high + 1;
    high = INFINITY_BITS - high > step ? high + step : INFINITY_BITS;
  }
  bool mayBeLower = high == bitsOf(guess);
  for (uint64_t step = 1; mayBeLower && low && roundsToAtMost(written, low - 1); step += step) {
    high = low - 1;
    low = low > step ? low - step : 0;
  }
  while (low < high) {
    uint64_t middle = (low + high) >> 1;
    if (roundsToAtMost(written, middle)) high = middle;
    else low = middle + 1;
  }
  return fromBits(low);
}

static double timesPowerOfTen(double x, int power) {
  for (; power > EXACT_POWER; power -= EXACT_POWER) x *= 1e22;
  for (; power < -EXACT_POWER; power += EXACT_POWER) x /= 1e22;
  if (!power) return x;
  double factor = 1, square = 10;
  for (int rest = greater(power, -power); rest; rest >>= 1) {
    if (rest & 1) factor *= square;
    if (rest > 1) square *= square;
  }
  return power < 0 ? x / factor : x * factor;
}

static double decimalValue(Written written) {
  for (; written.start < written.end && *written.start <= '0'; written.start++) written.point -= *written.start == '0';
  if (written.start == written.end || written.point < LEAST_POINT) return 0;
  if (written.point > GREATEST_POINT) return __builtin_inf();
  // Nine digits at a time, since integers are much quicker than doubles.
  uint32_t first = 0, second = 0;
  int count = 0;
  for (Text at = written.start; at < written.end && count < GUESS_DIGITS; at++) {
    if (*at == '.') continue;
    uint32_t *part = count++ < 9 ? &first : &second;
    *part = *part * 10 + *at - '0';
  }
  int power = written.point - count;
  double guess = timesPowerOfTen(count > 9 ? timesPowerOfTen(first, count - 9) + second : first, power);
  return count <= EXACT_DIGITS && within(power, -EXACT_POWER, EXACT_POWER) ? guess : nearestTo(&written, guess);
}

// Reads as much as makes a decimal number with no sign, and moves `text` past it.
static double takeUnsigned(Text *text, Text end) {
  Text start = *text, at = start;
  for (const char *word = "Infinity"; at < end && *at++ == *word++;) {
    if (*word) continue;
    *text = at;
    return __builtin_inf();
  }
  at = skipDigits(start, end, 10);
  int point = at - start;
  if (at < end && *at == '.') at = skipDigits(at + 1, end, 10);
  if (!point && at - start < 2) return NOT_A_NUMBER;
  Written written = {start, *text = at, point};
  if (at < end && (*at++ | 32) == 'e') {
    bool isNegative = takeSign(&at, end);
    int power = 0;
    // No text is long enough to make up for a greater power.
    for (; digitAt(at, end) < 10; *text = ++at) power = lesser(power * 10 + *at - '0', 1 << 24);
    written.point += isNegative ? -power : power;
  }
  return decimalValue(written);
}

static double takeDecimal(Text *text, Text end) {
  bool isNegative = takeSign(text, end);
  double size = takeUnsigned(text, end);
  return isNegative && !isNaN(size) ? -size : size;
}

// Keeps 58 bits or more, with the lowest set if any that follow is, so that they round as the whole would.
static double binaryValue(Text at, Text end, int radix) {
  uint64_t bits = 0;
  double factor = 1;
  for (; at < end; at++) {
    int digit = digitAt(at, end);
    if (bits >= 1ull << 58) {
      bits |= digit != 0;
      factor *= radix;
      continue;
    }
    for (int rest = radix; rest > 1; rest >>= 1) bits += bits;
    bits += digit;
  }
  return ((uint32_t)(bits >> 32) * 0x1p32 + (uint32_t)bits) * factor;
}

// The value of text that is all digits.
static double wholeValue(Text at, Text end, int radix) {
  if (at == end) return NOT_A_NUMBER;
  if (radix == 10) return decimalValue((Written){at, end, end - at});
  if (!(radix & (radix - 1))) return binaryValue(at, end, radix);
  // The standard lets other radixes round on the way. Groups of this size round as Node's do.
  double value = 0;
  while (at < end && *at == '0') at++;
  while (at < end) {
    uint32_t group = 0, factor = 1;
    for (; at < end && factor * radix <= UINT32_MAX / 36; factor *= radix) group = group * radix + digitAt(at++, end);
    value = value * factor + group;
  }
  return value;
}

// The radix that a start such as `0x` names, or 0.
static int prefixRadix(Text at, Text end) {
  int letter = end - at >= 2 && at[0] == '0' ? at[1] | 32 : 0;
  return letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 0;
}

double textToNumber(Text text, uint32_t bytes) {
  Text end = text + bytes, at = text;
  // Most are short whole numbers.
  uint32_t whole = 0;
  for (; at < end && within(*at, '0', '9'); at++) whole = whole * 10 + *at - '0';
  if (at == end && bytes <= 9) return whole;
  at = ecma_string_trim_front(text, end);
  if (at == end) return 0;
  end = ecma_string_trim_back(at, end);
  int radix = prefixRadix(at, end);
  if (radix) return skipDigits(at + 2, end, radix) == end ? wholeValue(at + 2, end, radix) : NOT_A_NUMBER;
  double value = takeDecimal(&at, end);
  return at == end ? value : NOT_A_NUMBER;
}

Value parseFloat(Text text, uint32_t bytes) {
  Text end = text + bytes, at = ecma_string_trim_front(text, end);
  return ecma_make_number_value(takeDecimal(&at, end));
}

Value parseInt(Text text, uint32_t bytes, Value radixValue) {
  double given;
  Value converted = ecma_op_to_number(radixValue, &given);
  if (isThrown(converted)) return converted;
  int radix = ecma_number_to_int32(given);
  Text end = text + bytes, at = ecma_string_trim_front(text, end);
  bool isNegative = takeSign(&at, end);
  if ((!radix || radix == 16) && prefixRadix(at, end) == 16) {
    radix = 16;
    at += 2;
  }
  if (!radix) radix = 10;
  double size = within(radix, 2, 36) ? wholeValue(at, skipDigits(at, end, radix), radix) : NOT_A_NUMBER;
  return ecma_make_number_value(isNegative && !isNaN(size) ? -size : size);
}
