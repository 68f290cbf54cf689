// Making arrays, and changing their length. Their elements lie in a row, in room for a multiple of 8.
#include "compiled/state.h"
#include "engine/allocate.h"

typedef struct {
  Value values[4];
} Four;

INLINE uint32_t roomFor(uint32_t length) { return (length + 7) & ~7; }

// Gives room for so many elements, of which the last eight are holes.
INLINE Value *newElements(uint32_t room) {
  Value *elements = allocateInline(4 * room), *last = elements + room - 8;
  last[0] = last[1] = last[2] = last[3] = last[4] = last[5] = last[6] = last[7] = Word_Hole;
  return elements;
}

// Until the array exists, the stack holds the values. One may be Word_Hole.
BUSY Value newArray(Value, Value, const Value *values, uint32_t count) {
  uint32_t shape = DENSE;
  Value *elements = count ? newElements(roomFor(count)) : NULL;
  for (uint32_t at = 0; at < count; at++) {
    Value value = values[at];
    elements[at] = kept(value);
    if (value == Word_Hole) shape += ONE_HOLE;
  }
  Object *array = newObject(standard.arrayWord, standard.arrayPrototype, 24);
  array->elements = elements;
  array->length = count;
  array->shape = shape;
  return valueOf(array);
}

// The arguments from `first` on.
Value jsRest(uint32_t first, uint32_t count, const Value *arguments) {
  return newArray(0, 0, arguments + first, count > first ? count - first : 0);
}

// What is added is holes, which are not counted. The collector may run while the room grows, so the length changes last.
BUSY static void setLength(Object *array, uint32_t length) {
  uint32_t room = roomFor(array->length), newRoom = roomFor(length), from = lesser(length, room), to = lesser(array->length, newRoom);
  if (newRoom > room) {
    array->elements = room ? resizeBlock(array->elements, 4 * room, 4 * newRoom) : newElements(newRoom);
    from = room;
    to = room ? newRoom : newRoom - 8;
  } else if (newRoom < room) {
    releaseBlock(array->elements + newRoom, 4 * (room - newRoom));
    if (!newRoom) array->elements = NULL;
  }
  for (Value *element = array->elements + from, *end = array->elements + to; element < end;) *element++ = Word_Hole;
  array->length = length;
}

BUSY Value append(Value list, Value value) {
  Object *array = objectOf(list);
  uint32_t index = array->length;
  value = kept(value);
  if (!index) array->elements = newElements(8);
  else if (index % 8 == 0) setLength(array, index + 1);
  array->elements[index] = value;
  return integerValue(array->length = index + 1);
}

// For `JSON.parse`, whose arrays are new, and are filled in order.
void appendParsed(Object *array, uint64_t, Value value) { append(valueOf(array), value); }

BUSY Value appendRange(Value list, Value source, Value start, Value end) {
  Object *array = objectOf(list);
  uint32_t at = array->length;
  if ((int32_t)end > (int32_t)start) setLength(array, at + integerIn(end - start));
  const Value *from = objectOf(source)->elements + integerIn(start);
  for (Value *to = array->elements + at, *last = array->elements + array->length; to != last;) *to++ = kept(*from++);
  return list;
}

// `removed` elements from `start` on give way to `added` ones that are undefined.
BUSY void spliceArray(Value list, Value start, Value removed, Value added) {
  Object *array = objectOf(list);
  uint32_t at = integerIn(start), tail = array->length - at - integerIn(removed), length = at + integerIn(added) + tail;
  if (length > array->length) setLength(array, length);
  Value *first = array->elements + at, *from = first + integerIn(removed), *to = first + integerIn(added);
  for (Value *element = first; element != from; element++) release(*element);
  if (to > from) {
    while (tail--) to[tail] = from[tail];
  } else if (to < from) {
    Four *next = (Four *)to, *fours = (Four *)from;
    for (const Four *end = fours + tail / 4; fours != end;) *next++ = *fours++;
    for (uint32_t index = 0; index < tail % 4; index++) next->values[index] = fours->values[index];
  }
  while (first != to) *first++ = Word_Undefined;
  if (length < array->length) setLength(array, length);
}

void appendHoles(Value list, Value count) {
  setLength(objectOf(list), objectOf(list)->length + integerIn(count));
  objectOf(list)->shape += ONE_HOLE * integerIn(count);
}

void fillArray(Value list, Value value, Value start, Value end) {
  Object *array = objectOf(list);
  for (Value *element = array->elements + integerIn(start), *last = array->elements + integerIn(end); element < last; element++) {
    Value old = *element;
    *element = kept(value);
    if (old == Word_Hole) array->shape -= ONE_HOLE;
    else release(old);
  }
}

// Two values that have no owner are equal only if their words are.
Value findElement(Value list, Value value, Value from) {
  const Object *array = objectOf(list);
  for (uint32_t index = integerIn(from); index < array->length; index++) {
    Value element = array->elements[index];
    if (isOwned(element) || isOwned(value) ? !strictOrder(element, value) : element == value) return integerValue(index);
  }
  return integerValue(-1);
}
