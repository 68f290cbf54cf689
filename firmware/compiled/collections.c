// What the compiler's library needs of a Map or a Set.
#include "compiled/state.h"
#include "engine/allocate.h"
#include "engine/entries.h"

// The engine's own first capacity.
enum { FIRST_WORDS = 4 };

Value newCollection(Value isMap) {
  Entries *entries = allocateInline(sizeof *entries);
  *entries = (Entries){1, FIRST_WORDS, allocateInline(4 * FIRST_WORDS), NULL};
  entries->words[0] = 0;
  Object *prototype = ecma_builtin_get(isMap == Word_True ? MAP_PROTOTYPE : SET_PROTOTYPE);
  uint32_t kind = isMap == Word_True ? ObjectKind_Map : ObjectKind_Set;
  Object *object = newObject(TYPE_CLASS | IS_EXTENSIBLE | kind << 16, prototype, 24);
  // These are the words of a `Collection` from `classId` on.
  object->length = isMap == Word_True ? CLASS_MAP : CLASS_SET;
  object->shape = (uintptr_t)entries;
  return valueOf(object);
}

INLINE Value canonical(Value key) { return isDouble(key) ? plainKey(key) : key; }

Value jsCanonical(Value value) { return plainKey(value); }
Value jsSizeOf(Value self) { return integerValue(((Collection *)addressIn(self))->entries->words[0]); }
BUSY Value jsHasEntry(Value self, Value key) { return booleanValue(findEntry(addressIn(self), canonical(key))); }

BUSY Value jsGetEntry(Value self, Value key) {
  const Value *entry = findEntry(addressIn(self), canonical(key));
  return entry ? borrowed(entry[1]) : Word_Undefined;
}

// A Set has no use for the value.
BUSY void setEntry(Value self, Value key, Value value) {
  bool isMap = objectOf(self)->kind == ObjectKind_Map;
  Value *entry = findEntry(addressIn(self), key = canonical(key));
  if (!entry) addEntry(addressIn(self), kept(key), isMap ? kept(value) : 0);
  else if (isMap) assign(entry + 1, value);
}

Value deleteEntry(Value self, Value key) {
  Value *entry = findEntry(addressIn(self), canonical(key));
  if (!entry) return Word_False;
  removeEntry(addressIn(self), entry);
  trimEntries(addressIn(self));
  return Word_True;
}
