// The methods of Map, Set, WeakMap and WeakSet, over the hashed entries of entries.h.
#include "engine/entries.h"

// The engine's numbers for the methods. Those from KEYS on make iterators.
enum { ADD = 1, CLEAR, DELETE_WEAK, DELETE, FOR_EACH, HAS, SIZE, GET, SET, KEYS };

Collection *ecma_op_container_get_object(Value self, uint32_t classId);
Value ecma_builtin_container_dispatch_routine(uint32_t method, Value self, const Value *arguments, uint32_t classId);
Value ecma_op_container_create_iterator(Value self, uint32_t prototypeId, uint32_t kind, uint32_t yields);
Value ecma_op_container_iterator_next(Value self, uint32_t kind);
void ecma_op_container_free_entries(Collection *collection);
void ecma_op_container_unref_weak(void *key, Value collection);
bool ecma_op_is_callable(Value value);
Value ecma_op_function_call(void *function, Value self, const Value *arguments, uint32_t count);
Value ecma_copy_value(Value value);
Value ecma_copy_value_if_not_object(Value value);
void ecma_free_value(Value value);
void ecma_free_value_if_not_object(Value value);

// A small integer or a constant has no owner, and the engine's functions take long to find that out.
INLINE Value held(Value value) { return value & VALUE_TYPE_MASK ? ecma_copy_value(value) : value; }

INLINE void release(Value value) {
  if (value & VALUE_TYPE_MASK) ecma_free_value(value);
}

OUT_OF_LINE Value forEach(Value self, Value callback, Value receiver) {
  Collection *collection = addressIn(self);
  Entries *entries = collection->entries;
  Loop loop = {collection->isLooping ? entries->loops : NULL, 0};
  entries->loops = &loop;
  collection->isLooping = true;
  Value result = UNDEFINED;
  for (uint32_t step = wordsPerEntry(collection); result != ERROR && loop.position + 1 < entries->usedWords;) {
    const Value *entry = entries->words + 1 + loop.position;
    loop.position += step;
    if (*entry == NO_ENTRY) continue;
    // Copies, since the callback may delete the entry.
    Value arguments[] = {held(entry[step - 1]), held(entry[0]), self};
    result = ecma_op_function_call(addressIn(callback), receiver, arguments, 3);
    release(arguments[0]);
    release(arguments[1]);
    release(result);
  }
  entries->loops = loop.outer;
  collection->isLooping = loop.outer != NULL;
  return result == ERROR ? ERROR : UNDEFINED;
}

INLINE Value callWithKey(uint32_t method, Value self, const Value *arguments) {
  Collection *collection = addressIn(self);
  Value key = plainKey(arguments[0]), *entry = findEntry(collection, key);
  if (method == GET) return entry ? held(entry[1]) : UNDEFINED;
  if (method == HAS) return entry ? TRUE : FALSE;
  if (method == SET || method == ADD) {
    if (!entry) return appendEntry(collection, key, method == SET ? arguments[1] : key);
    if (method == SET) {
      Value old = entry[1];
      entry[1] = ecma_copy_value_if_not_object(arguments[1]);
      ecma_free_value_if_not_object(old);
    }
    return ecma_copy_value(self);
  }
  if (!entry) return FALSE;
  removeEntry(collection, entry);
  if (method == DELETE_WEAK) ecma_op_container_unref_weak(addressIn(key), self);
  trimEntries(collection);
  return TRUE;
}

INLINE void countIterator(Collection *collection) {
  if (collection->openIterators != MANY_ITERATORS) collection->openIterators++;
}

Value openIterator(Value self, uint32_t prototypeId, uint32_t kind, uint32_t yields) {
  countIterator(addressIn(self));
  return ecma_op_container_create_iterator(self, prototypeId, kind, yields);
}

// The engine pads `arguments` to three with `undefined`.
Value callCollectionMethod(uint32_t method, Value self, const Value *arguments, uint32_t classId) {
  Collection *collection = ecma_op_container_get_object(self, classId);
  if (!collection) return ERROR;
  if (method == SIZE) return integerValue(collection->entries->words[0]);
  if (method == CLEAR) {
    ecma_op_container_free_entries(collection);
    trimEntries(collection);
    return UNDEFINED;
  }
  if (method >= KEYS) {
    countIterator(collection);
  } else if (method != FOR_EACH) {
    return callWithKey(method, self, arguments);
  } else if (ecma_op_is_callable(arguments[0])) {
    return forEach(self, arguments[0], arguments[1]);
  }
  return ecma_builtin_container_dispatch_routine(method, self, arguments, classId);
}

// An iterator's next entry, or NULL. The engine would let one that ended on a gap go on to entries added later.
static const Value *skipGaps(Iterator *iterator) {
  if (iterator->collection == NO_ENTRY) return NULL;
  Collection *collection = addressIn(iterator->collection);
  const Entries *entries = collection->entries;
  uint32_t at = iterator->position + 1;
  while (at < entries->usedWords && entries->words[at] == NO_ENTRY) at += wordsPerEntry(collection);
  iterator->position = at - 1;
  if (at < entries->usedWords) return entries->words + at;
  iterator->collection = NO_ENTRY;
  if (collection->openIterators != MANY_ITERATORS) collection->openIterators--;
  return NULL;
}

const Value *stepIterator(Iterator *iterator) {
  const Value *entry = skipGaps(iterator);
  if (entry) iterator->position += wordsPerEntry(addressIn(iterator->collection));
  return entry;
}

Value nextOfCollection(Value self, uint32_t kind) {
  if ((self & VALUE_TYPE_MASK) == VALUE_OBJECT && isIterator(addressIn(self))) skipGaps(addressIn(self));
  return ecma_op_container_iterator_next(self, kind);
}

// The collector calls this when a key, or the collection itself, has died.
void removeWeakEntry(Collection *collection, Value key) { removeEntry(collection, findEntry(collection, key)); }
