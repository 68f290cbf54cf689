// What the compiler's library needs of a string.
#include "compiled/state.h"
#include "engine/strings.h"

// The length of a string that is stored as ASCII, or -1 for any other value.
Value jsAsciiLength(Value value) {
  uint32_t length;
  return integerValue(isString(value) && asciiOf(value, &length) ? (int)length : -1);
}

// These take such a string, and indexes that lie within it.
Value jsAsciiCode(Value string, Value index) {
  uint32_t length;
  return integerValue(asciiOf(string, &length)[integerIn(index)]);
}

Value jsAsciiSlice(Value string, Value from, Value to) {
  uint32_t length;
  volatile Value held = string;
  Value slice = adopt(asciiString(asciiOf(string, &length) + integerIn(from), integerIn(to - from)));
  (void)held;
  return slice;
}

// The first index from `from` on at which `part` stands, or -1.
Value jsAsciiFind(Value string, Value part, Value from) {
  uint32_t length, partLength;
  const char *text = asciiOf(string, &length), *wanted = asciiOf(part, &partLength);
  for (uint32_t at = integerIn(from); at + partLength <= length; at++) {
    uint32_t matched = 0;
    while (matched < partLength && text[at + matched] == wanted[matched]) matched++;
    if (matched == partLength) return integerValue(at);
  }
  return integerValue(-1);
}

Value jsAsciiCharacter(Value code) { return adopt(characterString(integerIn(code))); }

// The elements of a new array of strings and small integers.
Value jsJoinAll(Value list) {
  volatile Value held = list;
  Value text = adopt(joinStrings(objectOf(list)->elements, objectOf(list)->length));
  (void)held;
  return text;
}
