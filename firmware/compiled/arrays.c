// Making arrays, and changing their length. Their elements lie in a row, in room for a multiple of 8.
#include "compiled/state.h"
#include "engine/allocate.h"

INLINE uint32_t roomFor(uint32_t length) { return (length + 7) & ~7; }

// Until the array exists, the stack holds the values. One may be Word_Hole.
Value newArray(Value, Value, const Value *values, uint32_t count) {
  uint32_t room = roomFor(count), shape = DENSE, at = 0;
  Value *elements = room ? allocateBlock(4 * room) : NULL;
  for (; at < count; at++) {
    elements[at] = kept(values[at]);
    if (values[at] == Word_Hole) shape += ONE_HOLE;
  }
  for (; at < room; at++) elements[at] = Word_Hole;
  Object *array = newObject(TYPE_ARRAY | IS_EXTENSIBLE | ObjectKind_Array << 16, compiled.arrayPrototype, 24);
  array->elements = elements;
  array->length = count;
  array->shape = shape;
  return valueOf(array);
}

// The arguments from `first` on.
Value jsRest(uint32_t first, uint32_t count, const Value *arguments) {
  return newArray(0, 0, arguments + first, count > first ? count - first : 0);
}

// The collector may run while the room grows, so the length changes only after that.
static void setLength(Object *array, uint32_t length) {
  uint32_t room = roomFor(array->length), newRoom = roomFor(length), from = lesser(length, array->length);
  if (!room && newRoom) {
    array->elements = allocateBlock(4 * newRoom);
  } else if (room && !newRoom) {
    releaseBlock(array->elements, 4 * room);
    array->elements = NULL;
  } else if (newRoom != room) {
    array->elements = resizeBlock(array->elements, 4 * room, 4 * newRoom);
  }
  for (uint32_t to = newRoom == room ? array->length : newRoom; from < to; from++) array->elements[from] = Word_Hole;
  array->length = length;
}

Value append(Value list, Value value) {
  Object *array = objectOf(list);
  uint32_t index = array->length;
  value = kept(value);
  setLength(array, index + 1);
  array->elements[index] = value;
  return integerValue(index + 1);
}

// In an array that has no holes, `removed` elements from `start` on give way to `added` ones that are undefined.
void spliceArray(Value list, Value start, Value removed, Value added) {
  Object *array = objectOf(list);
  uint32_t at = integerIn(start), tail = array->length - at - integerIn(removed), length = at + integerIn(added) + tail;
  if (length > array->length) setLength(array, length);
  Value *first = array->elements + at, *from = first + integerIn(removed), *to = first + integerIn(added);
  for (Value *element = first; element != from; element++) release(*element);
  if (to > from) {
    while (tail--) to[tail] = from[tail];
  } else if (to < from) {
    for (Value *next = to, *end = from + tail; from != end;) *next++ = *from++;
  }
  while (first != to) *first++ = Word_Undefined;
  if (length < array->length) setLength(array, length);
}

void jsAppendHole(Value list) {
  append(list, Word_Hole);
  objectOf(list)->shape += ONE_HOLE;
}
