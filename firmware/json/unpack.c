// Turns a list of objects into records, as Op.Unpack describes.
#include "json/unpack.h"

#include "base/heap.h"
#include "json/plain-json.h"

typedef struct {
  Cursor name;
  uint8_t type, word, length;
} Column;

typedef struct {
  const Arena *arena;
  int scene, columnCount;
  // `out` goes on past `outEnd`, without writing, when the result is too long.
  uint8_t *out, *outEnd;
  // The list of values in the result: where it opens, and how many it has.
  Cursor values;
  int valueCount;
  Column columns[Unpacked_MaxColumns];
  uint8_t names[Limit_JsonRules];
} Unpacker;

// Gives the length of the list's name, with which `names` starts.
OUT_OF_LINE int readColumns(Unpacker *self, uint32_t table) {
  Cursor source = spanAt(self->arena, table, 0);
  int length = 0, most = source ? lesser(Limit_JsonRules, self->arena->bytes - table) : 0;
  for (; length < most && source[length]; length++) self->names[length] = source[length];
  Cursor at = self->names, end = at + length;
  while (at < end && *at != ' ') at++;
  int listLength = at - self->names;
  for (self->columnCount = 0; end - at > 2 && self->columnCount < Unpacked_MaxColumns;) {
    Column *column = &self->columns[self->columnCount++];
    int word = 0;
    column->type = at[1];
    for (at += 2; at < end && within(*at, '0', '9'); at++) word = word * 10 + *at - '0';
    bool takesTwo = column->type == ':' || column->type == '*';
    column->word = clamp(word, 0, SpriteField_Words - 1 - takesTwo);
    for (column->name = at; at < end && *at != ' ';) at++;
    column->length = at - column->name;
  }
  return listLength;
}

OUT_OF_LINE void write(Unpacker *self, Cursor at, Cursor end) {
  int count = end - at;
  if (count <= self->outEnd - self->out) copyBytes(self->out, at, count);
  self->out += count;
}

OUT_OF_LINE void writeByte(Unpacker *self, uint8_t byte) { write(self, &byte, &byte + 1); }

// The index of a string among the values, which it joins if it is new.
OUT_OF_LINE int intern(Unpacker *self, Cursor at, Cursor end) {
  int index = 0, length = end - at;
  EACH_PART(value, stop, self->values, (self->out < self->outEnd ? self->out : self->outEnd) + 1) {
    int same = 0;
    if (stop - value == length) {
      while (same < length && value[same] == at[same]) same++;
    }
    if (same == length) return index;
    index++;
  }
  writeByte(self, ',');
  write(self, at, end);
  return self->valueCount++;
}

// Whether a value is of a column's type. Numbers are left in `words`.
OUT_OF_LINE bool fits(int type, Cursor at, Cursor end, int32_t *words) {
  if (type == '$') return *at == '"';
  if (type == '%') return readScaled(at, end, 1, words);
  if (type == ':') return readPair(at, end, words);
  if (type != '*' || *at != '[') return false;
  EACH_PART(place, stop, at, end) {
    if (!readPair(place, stop, words)) return false;
  }
  return true;
}

// The column that takes a member, or NULL. `value` is NULL unless a column has the member's name.
OUT_OF_LINE const Column *columnFor(const Unpacker *self, Cursor member, Cursor end, Cursor *value, int32_t *words) {
  *value = NULL;
  for (const Column *column = self->columns; column < self->columns + self->columnCount; column++) {
    if ((*value = valueIfNamed(member, end, column->name, column->length))) {
      return fits(column->type, *value, end, words) ? column : NULL;
    }
  }
  return NULL;
}

OUT_OF_LINE bool addRecord(const Unpacker *self, const int32_t *record) {
  int offset = allocate(self->arena, SpriteField_Words * 4, self->scene, Kind_Sprite, INT32_MAX);
  int32_t *words = arenaAt(self->arena, offset);
  for (int i = ItemField_Kind; offset && i < SpriteField_Words; i++) words[i] = record[i];
  return offset;
}

