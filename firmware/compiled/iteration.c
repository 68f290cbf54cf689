// Iteration. While the built-ins are the engine's own, going through one of them makes no iterator results.
#include "compiled/iteration.h"
#include "engine/strings.h"

// The `form` of a pseudo-array, and its `elementType` if it is such an iterator.
enum { SET_ITERATOR = 4, MAP_ITERATOR };
enum { KEYS, VALUES, ENTRIES };
// What asks the engine for a value's usual iterator.
enum { SYNC_ITERATOR = 0xd8 };

Value ecma_op_get_iterator(Value value, Value method, Value *next);
Value ecma_op_iterator_step(Value iterator, Value next);
Value ecma_op_iterator_value(Value result);
Value ecma_op_iterator_close(Value iterator);
Value openIterator(Value collection, uint32_t prototypeId, uint32_t form, uint32_t yields);
const Value *stepIterator(Object *iterator);
Value lengthOf(Value value);
bool isCollection(Value value, bool isMap);

// One of the engine's iterators over a Map or a Set, made now if `source` is such a collection; or 0.
static Value collectionIterator(Value source) {
  Object *object = objectOf(source);
  if (typeOf(object) == TYPE_PSEUDO_ARRAY && within(object->form, SET_ITERATOR, MAP_ITERATOR))
    return !object->pairs && object->prototype == ecma_builtin_get(SET_ITERATOR_PROTOTYPE + object->form - SET_ITERATOR) ? source : 0;
  bool isMap = isCollection(source, true);
  if (object->pairs || (!isMap && !isCollection(source, false))) return 0;
  if (object->prototype != ecma_builtin_get(isMap ? MAP_PROTOTYPE : SET_PROTOTYPE)) return 0;
  return adopt(openIterator(source, SET_ITERATOR_PROTOTYPE + isMap, SET_ITERATOR + isMap, isMap ? ENTRIES : VALUES));
}

static uint32_t quickWay(Iteration *iteration, Value source) {
  uint32_t length;
  if (compiled.builtInsChanged) return BY_PROTOCOL;
  if (isString(source)) return asciiOf(source, &length) ? BY_CHARACTER : BY_PROTOCOL;
  if (!isObject(source)) return BY_PROTOCOL;
  uint32_t kind = kindOf(objectOf(source));
  if (kind == ObjectKind_Array) return objectOf(source)->prototype == compiled.plainArrayPrototype ? BY_INDEX : BY_PROTOCOL;
  if (within(kind, ObjectKind_Typed, ObjectKind_Replaced - 1)) return BY_INDEX;
  return (iteration->source = collectionIterator(source)) ? BY_ENTRY : BY_PROTOCOL;
}

INLINE void watchForExceptions(Iteration *iteration) {
  iteration->handler = (Handler){compiled.handlers, BY_PROTOCOL};
  compiled.handlers = &iteration->handler;
}

void startIteration(Iteration *iteration, Value source) {
  iteration->source = source;
  iteration->position = 0;
  if ((iteration->handler.resume = quickWay(iteration, source)) != BY_PROTOCOL) return;
  Value next, iterator = ecma_op_get_iterator(source, SYNC_ITERATOR, &next);
  iteration->source = adopt(iterator);
  iteration->position = adopt(next);
  watchForExceptions(iteration);
}

void jsStartList(Iteration *iteration, Value list) { *iteration = (Iteration){{NULL, BY_INDEX}, list, 0}; }

// An iterator that throws, or has ended, is not closed.
static Value nextByProtocol(Iteration *iteration) {
  compiled.handlers = iteration->handler.outer;
  Value result = adopt(ecma_op_iterator_step(iteration->source, iteration->position));
  if (result == Word_False) return Word_Empty;
  Value value = adopt(ecma_op_iterator_value(result));
  watchForExceptions(iteration);
  return value;
}

static Value nextEntry(Object *iterator) {
  const Value *entry = stepIterator(iterator);
  if (!entry) return Word_Empty;
  const Value *value = entry + (iterator->form == MAP_ITERATOR);
  if (iterator->elementType != ENTRIES) return borrowed(iterator->elementType == KEYS ? *entry : *value);
  Value pair[] = {*entry, *value};
  return newArray(0, 0, pair, 2);
}

static Value nextByIndex(Iteration *iteration) {
  Value length = lengthOf(iteration->source);
  if (isInteger(length) && (int)iteration->position >= integerIn(length)) return Word_Empty;
  return getKeyed(iteration->source, integerValue(iteration->position++));
}

Value nextOf(Iteration *iteration) {
  uint32_t way = iteration->handler.resume;
  if (way == ENDED) return Word_Empty;
  Value value = way == BY_PROTOCOL ? nextByProtocol(iteration)
                : way == BY_ENTRY  ? nextEntry(objectOf(iteration->source))
                                   : nextByIndex(iteration);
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
  Iteration iteration;
  startIteration(&iteration, source);
  appendRest(array, &iteration);
}
