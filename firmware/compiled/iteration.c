// Iteration. While the built-ins are the engine's own, going through one of them makes no iterator results.
#include "compiled/iteration.h"
#include "engine/string-forms.h"
#include "engine/strings.h"

// The `elementType` of one of the engine's iterators.
enum { KEYS, VALUES, ENTRIES };
// What asks the engine for a value's usual iterator.
enum { SYNC_ITERATOR = 0xd8 };

Value ecma_op_get_iterator(Value value, Value method, Value *next);
Value ecma_raise_type_error(const char *message);
bool truthOf(Value value);
Value ecma_op_iterator_close(Value iterator);
Value openIterator(Value collection, uint32_t prototypeId, uint32_t form, uint32_t yields);
const Value *stepIterator(Object *iterator);

static Value iteratorOver(Value collection, uint32_t yields) {
  bool isMap = objectOf(collection)->kind == ObjectKind_Map;
  return adopt(openIterator(collection, SET_ITERATOR_PROTOTYPE + isMap, SET_ITERATOR + isMap, yields));
}

Value keysOf(Value collection) { return iteratorOver(collection, KEYS); }

// One of the engine's iterators, made now if `source` is a Map or a Set; or 0.
static Value plainIterator(Value source) {
  static const uint8_t prototypes[] = {ARRAY_ITERATOR_PROTOTYPE, SET_ITERATOR_PROTOTYPE, MAP_ITERATOR_PROTOTYPE};
  Object *object = objectOf(source);
  bool isIterator = typeOf(object) == TYPE_PSEUDO_ARRAY && within(object->form, ARRAY_ITERATOR, MAP_ITERATOR);
  bool isMap = object->kind == ObjectKind_Map;
  if ((!isIterator && !isMap && object->kind != ObjectKind_Set) || object->pairs) return 0;
  uint32_t prototype = isIterator ? prototypes[object->form - ARRAY_ITERATOR] : isMap ? MAP_PROTOTYPE : SET_PROTOTYPE;
  if (object->prototype != ecma_builtin_get(prototype)) return 0;
  if (!isIterator) return iteratorOver(source, isMap ? ENTRIES : VALUES);
  // An array whose elements lie in a row is too short for the iterator's index to overflow.
  bool isOverPlain = isObject(object->source) && kindOf(objectOf(object->source)) == ObjectKind_Array;
  return object->form != ARRAY_ITERATOR || isOverPlain ? source : 0;
}

// Whether a value is sure to have the engine's own way to be gone through.
Value jsIsPlainIterable(Value value) {
  if (compiled.builtInsChanged || !isObject(value)) return booleanValue(!compiled.builtInsChanged && isString(value));
  Object *object = objectOf(value);
  bool isIterator = typeOf(object) == TYPE_PSEUDO_ARRAY && object->form >= ARRAY_ITERATOR;
  uint32_t kind = kindOf(object);
  bool isStandard = object->prototype && object->prototype->flags & IS_BUILT_IN;
  return booleanValue(kind == ObjectKind_Array || ((isIterator || isTypedKind(kind) || kind == ObjectKind_Map || kind == ObjectKind_Set) && isStandard && !object->pairs));
}

// A function makes its `prototype` only when that is first wanted.
Value jsIsPlainGenerator(Value function) {
  uint32_t type;
  const Value *slot = ownSlot(objectOf(function), nameValue(EngineName_Prototype), &type);
  if (compiled.builtInsChanged || !slot) return booleanValue(!compiled.builtInsChanged);
  const Object *own = objectOf(*slot);
  return booleanValue(isObject(*slot) && typeOf(own) == TYPE_PLAIN && !own->pairs && own->prototype == ecma_builtin_get(GENERATOR_PROTOTYPE));
}

static uint32_t quickWay(Iteration *iteration, Value source) {
  uint32_t bytes;
  if (compiled.builtInsChanged) return BY_PROTOCOL;
  const char *ascii = asciiOf(source, &bytes);
  if (ascii) return iteration->position = (uintptr_t)ascii, iteration->handler.outer = (Handler *)(ascii + bytes), BY_ASCII;
  if (isString(source)) return bytesOfText(source, &bytes) ? BY_CHARACTER : BY_PROTOCOL;
  if (!isObject(source)) return BY_PROTOCOL;
  if (within(kindOf(objectOf(source)), ObjectKind_Array, ObjectKind_Simple - 1)) return BY_INDEX;
  return (iteration->source = plainIterator(source)) ? BY_ENTRY : BY_PROTOCOL;
}

INLINE void watchForExceptions(Iteration *iteration) {
  iteration->handler = (Handler){compiled.handlers, BY_PROTOCOL};
  compiled.handlers = &iteration->handler;
}

