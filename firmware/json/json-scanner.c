// The grammar: JSON with a byte order mark, comments and trailing commas allowed.
#include "json/json-grammar.h"

void startScanner(Json *json) {
  json->state = json->position ? State_Blanks : State_Start;
  json->expected = Expect_Value;
}

bool mayEnd(const Json *json) { return json->state == State_Blanks && json->expected == Expect_End; }

void endValue(Json *json, int type) {
  json->state = State_Blanks;
  json->expected = json->depth ? Expect_Comma : Expect_End;
  if (makesCells(json)) cellsEnd(&json->cells, json->depth);
  else if (!textEnd(&json->text, type, json->depth)) json->status = JsonStatus_Full;
  if (!json->depth && json->mode != JsonMode_File && !json->status) json->status = JsonStatus_Done;
}

INLINE Cursor beginValue(Json *json, Cursor at, Cursor end) {
  int byte = *at, type;
  if (byte == '"') type = Type_String;
  else if (isDigit(byte) || byte == '-') type = Type_Number;
  else if (byte == '{' || byte == '[') type = byte == '{' ? Type_Object : Type_List;
  else if (byte == 't' || byte == 'f' || byte == 'n') type = Type_Word;
  else return fail(json, JsonStatus_Syntax, at);

  if (type <= Type_List && json->depth == Limit_JsonDepth) return fail(json, JsonStatus_TooDeep, at);
  if (makesCells(json)) {
    if (!cellsBegin(&json->cells, type, json->depth)) return fail(json, JsonStatus_NotCells, at);
  } else if (!textBegin(&json->text, type, json->depth, json->bias + (uintptr_t)at)) {
    return fail(json, JsonStatus_Full, at);
  }

  if (type == Type_String) {
    json->state = State_String;
    json->inKey = false;
    return scanString(json, at, at + 1, end);
  }
  if (type == Type_Number) {
    json->state = State_Sign;
    return scanNumber(json, at, end);
  }
  if (type == Type_Word) {
    json->state = State_Word;
    json->letters = byte == 't' ? "true" : byte == 'f' ? "false" : "null";
    return scanWord(json, at, end);
  }
  json->depth++;
  json->objects = json->objects << 1 | (type == Type_Object);
  json->expected = type == Type_Object ? Expect_Key : Expect_Element;
  return at + 1;
}

// Takes the token that starts at `at`, which is not a blank.
INLINE Cursor scanToken(Json *json, Cursor at, Cursor end) {
  int byte = *at, expected = json->expected;
  bool inObject = json->objects & 1;
  if (byte == ',' && expected == Expect_Comma) {
    json->expected = inObject ? Expect_Key : Expect_Element;
  } else if (byte == ':' && expected == Expect_Colon) {
    json->expected = Expect_Value;
  } else if (byte == '/') {
    json->state = State_Slash;
  } else if (byte == (inObject ? '}' : ']') &&
             (expected == Expect_Comma || expected == Expect_Key || expected == Expect_Element)) {
    json->depth--;
    json->objects >>= 1;
    endValue(json, inObject ? Type_Object : Type_List);
  } else if (expected <= Expect_Element) {
    return beginValue(json, at, end);
  } else if (byte == '"' && expected == Expect_Key) {
    if (!textBeginKey(&json->text)) return fail(json, JsonStatus_Full, at);
    json->state = State_String;
    json->inKey = true;
    return scanString(json, at, at + 1, end);
  } else {
    return fail(json, JsonStatus_Syntax, at);
  }
  return at + 1;
}

Cursor scan(Json *json, Cursor at, Cursor end) {
  while (at != end && !json->status) {
    int state = json->state;
    if (state == State_Blanks) {
      if (json->depth > 1) {
        if (!makesCells(json)) {
          if (textIgnores(&json->text, json->depth)) at = skim(json, at, end);
        } else if (json->expected == Expect_Element) {
          at = cellsRun(&json->cells, at, end);
        }
        if (at == end) return at;
      }
      while (*at <= ' ' && (*at == ' ' || *at == '\n' || *at == '\t' || *at == '\r')) {
        if (++at == end) return at;
      }
      at = scanToken(json, at, end);
    } else if (state <= State_Multibyte) {
      at = scanString(json, at, at, end);
    } else if (state <= State_Power) {
      at = scanNumber(json, at, end);
    } else {
      at = state == State_Word ? scanWord(json, at, end) : scanAside(json, at, end);
    }
  }
  return at;
}
