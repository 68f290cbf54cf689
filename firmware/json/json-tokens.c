// Strings, numbers, words and comments. A token is checked as far as the piece goes and then handed to
// the sink as one run, so the loops over bytes stay tight.
#include "json/json-grammar.h"

// Hands the sink a token's bytes up to `at`. If it refuses one, that fault comes before any at `at`.
static Cursor deliver(Json *json, Cursor start, Cursor at) {
  bool cells = makesCells(json);
  Cursor taken = cells ? cellsDigits(&json->cells, start, at) : textBytes(&json->text, start, at);
  if (taken != at) json->status = cells ? JsonStatus_NotCells : JsonStatus_Full;
  return taken;
}

// The second byte's range shuts out overlong forms, surrogates and what lies past U+10FFFF.
static int beginMultibyte(Json *json, int lead) {
  if (!within(lead, 0xc2, 0xf4)) return JsonStatus_NotUtf8;
  json->state = State_Multibyte;
  json->left = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
  json->code = lead & (0x3f >> json->left);
  json->low = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
  json->high = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
  return JsonStatus_More;
}

// Takes a byte of a string that is neither plain ASCII nor the closing quote, and gives the status.
OUT_OF_LINE int takeSpecial(Json *json, int byte) {
  if (json->state == State_String) {
    if (byte >= 0x80) return beginMultibyte(json, byte);
    json->state = State_Escape;
    return byte == '\\' ? JsonStatus_More : JsonStatus_Syntax;
  }
  if (json->state == State_Multibyte) {
    if (byte < json->low || byte > json->high) return JsonStatus_NotUtf8;
    json->code = json->code << 6 | (byte & 0x3f);
    json->low = 0x80;
    json->high = 0xbf;
    if (--json->left) return JsonStatus_More;
  } else if (json->state == State_Hex) {
    if (!isDigit(byte) && !within(byte | 32, 'a', 'f')) return JsonStatus_Syntax;
    json->code = json->code << 4 | (isDigit(byte) ? byte - '0' : (byte | 32) - 'a' + 10);
    if (--json->left) return JsonStatus_More;
  } else if (byte == 'u') {
    json->state = State_Hex;
    json->code = 0;
    json->left = 4;
    return JsonStatus_More;
  } else {
    const char *pair = "\"\"\\\\//b\bf\fn\nr\rt\t";
    while (*pair && *pair != byte) pair += 2;
    if (!*pair) return JsonStatus_Syntax;
    json->code = pair[1];
  }
  json->state = State_String;
  if (makesCells(json)) cellsCharacter(&json->cells, json->code);
  return JsonStatus_More;
}

// Passes printable ASCII, up to a quote or a backslash. Counting up to 0 saves a comparison a byte.
Cursor skipPlain(Cursor at, Cursor end) {
  int index = at - end;
  if (!index) return end;
  do {
    int byte = ((const int8_t *)end)[index];
    if (byte == '\\' || (__builtin_expect(byte <= '"', 0) && (byte < ' ' || byte == '"'))) break;
  } while (++index);
  return end + index;
}

Cursor scanString(Json *json, Cursor start, Cursor at, Cursor end) {
  bool closed = false;
  for (; at != end; at++) {
    if (json->state == State_String) {
      Cursor plain = at;
      at = skipPlain(at, end);
      if (makesCells(json)) cellsAscii(&json->cells, plain, at);
      if (at == end) break;
      if ((closed = *at == '"')) {
        at++;
        break;
      }
    }
    if ((json->status = takeSpecial(json, *at))) break;
  }
  if (!makesCells(json)) at = deliver(json, start, at);
  if (!closed || json->status) return at;
  if (json->inKey) {
    json->state = State_Blanks;
    json->expected = Expect_Colon;
  } else {
    endValue(json, Type_String);
  }
  return at;
}

// The state after a byte of a number, or State_Blanks if the byte is no part of it.
INLINE int numberState(int state, int byte) {
  if (isDigit(byte)) {
    if (state == State_Sign || state == State_Digit) return byte == '0' ? State_Zero : State_Whole;
    if (state >= State_Zero) return state == State_Zero ? State_Blanks : state;
    return state == State_Point ? State_Fraction : State_Power;
  }
  if (state == State_Sign) return State_Digit;
  if (state == State_Exponent) return byte == '+' || byte == '-' ? State_ExponentDigit : State_Blanks;
  if (byte == '.') return within(state, State_Zero, State_Whole) ? State_Point : State_Blanks;
  return (byte | 32) == 'e' && within(state, State_Zero, State_Fraction) ? State_Exponent : State_Blanks;
}

Cursor scanNumber(Json *json, Cursor start, Cursor end) {
  Cursor at = start;
  int state = json->state;
  for (int next; at != end && (next = numberState(state, *at)) != State_Blanks; at++) state = next;
  json->state = state;
  at = deliver(json, start, at);
  if (at == end || json->status) return at;
  if (state < State_Zero) return fail(json, JsonStatus_Syntax, at);
  endValue(json, Type_Number);
  return at;
}

Cursor scanWord(Json *json, Cursor start, Cursor end) {
  Cursor at = start;
  for (; at != end && *json->letters && *at == *json->letters; at++) json->letters++;
  at = deliver(json, start, at);
  if (json->status) return at;
  if (!*json->letters) endValue(json, Type_Word);
  else if (at != end) json->status = JsonStatus_Syntax;
  return at;
}

// Reads a comment or the byte order mark. A comment may hold any bytes.
Cursor scanAside(Json *json, Cursor at, Cursor end) {
  int state = json->state;
  if (state == State_Start) {
    json->letters = "\xef\xbb\xbf";
    json->state = *at == 0xef ? State_Mark : State_Blanks;
    return at;
  }
  for (; at != end && state != State_Blanks; at++) {
    int byte = *at;
    if (state == State_LineComment) {
      if (byte == '\n' || byte == '\r') state = State_Blanks;
    } else if (state >= State_BlockComment) {
      state = byte == '*'                          ? State_Star
              : byte == '/' && state == State_Star ? State_Blanks
                                                   : State_BlockComment;
    } else if (state == State_Slash) {
      if (byte != '/' && byte != '*') return fail(json, JsonStatus_Syntax, at);
      state = byte == '/' ? State_LineComment : State_BlockComment;
    } else {
      if (byte != *json->letters++) return fail(json, JsonStatus_Syntax, at);
      if (!*json->letters) state = State_Blanks;
    }
  }
  json->state = state;
  return at;
}