// The messages are the engine's own.
static Value checked(Value value, const char *message) { return isObject(value) ? value : adopt(ecma_raise_type_error(message)); }

void startIteration(Iteration *iteration, Value source) {
  iteration->source = source;
  iteration->position = 0;
  if ((iteration->handler.resume = quickWay(iteration, source)) != BY_PROTOCOL) return;
  if (isObject(source)) {
    Value method = checked(getOfObject(objectOf(source), standard.iterator), "Iterator is not function");
    iteration->source = checked(callEngine(method, source, NULL, 0), "Iterator is not an object.");
  } else {
    iteration->source = adopt(ecma_op_get_iterator(source, SYNC_ITERATOR, NULL));
  }
  iteration->position = getOfObject(objectOf(iteration->source), nameValue(EngineName_Next));
  watchForExceptions(iteration);
}

void jsStartList(Iteration *iteration, Value list) { *iteration = (Iteration){{NULL, BY_INDEX}, list, 0}; }

// An iterator that throws, or has ended, is not closed.
static Value nextByProtocol(Iteration *iteration) {
  compiled.handlers = iteration->handler.outer;
  Value given = callEngine(iteration->position, iteration->source, NULL, 0);
  Object *result = objectOf(checked(given, "Iterator result is not an object."));
  if (truthOf(getOfObject(result, nameValue(EngineName_Done)))) return Word_Empty;
  Value value = getOfObject(result, nameValue(EngineName_Value));
  watchForExceptions(iteration);
  return value;
}

static Value yielded(const Object *iterator, Value key, Value value) {
  Value pair[] = {key, value};
  return iterator->elementType == ENTRIES ? newArray(0, 0, pair, 2) : borrowed(pair[iterator->elementType]);
}

static Value elementOrEnd(Value source, uint32_t index) {
  Value length = lengthOf(source);
  return isInteger(length) && (int)index >= integerIn(length) ? Word_Empty : getKeyed(source, integerValue(index));
}

static Value nextEntry(Object *iterator) {
  if (iterator->form != ARRAY_ITERATOR) {
    const Value *entry = stepIterator(iterator);
    return entry ? yielded(iterator, entry[0], entry[iterator->form == MAP_ITERATOR]) : Word_Empty;
  }
  Value source = iterator->source;
  uint32_t index = iterator->position++;
  if (source == Word_Empty || index >= objectOf(source)->length) return iterator->source = Word_Empty;
  return yielded(iterator, integerValue(index), iterator->elementType == KEYS ? 0 : getKeyed(source, integerValue(index)));
}

INLINE bool isHalf(const uint8_t *text, uint32_t which) { return text[0] == 0xed && text[1] >> 4 == which; }

// The position counts bytes.
static Value nextCharacter(Iteration *iteration) {
  uint32_t bytes;
  const uint8_t *text = bytesOfText(iteration->source, &bytes) + iteration->position;
  if (!(bytes -= iteration->position)) return Word_Empty;
  if (*text < 0x80) return iteration->position++, characterOf(*text);
  uint32_t taken = *text < 0xe0 ? 2 : bytes >= 6 && isHalf(text, 0xa) && isHalf(text + 3, 0xb) ? 6 : 3;
  iteration->position += taken = lesser(taken, bytes);
  return adoptString(asciiString((const char *)text, taken));
}

Value nextOf(Iteration *iteration) {
  uint32_t way = iteration->handler.resume;
  if (way == ENDED) return Word_Empty;
  if (way == BY_ASCII && iteration->position != (uintptr_t)iteration->handler.outer) return characterOf(*(char *)iteration->position++);
  Value value = way == BY_ASCII       ? Word_Empty
                : way == BY_CHARACTER ? nextCharacter(iteration)
                : way == BY_ENTRY   ? nextEntry(objectOf(iteration->source))
                : way == BY_INDEX   ? elementOrEnd(iteration->source, iteration->position++)
                                    : nextByProtocol(iteration);
  if (value == Word_Empty) iteration->handler.resume = ENDED;
  return value;
}

void closeIteration(Iteration *iteration) {
  compiled.handlers = iteration->handler.outer;
  adopt(ecma_op_iterator_close(iteration->source));
}

// The array is new, and only the caller has it.
void appendRest(Value array, Iteration *iteration) {
  for (Value value; (value = nextOf(iteration)) != Word_Empty;) append(array, value);
}

void appendAll(Value array, Value source) {
  const Object *object = objectOf(source);
  if (isObject(source) && object->kind == ObjectKind_Array && object->shape == DENSE)
    return (void)appendRange(array, source, 0, integerValue(object->length));
  Iteration iteration;
  startIteration(&iteration, source);
  appendRest(array, &iteration);
}
