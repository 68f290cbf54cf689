// The entries of a Map, a Set, a WeakMap or a WeakSet. They stay as JerryScript lays them out, so its collector and its
// iterators still read them: in the order of their arrival, with a gap where one was deleted. We add a hash index after
// them, and close the gaps when the room runs out.
#pragma once
#include "engine/kaluma.h"

enum { ERROR = 0x18, FALSE = 0x28, TRUE = 0x38, UNDEFINED = 0x48 };

// The key of a gap, and what an iterator that has finished holds in place of its collection.
#define NO_ENTRY ((Value)0x08)

// A running `forEach`. A position counts words from the first entry.
typedef struct Loop {
  struct Loop *outer;
  uint32_t position;
} Loop;

// An `ecma_collection_t`. `words` is the count of entries, then the entries, then spare room, then the index.
typedef struct {
  uint32_t usedWords, capacityWords;
  Value *words;
  // The heap rounds the engine's 12 bytes up to 16. This is noise unless the collection `isLooping`.
  Loop *loops;
} Entries;

// The engine's ids of the four classes' names.
enum { CLASS_MAP = 11, CLASS_SET = 13, CLASS_WEAK_MAP = 162, CLASS_WEAK_SET = 163 };

// A count of iterators that has reached this stays there, until they are next counted.
#define MANY_ITERATORS 255

typedef struct {
  uint32_t header[4];
  uint16_t classId;
  // The engine clears these 16 bits, and uses only the first.
  uint8_t isWeak : 1, isLooping : 1;
  // The index has 2 to this power of buckets. With 0 there is none.
  uint8_t indexBits : 6;
  // No fewer than the iterators that have not finished.
  uint8_t openIterators;
  Entries *entries;
} Collection;

// Any object of the engine's. The fields from `kind` on are there only if `isIterator`.
typedef struct Iterator {
  uint16_t typeAndCount;
  struct Iterator *nextObject;
  uint32_t propertiesAndPrototype[2];
  uint8_t kind, yields;
  uint16_t position;
  Value collection;
} Iterator;

INLINE bool isIterator(const Iterator *object) {
  enum { TYPE_MASK = 15, PSEUDO_ARRAY = 3, SET_ITERATOR = 4, MAP_ITERATOR = 5 };
  return (object->typeAndCount & TYPE_MASK) == PSEUDO_ARRAY && within(object->kind, SET_ITERATOR, MAP_ITERATOR);
}

INLINE uint32_t wordsPerEntry(const Collection *collection) {
  return collection->classId == CLASS_MAP || collection->classId == CLASS_WEAK_MAP ? 2 : 1;
}

INLINE void *addressIn(Value value) { return (void *)(value & ~VALUE_TYPE_MASK); }

// The one form of a key that the next two take: a whole number is not boxed, and -0 is 0.
Value plainKey(Value key);
// The key's word, which a map's value follows; or NULL.
Value *findEntry(const Collection *collection, Value key);
// Adds a key that is not there. Gives the collection, or an error.
Value appendEntry(Collection *collection, Value key, Value value);
// The same for a Map or a Set, which takes over the key and the value. Their objects must be alive for another reason.
void addEntry(Collection *collection, Value key, Value value);
// Leaves a gap. It neither allocates nor moves anything, so the collector may call it.
void removeEntry(Collection *collection, Value *entry);
// Gives memory back if most of the room is empty.
void trimEntries(Collection *collection);
