// Scanning JSON that arrives in pieces. The scanner checks the grammar and hands what it reads to one of
// two sinks: the text sink copies it as rules direct, and the cell sink fills a tilemap.
#pragma once
#include "base/arena.h"

#define MAX_RULES 16
#define MAX_STEPS 3
#define MAX_KEY_BYTES 16

enum { Type_Object, Type_List, Type_String, Type_Number, Type_Word };

typedef struct {
  uint8_t action, steps;
  // Where each step's name is in the rules' text.
  uint8_t start[MAX_STEPS], length[MAX_STEPS];
} Rule;

// Sets of rules have a bit for each.
typedef struct {
  bool lifting, needsComma;
  // Whether a member's name is being read, or has been and its value has not begun.
  bool named;
  // The depth of the value being cut, or 0.
  uint8_t cutDepth;
  // At each depth, the rules whose paths lead to or through the value that is open there.
  uint16_t alive[MAX_STEPS + 1];
  // For each step, the rules where it is `#`, is `*`, or is a name.
  uint16_t anyElement[MAX_STEPS], anyMember[MAX_STEPS], byName[MAX_STEPS];
  uint8_t *out, *outEnd, *outStart;
  uint32_t values, firstRuleMatches;
  // The name as written, quotes included.
  uint32_t keyBytes;
  uint8_t key[MAX_KEY_BYTES + 2];
  Rule rules[MAX_RULES];
  uint8_t ruleText[Limit_JsonRules];
} TextSink;

typedef struct {
  bool turned, inFraction;
  // Whether any ASCII character stands for a turned cell.
  bool asciiTurns;
  // The first half of an escaped pair, until the next character shows whether it is one.
  uint16_t highSurrogate;
  uint32_t column, columns, rows, number;
  // The target, which has no rows when the scan only measures. `turns` may be NULL.
  uint8_t *cells, *turns;
  uint32_t targetColumns, targetRows;
  // The row being read: where it starts in the target, and how many cells of it fit there.
  uint32_t rowStart, rowRoom;
  const int32_t *legend;
  uint32_t legendCount;
  uint16_t asciiCells[128];
} CellSink;

typedef struct {
  uint8_t status;
  // What the next byte continues, and what may come after the blanks: see json-grammar.h.
  uint8_t state, expected;
  uint8_t mode, depth;
  bool inKey;
  // For a character of several bytes or an escape: how many bytes are left, and the next one's range.
  uint8_t left, low, high;
  uint32_t code;
  // A bit for each open container, innermost lowest, set for an object.
  uint32_t objects;
  // The rest of `true`, `false`, `null` or the byte order mark.
  const char *letters;
  // The position in the file of the next piece, and what turns a pointer into this piece into a position.
  uint32_t position, bias;
  union {
    TextSink text;
    CellSink cells;
  };
} Json;

// json.c
void jsonBegin(Json *json, const Arena *arena, const int32_t *args);
int jsonFeed(Json *json, const Arena *arena, uint32_t address, uint32_t bytes);

// json-scanner.c
void startScanner(Json *json);
// Reads on until the status changes, and gives the byte where it did, or `end`.
const uint8_t *scan(Json *json, const uint8_t *at, const uint8_t *end);
// Whether the value is whole, and no comment after it is open.
bool mayEnd(const Json *json);

// json-text.c. Those that write give false, or stop short of `end`, when there is no more room.
void startText(TextSink *text, const Arena *arena, uint32_t rules);
bool textBeginKey(TextSink *text);
bool textBegin(TextSink *text, int type, int depth, uint32_t position);
const uint8_t *textBytes(TextSink *text, const uint8_t *at, const uint8_t *end);
bool textEnd(TextSink *text, int type, int depth);
// Which match of the first rule, from 1, a fault with `depth` containers open lies in or before; else 0.
int textMatchAt(const TextSink *text, int depth);

// Whether nothing inside the innermost of `depth` open containers can be written or matched.
INLINE bool textIgnores(const TextSink *text, int depth) {
  return text->cutDepth && (depth > MAX_STEPS || !text->alive[depth - 1]);
}

// Stands for all the calls that such a container's content would have made.
INLINE void textSkips(TextSink *text, int depth) {
  text->named = false;
  for (; depth <= MAX_STEPS; depth++) text->alive[depth] = 0;
}

// json-cells.c. Those that check give false, or stop short of `end`, at what is not a cell.
void startCells(CellSink *sink, const Arena *arena, const int32_t *args);
bool cellsBegin(CellSink *sink, int type, int depth);
const uint8_t *cellsDigits(CellSink *sink, const uint8_t *at, const uint8_t *end);
// The fast way through a row of numbers: takes each plain cell that has a comma after it.
const uint8_t *cellsRun(CellSink *sink, const uint8_t *at, const uint8_t *end);
void cellsAscii(CellSink *sink, const uint8_t *at, const uint8_t *end);
void cellsCharacter(CellSink *sink, uint32_t code);
void cellsEnd(CellSink *sink, int depth);
