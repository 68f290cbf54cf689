// What compiled code and its library need of a string.
#include "compiled/state.h"
#include "engine/integer-text.h"
#include "engine/names.h"
#include "engine/strings.h"

static struct {
  uint8_t texts[2][MOST_INTEGER_BYTES];
  uint8_t turn;
} spelt;

OUT_OF_LINE const char *textOfIndex(uint32_t index, uint32_t *length) {
  if (index < 10) return *length = 1, "0123456789" + index;
  uint8_t *end = spelt.texts[++spelt.turn % 2] + MOST_INTEGER_BYTES, *start = spellUnsigned(index, end);
  *length = end - start;
  return (const char *)start;
}

INLINE const char *quickTextOf(Value value, uint32_t *length) {
  const String *string = (const String *)(value - VALUE_STRING);
  if (tagOf(value) == VALUE_STRING && (string->formAndCount & FORM_MASK) == FORM_ASCII)
    return *length = string->ascii.lastIndex + 1, (const char *)string->ascii.text;
  if (isName(value)) return (const char *)textOfName(value >> DIRECT_SHIFT, length);
  return (value & DIRECT_MASK) == DIRECT_INDEX ? textOfIndex(value >> DIRECT_SHIFT, length) : asciiOf(value, length);
}

const char *textOf(Value value, uint32_t *length) { return quickTextOf(value, length); }

// Compiled code always has a program's table of names.
Value characterOf(uint32_t code) { return nameTable->characters[code]; }

// The length of a string that is stored as ASCII, or -1 for any other value.
Value jsAsciiLength(Value value) {
  uint32_t length;
  return integerValue(quickTextOf(value, &length) ? (int)length : -1);
}

// The code at an index of such a string, or -1 for any other value or index.
Value jsAsciiCode(Value value, Value index) {
  uint32_t length;
  const char *text = quickTextOf(value, &length);
  return integerValue(text && isInteger(index) && index >> 4 < length ? text[index >> 4] : -1);
}

const uint8_t *bytesOfText(Value value, uint32_t *bytes) {
  const char *ascii = textOf(value, bytes);
  if (ascii || tagOf(value) != VALUE_STRING) return (const uint8_t *)ascii;
  const String *string = stringIn(value);
  uint32_t form = string->formAndCount & FORM_MASK;
  if (form == FORM_SHORT) return *bytes = string->brief.bytes, string->brief.text;
  return form == FORM_LONG ? *bytes = string->lengthy.bytes, string->lengthy.text : NULL;
}

// A text that is not ASCII is gone through from its start.
Value jsCodeUnit(Value value, Value index) {
  Value code = jsAsciiCode(value, index);
  uint32_t bytes;
  const uint8_t *text = integerIn(code) < 0 && isInteger(index) ? bytesOfText(value, &bytes) : NULL;
  if (!text || index >> 4 >= bytes) return code;
  const uint8_t *end = text + bytes;
  for (uint32_t left = index >> 4; left && text < end; left--) text += *text < 0x80 ? 1 : *text < 0xe0 ? 2 : 3;
  if (text >= end) return code;
  if (*text < 0x80) return integerValue(*text);
  return integerValue(*text < 0xe0 ? (*text & 31) << 6 | (text[1] & 63) : (*text & 15) << 12 | (text[1] & 63) << 6 | (text[2] & 63));
}

Value jsAsciiCharacter(Value code) { return characterOf(integerIn(code)); }

// The rest take such strings, and indexes that lie within them.
Value asciiSlice(Value string, Value from, Value to) {
  uint32_t length;
  return adoptString(asciiString(textOf(string, &length) + integerIn(from), integerIn(to - from)));
}

// The first index from `from` on at which `part` stands, or -1.
Value jsAsciiFind(Value string, Value part, Value from) {
  uint32_t length, partLength;
  const char *text = textOf(string, &length), *wanted = textOf(part, &partLength);
  if (!partLength) return from;
  for (const char *at = text + integerIn(from), *last = text + length - partLength; at <= last; at++) {
    if (*at != *wanted) continue;
    uint32_t matched = 1;
    while (matched < partLength && at[matched] == wanted[matched]) matched++;
    if (matched == partLength) return integerValue(at - text);
  }
  return integerValue(-1);
}

// Gives the other case to each of the 26 letters from the code `first` on. The stack's margin holds the copy.
Value asciiCase(Value string, Value first) {
  uint32_t length;
  const char *text = textOf(string, &length);
  char changed[length + 1];
  for (uint32_t at = 0; at < length; at++) changed[at] = text[at] ^ ((uint32_t)(text[at] - integerIn(first)) < 26 ? 32 : 0);
  return adoptString(asciiString(changed, length));
}

// The elements of a new array of strings and small integers.
Value joinAll(Value list) { return adoptString(joinStrings(objectOf(list)->elements, objectOf(list)->length)); }
