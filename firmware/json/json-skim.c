// The fast way through a value that is being cut, which is most of every file.
#include "json/json-grammar.h"

// Passes the common tokens while they are sound, whole and inside the container where it starts. It stops
// before anything else, so the scanner alone reports faults and remembers a token between pieces.
Cursor skim(Json *json, Cursor at, Cursor end) {
  int expected = json->expected, depth = json->depth;
  textSkips(&json->text, depth);
  uint32_t objects = json->objects;
  do {
    int byte = *at;
    Cursor next = at + 1;
    if (byte == ' ') {
      while (next != end && *next == ' ') next++;
    } else if (byte == ',') {
      if (expected != Expect_Comma) break;
      expected = Expect_Element + (objects & 1);
    } else if (byte == '"') {
      next = skipPlain(next, end);
      if (expected > Expect_Key || next == end || *next++ != '"') break;
      expected = expected == Expect_Key ? Expect_Colon : Expect_Comma;
    } else if (isDigit(byte)) {
      while (byte != '0' && next != end && isDigit(*next)) next++;
      if (expected > Expect_Element || next == end || *next == '.' || (*next | 32) == 'e') break;
      expected = Expect_Comma;
    } else if (byte == ':') {
      if (expected != Expect_Colon) break;
      expected = Expect_Value;
    } else if (byte == '[' || byte == '{') {
      if (expected > Expect_Element || depth == Limit_JsonDepth) break;
      depth++;
      objects = objects << 1 | (byte == '{');
      expected = Expect_Element + (objects & 1);
    } else if (byte == (objects & 1 ? '}' : ']')) {
      if (expected == Expect_Value || expected == Expect_Colon || depth == json->depth) break;
      depth--;
      objects >>= 1;
      expected = Expect_Comma;
    } else if (byte != '\n' && byte != '\r' && byte != '\t') {
      break;
    }
    at = next;
  } while (at != end);
  json->expected = expected;
  json->depth = depth;
  json->objects = objects;
  return at;
}
