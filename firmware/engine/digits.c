#include "engine/digits.h"

static void setWhole(Whole *whole, uint64_t value) {
  for (whole->count = 0; value; value >>= 16) whole->limbs[whole->count++] = value;
}

// The factor is at most 2 ** 16.
static void multiply(Whole *whole, uint32_t factor) {
  uint32_t carry = 0;
  for (int i = 0; i < whole->count; i++, carry >>= 16) whole->limbs[i] = carry += whole->limbs[i] * factor;
  if (carry) whole->limbs[whole->count++] = carry;
}

// A power that is negative counts as 0.
static void scale(Whole *whole, int twos, int tens) {
  for (; tens >= 4; tens -= 4) multiply(whole, 10000);
  for (; tens > 0; tens--) multiply(whole, 10);
  for (; twos > 0; twos -= 16) multiply(whole, 1 << lesser(twos, 16));
}

static int compare(const Whole *a, const Whole *b) {
  int order = a->count - b->count;
  for (int i = a->count; !order && i--;) order = a->limbs[i] - b->limbs[i];
  return order;
}

INLINE int limbAt(const Whole *whole, int index) { return index < whole->count ? whole->limbs[index] : 0; }

// `b` is at most `a`.
static void subtract(Whole *difference, const Whole *a, const Whole *b) {
  int count = a->count;
  for (int i = 0, borrow = 0; i < count; i++, borrow >>= 16) difference->limbs[i] = borrow += a->limbs[i] - limbAt(b, i);
  while (count && !difference->limbs[count - 1]) count--;
  difference->count = count;
}

int startDigits(Digits *digits, uint64_t significand, int exponent) {
  Whole *rest = &digits->rest, *unit = &digits->unit;
  setWhole(rest, significand);
  int bits = exponent + 16 * (rest->count - 1);
  for (int top = rest->limbs[rest->count - 1]; top; top >>= 1) bits++;
  // The fraction is log10(2), so the first power tried is the right one or one too low.
  for (int point = ((bits - 1) * 78913 >> 18) + 1;; point++) {
    setWhole(rest, significand);
    setWhole(unit, 1);
    scale(rest, exponent, -point);
    scale(unit, -exponent, point);
    if (compare(rest, unit) < 0) return point;
  }
}

int nextDigit(Digits *digits) {
  int digit = 0;
  multiply(&digits->rest, 10);
  for (; compare(&digits->rest, &digits->unit) >= 0; digit++) subtract(&digits->rest, &digits->rest, &digits->unit);
  return digit;
}

bool roundUp(char *text, int count) {
  while (count--) {
    if (text[count]++ != '9') return false;
    text[count] = '0';
  }
  text[0] = '1';
  return true;
}

// Steele and White's method: stop as soon as the digits, rounded down or up, are nearer to `x` than to its neighbours.
int shortestDigits(double x, char *text, int *point) {
  Digits digits;
  Whole reachDown, reachUp, shortfall;
  uint64_t significand = significandOf(x);
  // In quarters of the last place, since the neighbour below a power of two is twice as near.
  int exponent = exponentOf(x) - 2;
  *point = startDigits(&digits, significand * 4, exponent);
  setWhole(&reachDown, significand == IMPLIED_BIT && exponentField(x) > 1 ? 1 : 2);
  setWhole(&reachUp, 2);
  scale(&reachDown, exponent, -*point);
  scale(&reachUp, exponent, -*point);
  // Text that is halfway between two numbers is read as the even one.
  int isEven = !(significand & 1);
  for (int count = 1;; count++) {
    int digit = nextDigit(&digits);
    text[count - 1] = '0' + digit;
    multiply(&reachDown, 10);
    multiply(&reachUp, 10);
    subtract(&shortfall, &digits.unit, &digits.rest);
    bool mayGoDown = compare(&digits.rest, &reachDown) < isEven, mayGoUp = compare(&shortfall, &reachUp) < isEven;
    if (!mayGoDown && !mayGoUp) continue;
    if (mayGoUp && (!mayGoDown || compare(&shortfall, &digits.rest) < (digit & 1))) *point += roundUp(text, count);
    return count;
  }
}
