// Making JerryScript's strings. A text has one form, so that most comparisons are of two words: a name, if the engine or
// the program has it as one; an index, if it spells a 32-bit number; or else a block with a count of references.
#pragma once
#include "engine/string-forms.h"

// Joins strings and small integers, which stay the caller's. The result is the caller's too. It may collect garbage
// before it has read them, so an object that has the only reference to one must be alive.
Value joinStrings(const Value *strings, uint32_t count);
// A new string, which is the caller's. The text may be any CESU-8, and ASCII is quick. It too may collect before it copies.
Value asciiString(const char *text, uint32_t bytes);
// The same, from UTF-8.
String *stringOfUtf8(const uint8_t *text, uint32_t bytes);
// The same, for one code unit. In a program that runs from flash, an ASCII character takes no heap.
Value characterString(uint32_t code);
// A string's text, with no NUL after it; or NULL for an index, and for a string that is not all ASCII.
const char *asciiOf(Value string, uint32_t *length);
