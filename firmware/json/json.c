#include "json/json.h"

void jsonBegin(Json *json, const Arena *arena, const int32_t *args) {
  clearWords(json, sizeof *json / 4);
  json->mode = within(args[0], JsonMode_Value, JsonMode_Cells) ? args[0] : JsonMode_Value;
  json->position = args[1];
  if (json->mode == JsonMode_Cells) startCells(&json->cells, arena, args + 2);
  else startText(&json->text, arena, args[2]);
  startScanner(json);
}

// A line feed ends a number or a line comment just as the file's end does, and nothing else takes it in.
static void scanEnd(Json *json) {
  const uint8_t *lineFeed = (const uint8_t *)"\n";
  scan(json, lineFeed, lineFeed + 1);
  bool done = json->status == JsonStatus_Done || (json->status == JsonStatus_More && mayEnd(json));
  json->status = done ? JsonStatus_Done : JsonStatus_CutShort;
}

int jsonFeed(Json *json, const Arena *arena, uint32_t address, uint32_t bytes) {
  if (json->status != JsonStatus_More) return json->status;
  const uint8_t *piece = bytes ? bytesAt(arena, address, bytes) : NULL;
  if (piece) {
    json->bias = json->position - (uintptr_t)piece;
    json->position += scan(json, piece, piece + bytes) - piece;
  } else {
    scanEnd(json);
  }

  int32_t *out = arena->header + Header_Out0;
  bool cells = json->mode == JsonMode_Cells;
  if (json->status == JsonStatus_Done) {
    out[0] = cells ? json->cells.columns : (uint32_t)(json->text.outStart - (uint8_t *)arena->header);
    out[1] = cells ? json->cells.rows : (uint32_t)(json->text.out - json->text.outStart);
    out[2] = cells ? json->cells.turned : json->text.values;
  } else if (json->status != JsonStatus_More) {
    out[0] = json->position;
    out[1] = cells ? 0 : textMatchAt(&json->text, json->depth);
  }
  return json->status;
}
