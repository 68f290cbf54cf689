// What the compiler's library needs of a Map or a Set.
#include "engine/collections.h"

Value jsBorrow(Value value);
void ecma_free_value(Value value);

bool isCollection(Value value, bool isMap) {
  enum { TYPE_MASK = 31, TYPE_CLASS = 1 };
  const Collection *collection = addressIn(value);
  return (value & VALUE_TYPE_MASK) == VALUE_OBJECT && (collection->header[0] & TYPE_MASK) == TYPE_CLASS &&
         collection->classId == (isMap ? CLASS_MAP : CLASS_SET);
}

Value jsCanonical(Value value) { return plainKey(value); }
Value jsIsMap(Value value) { return isCollection(value, true) ? TRUE : FALSE; }
Value jsIsSet(Value value) { return isCollection(value, false) ? TRUE : FALSE; }
Value jsSizeOf(Value self) { return integerValue(((Collection *)addressIn(self))->entries->words[0]); }
Value jsHasEntry(Value self, Value key) { return findEntry(addressIn(self), plainKey(key)) ? TRUE : FALSE; }

Value jsGetEntry(Value self, Value key) {
  const Value *entry = findEntry(addressIn(self), plainKey(key));
  return entry ? jsBorrow(entry[1]) : UNDEFINED;
}

// The engine gives a reference, which the stack makes needless.
static void change(uint32_t method, Value self, Value key, Value value) {
  Value arguments[] = {key, value};
  ecma_free_value(callWithKey(method, self, arguments));
}

void jsSetEntry(Value self, Value key, Value value) { change(SET, self, key, value); }
void jsAddEntry(Value self, Value key) { change(ADD, self, key, key); }
Value jsDeleteEntry(Value self, Value key) { return callWithKey(DELETE, self, &key); }
