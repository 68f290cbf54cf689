// How JerryScript stores a string.
#pragma once
#include "engine/kaluma.h"

// The low five bits of a string that is not on the heap. The rest is a name's id, or else an index.
enum { DIRECT_MASK = 31, DIRECT_NAME = 13, DIRECT_INDEX = 21, DIRECT_SHIFT = 5, EMPTY_STRING = DIRECT_NAME };
// The low bits of a block's first word.
enum { FORM_MASK = 7, FORM_SHORT = 0, FORM_LONG = 1, FORM_ASCII = 3, STATIC_STRING = 8, STRING_REFERENCE = 16 };
#define MOST_ASCII_BYTES 256

// The engine passes a pointer to this. For a name or an index, it is the value itself.
typedef struct {
  uint32_t formAndCount;
  uint32_t hash;
  union {
    struct {
      uint8_t lastIndex, text[MOST_ASCII_BYTES];
    } ascii;
    struct {
      uint16_t bytes, length;
      uint8_t text[1];
    } brief;
    struct {
      const uint8_t *text;
      uint32_t bytes, length;
    } lengthy;
  };
} String;

INLINE bool isDirect(const String *string) { return (uintptr_t)string & 1; }
INLINE Value valueOfString(const String *string) { return (uintptr_t)string | VALUE_STRING; }
INLINE String *stringIn(Value value) { return (String *)(value & 4 ? value : value - VALUE_STRING); }

// FNV-1a, which is the engine's hash.
INLINE uint32_t hashByte(uint32_t hash, uint8_t byte) { return (hash ^ byte) * NameHash_Factor; }