// False if the arena has no room for an element's records.
OUT_OF_LINE bool unpackElement(Unpacker *self, Cursor at, Cursor end, int index) {
  int32_t record[SpriteField_Words], words[2];
  clearWords(record, SpriteField_Words);
  if (*at != '{') end = at;
  Cursor value, places = NULL, placesEnd = NULL;
  int found = 0, placeWord = 0;
  bool hasRest = false;
  EACH_PART(member, stop, at, end) {
    const Column *column = columnFor(self, member, stop, &value, words);
    if (!column) {
      hasRest = true;
      if (value) found |= Unpacked_Mistyped;
      continue;
    }
    found |= 1 << (column - self->columns);
    if (column->type == '*') {
      places = value;
      placesEnd = stop;
      placeWord = column->word;
    } else {
      record[column->word] = column->type == '$' ? intern(self, value, stop) : words[0];
      if (column->type == ':') record[column->word + 1] = words[1];
    }
  }
  if (hasRest) {
    int before = '{';
    writeByte(self, ',');
    EACH_PART(member, stop, at, end) {
      if (columnFor(self, member, stop, &value, words)) continue;
      writeByte(self, before);
      write(self, member, stop);
      before = ',';
    }
    writeByte(self, '}');
    record[Unpacked_Rest] = self->valueCount++;
  }
  record[ItemField_Z] = (index + 1) << Unpacked_PlaceShift | found;
  if (!places) return addRecord(self, record);
  EACH_PART(place, stop, places, placesEnd) {
    readPair(place, stop, record + placeWord);
    if (!addRecord(self, record)) return false;
  }
  return true;
}

OUT_OF_LINE bool unpackText(Unpacker *self, Cursor text, Cursor end, uint32_t table) {
  int nameLength = readColumns(self, table), index = 0;
  Cursor list = NULL, listEnd = text;
  EACH_PART(member, stop, text, *text == '{' ? end : text) {
    Cursor value = valueIfNamed(member, stop, self->names, nameLength);
    if (!value) continue;
    list = *value == '[' ? value : NULL;
    listEnd = list ? stop : text;
  }
  if (list) {
    write(self, text, list);
    self->values = self->out;
    self->valueCount = 1;
    writeByte(self, '[');
    writeByte(self, '0');
    EACH_PART(element, stop, list, listEnd) {
      if (!unpackElement(self, element, stop, index++)) return false;
    }
    writeByte(self, ']');
  }
  write(self, listEnd, end);
  return true;
}

int unpack(const Arena *arena, const int32_t *args) {
  // The text and its result are kept from the records by taking the start of the free block that they lie in.
  Space space = scratchSpace(arena);
  uint32_t length = args[0], room = args[3], heldBytes = (length + room + 7) & ~7u;
  if (!length || length > space.bytes || room > space.bytes || heldBytes + 8 > space.bytes) return JsonStatus_Full;
  uint8_t *text = arenaAt(arena, space.offset), *result = text + length;
  int32_t *held = (int32_t *)text - Block_Words, *rest = (int32_t *)(text + heldBytes);
  held[Block_Bytes] = heldBytes + 8;
  held[Block_Owner] = Block_Unowned;
  rest[Block_Bytes] = space.bytes - heldBytes;
  rest[Block_Owner] = 0;

  Unpacker self;
  self.arena = arena;
  self.scene = args[1];
  self.out = result;
  self.outEnd = result + room;
  bool fitted = unpackText(&self, text, result, args[2]);
  freeBlock(arena, space.offset, 0);
  if (!fitted) return JsonStatus_Full;
  if (self.out > self.outEnd) return JsonStatus_TooLong;

  int values = 0;
  for (Cursor at = result; at < self.out; at++) values += *at == ',' ? 1 : (*at | 32) == '{' ? 3 : 0;
  arena->header[Header_Out0] = space.offset + length;
  arena->header[Header_Out1] = self.out - result;
  arena->header[Header_Out2] = values;
  return JsonStatus_Done;
}
