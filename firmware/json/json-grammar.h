// What the parts of the scanner share. Each function that reads gives the byte where it stopped.
#pragma once
#include "json/json.h"

enum {
  State_Blanks,
  State_String,
  State_Escape,
  State_Hex,
  State_Multibyte,
  // A number may end in the states from Zero to Power.
  State_Sign,
  State_Digit,
  State_Point,
  State_Exponent,
  State_ExponentDigit,
  State_Zero,
  State_Whole,
  State_Fraction,
  State_Power,
  State_Word,
  State_Start,
  State_Mark,
  State_Slash,
  State_LineComment,
  State_BlockComment,
  State_Star,
};

// An element or a key may also be the closing bracket. A key follows an element, so a bit chooses one.
enum { Expect_Value, Expect_Element, Expect_Key, Expect_Colon, Expect_Comma, Expect_End };

typedef const uint8_t *Cursor;

INLINE bool isDigit(int byte) { return within(byte, '0', '9'); }
INLINE bool makesCells(const Json *json) { return json->mode == JsonMode_Cells; }

INLINE Cursor fail(Json *json, int status, Cursor at) {
  json->status = status;
  return at;
}

// json-scanner.c
void endValue(Json *json, int type);

// json-tokens.c. `start` is the first byte that the sink has not had.
Cursor skipPlain(Cursor at, Cursor end);
Cursor scanString(Json *json, Cursor start, Cursor at, Cursor end);
Cursor scanNumber(Json *json, Cursor start, Cursor end);
Cursor scanWord(Json *json, Cursor start, Cursor end);
Cursor scanAside(Json *json, Cursor at, Cursor end);

// json-skim.c
Cursor skim(Json *json, Cursor at, Cursor end);
