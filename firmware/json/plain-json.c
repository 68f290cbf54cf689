#include "json/plain-json.h"

#define TOO_LARGE (1 << 22)
#define MAX_EXPONENT 40

INLINE bool isDigit(int byte) { return within(byte, '0', '9'); }

Cursor partEnd(Cursor at, Cursor end) {
  for (int depth = 0; at < end; at++) {
    int byte = *at;
    if (byte == '"') {
      while (++at < end && *at != '"') at += *at == '\\';
    } else if (byte == ',') {
      if (!depth) return at;
    } else if ((byte | 32) == '{') {
      depth++;
    } else if ((byte | 32) == '}') {
      depth--;
    }
  }
  return end;
}

Cursor valueIfNamed(Cursor member, Cursor end, Cursor name, int length) {
  if (end - member <= length + 3 || member[length + 1] != '"') return NULL;
  for (int i = 0; i < length; i++) {
    if (member[i + 1] != name[i]) return NULL;
  }
  return member + length + 3;
}

// The digits either side of a number's point, as one run with zeros all around it.
typedef struct {
  Cursor first;
  int beforePoint, count;
} Digits;

INLINE int digitAt(const Digits *digits, int index) {
  if (index < 0 || index >= digits->count) return 0;
  return digits->first[index + (index >= digits->beforePoint)] & 15;
}

bool readScaled(Cursor at, Cursor end, int scale, int32_t *result) {
  bool negative = at < end && *at == '-';
  Digits digits = {at += negative, 0, 0};
  for (; at < end && isDigit(*at); at++) digits.beforePoint = ++digits.count;
  if (!digits.count) return false;
  if (at < end && *at == '.') {
    while (++at < end && isDigit(*at)) digits.count++;
  }
  int exponent = 0;
  for (Cursor digit = at; digit < end; digit++) {
    if (isDigit(*digit) && (exponent = exponent * 10 + *digit - '0') > MAX_EXPONENT) return false;
  }
  int point = digits.beforePoint + (at + 1 < end && at[1] == '-' ? -exponent : exponent);

  uint32_t whole = 0, doubled = 0;
  for (int i = 0; i < point; i++) {
    if ((whole = whole * 10 + digitAt(&digits, i)) >= TOO_LARGE) return false;
  }
  // Long multiplication from the last digit, which is exact however many there are.
  for (int i = digits.count; --i >= point;) doubled = divide(digitAt(&digits, i) * 2 * scale + doubled, 10);
  int size = whole * scale + ((doubled + 1) >> 1);
  *result = negative ? -size : size;
  return true;
}

bool readPair(Cursor at, Cursor end, int32_t *result) {
  int count = 0;
  if (*at != '[') return false;
  EACH_PART(part, stop, at, end) {
    if (!readScaled(part, stop, 256, result + count)) break;
    if (++count == 2) return true;
  }
  return false;
}
