// A WeakMap's value lives while both the map and the key do. The engine kept it while the map did, so an entry whose
// value led back to its key never went. Now whichever of the two the collector reaches later marks the value.
#include "engine/entries.h"

// The engine's ids of two properties that only it can see.
enum { ENVIRONMENT_RECORD = 403, WEAK_REFERENCES = 405 };

void reachObject(void *object);

INLINE bool isObject(Value value) { return (value & VALUE_TYPE_MASK) == VALUE_OBJECT; }

static void mark(Value value) {
  if (isObject(value)) reachObject(addressIn(value));
}

// While the collector marks, an object that it has not reached has the highest count of references.
bool isUnreached(Value value) { return !isObject(value) || *(const uint16_t *)addressIn(value) >= 0xffc0; }

// `slot` is the property's value. Its name is two words on.
void markInternalProperty(void *owner, const Value *slot) {
  if (slot[2] == ENVIRONMENT_RECORD) {
    // A constructor's `this`, and its function.
    const Value *record = (const Value *)*slot;
    mark(record[0]);
    mark(record[1]);
  }
  // The weak collections that have `owner` as a key. The property is `undefined` while their list is being allocated.
  if (slot[2] != WEAK_REFERENCES || *slot == UNDEFINED) return;
  const Entries *holders = (const Entries *)*slot;
  for (const Value *holder = holders->words, *end = holder + holders->usedWords; holder != end; holder++) {
    const Collection *collection = addressIn(*holder);
    if (isUnreached(*holder) || collection->classId != CLASS_WEAK_MAP) continue;
    mark(findEntry(collection, (uintptr_t)owner | VALUE_OBJECT)[1]);
  }
}
