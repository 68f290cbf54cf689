// Turns a list of strings, or of lists of whole numbers, into cells. The first row sets the width.
#include "json/json.h"

// A tile in the low byte and an orientation in the three bits above it.
#define MAX_CELL 0x7ff

// Tile 0 has no orientation.
INLINE uint32_t cellOf(uint32_t value) { return value & 0xff ? value & MAX_CELL : 0; }

// `args` is the legend, the cells, the turns, the columns and the rows.
void startCells(CellSink *sink, const Arena *arena, const int32_t *args) {
  const int32_t *legend = recordAt(arena, args[0], LegendField_Words);
  uint32_t count = legend ? legend[LegendField_Count] : 0;
  if (count < arena->bytes && recordAt(arena, args[0], LegendField_Words + count * 2)) {
    sink->legend = legend + LegendField_Words;
    sink->legendCount = count;
  }
  for (uint32_t i = 0; i < sink->legendCount; i++) {
    uint32_t code = sink->legend[i * 2];
    if (code < 128 && (sink->asciiCells[code] = cellOf(sink->legend[i * 2 + 1])) >> 8)
      sink->asciiTurns = true;
  }

  int columns = args[3], rows = args[4];
  if (!within(columns, 1, Limit_Frame) || !within(rows, 1, Limit_Frame)) return;
  if (!(sink->cells = spanAt(arena, args[1], columns * rows))) return;
  sink->turns = spanAt(arena, args[2], columns * rows);
  sink->targetColumns = columns;
  sink->targetRows = rows;
}

static void put(CellSink *sink, uint32_t cell) {
  uint32_t column = sink->column++, turn = cell >> 8;
  if (turn && (!sink->rows || column < sink->columns)) sink->turned = true;
  if (column >= sink->rowRoom) return;
  sink->cells[sink->rowStart + column] = cell;
  if (sink->turns) sink->turns[sink->rowStart + column] = turn;
}

static void flushSurrogate(CellSink *sink) {
  if (sink->highSurrogate) put(sink, 0);
  sink->highSurrogate = 0;
}

bool cellsBegin(CellSink *sink, int type, int depth) {
  if (depth == 2) {
    sink->number = sink->inFraction = 0;
    return type == Type_Number;
  }
  if (depth == 1) {
    sink->column = 0;
    sink->rowStart = sink->rows * sink->targetColumns;
    sink->rowRoom = sink->rows < sink->targetRows ? sink->targetColumns : 0;
  }
  return type == Type_List || (depth == 1 && type == Type_String);
}

const uint8_t *cellsDigits(CellSink *sink, const uint8_t *at, const uint8_t *end) {
  for (; at != end; at++) {
    uint32_t digit = *at - '0';
    if (*at == '.') sink->inFraction = true;
    else if (digit > (sink->inFraction ? 0 : 9)) break;
    else if (!sink->inFraction && (sink->number = sink->number * 10 + digit) > MAX_CELL) break;
  }
  return at;
}

const uint8_t *cellsRun(CellSink *sink, const uint8_t *at, const uint8_t *end) {
  // The longest cell that this takes is " 2047,".
  for (const uint8_t *last = end - 6; at <= last;) {
    const uint8_t *next = at;
    if (*next == ' ') next++;
    uint32_t cell = *next++ - '0';
    if (cell > 9) break;
    for (uint32_t digit; cell && (digit = *next - '0') <= 9; next++) {
      if ((cell = cell * 10 + digit) > MAX_CELL) return at;
    }
    if (*next != ',') break;
    at = next + 1;
    if (cell > 0xff || sink->turns) {
      put(sink, cellOf(cell));
    } else {
      uint32_t column = sink->column++;
      if (column < sink->rowRoom) sink->cells[sink->rowStart + column] = cell;
    }
  }
  return at;
}

// Masked, because cells written over the input could turn it into any bytes.
OUT_OF_LINE void translate(uint8_t *cells, const uint8_t *characters, int count, const uint16_t *table) {
  while (--count >= 0) cells[count] = table[characters[count] & 127];
}

void cellsAscii(CellSink *sink, const uint8_t *at, const uint8_t *end) {
  if (at != end) flushSurrogate(sink);
  if (sink->asciiTurns || sink->turns) {
    for (; at != end; at++) put(sink, sink->asciiCells[*at & 127]);
    return;
  }
  uint32_t column = sink->column;
  sink->column += end - at;
  if (column >= sink->rowRoom) return;
  translate(sink->cells + sink->rowStart + column, at, lesser(end - at, sink->rowRoom - column),
            sink->asciiCells);
}

// Where a character is listed twice, the last entry counts.
void cellsCharacter(CellSink *sink, uint32_t code) {
  if (sink->highSurrogate && code >> 10 == 0x37) {
    code = 0x10000 + ((sink->highSurrogate & 0x3ff) << 10) + (code & 0x3ff);
    sink->highSurrogate = 0;
  }
  flushSurrogate(sink);
  if (code >> 10 == 0x36) {
    sink->highSurrogate = code;
    return;
  }
  uint32_t count = sink->legendCount;
  while (count && (uint32_t)sink->legend[count * 2 - 2] != code) count--;
  put(sink, count ? cellOf(sink->legend[count * 2 - 1]) : 0);
}

void cellsEnd(CellSink *sink, int depth) {
  if (depth == 2) put(sink, cellOf(sink->number));
  if (depth != 1) return;
  flushSurrogate(sink);
  if (!sink->rows++) sink->columns = sink->column;
}
