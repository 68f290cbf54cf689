// The cache of inherited properties. Each object that an entry depends on `isWatched`.
#include "compiled/state.h"

// This and the next number say that an object has no such property.
enum { NOT_FOUND = 0xc0 };
// The count of references of an object that marking has not reached.
enum { UNREACHED = 0xffc0 };

uint8_t ecma_op_object_get_own_property(Object *object, Key name, void *found, uint32_t options);

const Value absentValue = Word_Undefined;

#define EACH_ENTRY(entry) for (Inherited *entry = compiled.cache; entry != compiled.cache + State_CacheEntries; entry++)

// A key has the name in its low half, and the object's address above that.
INLINE uint32_t cacheKey(uintptr_t object, Name name) { return (object << 14) + name; }
INLINE Object *objectIn(uint32_t key) { return key >> 16 ? (Object *)(SRAM_BASE + (key >> 17 << 3)) : NULL; }
INLINE Inherited *entryFor(uintptr_t object, Name name) { return compiled.cache + (object >> 3 ^ name) % State_CacheEntries; }

// Asking the engine makes a property of a built-in or of a function. Those of `Object.prototype` all have names.
uintptr_t findInherited(Object *object, Key key) {
  for (; object; object = object->prototype) {
    uint32_t type = typeOf(object);
    if (type == TYPE_PROXY || type == TYPE_ARRAY || type == TYPE_PSEUDO_ARRAY) return 0;
    object->isWatched = true;
    bool mayBeLazy = type != TYPE_PLAIN && (isName(key) || object != standard.objectPrototype);
    const Value *slot = ownSlot(object, key, &type);
    if (!slot && mayBeLazy) {
      if ((ecma_op_object_get_own_property(object, key, NULL, 0) & ~1) == NOT_FOUND) continue;
      if (!(slot = ownSlot(object, key, &type))) return 0;
    }
    if (slot) return (uintptr_t)slot + (!(type & IS_DATA) ? FOUND_ACCESSOR : type & IS_WRITABLE ? FOUND_WRITABLE : FOUND_READ_ONLY);
  }
  return (uintptr_t)&absentValue;
}

void remember(uintptr_t object, Name name, uintptr_t found) {
  if (found) *entryFor(object, name) = (Inherited){cacheKey(object, name), found};
}

uintptr_t inherited(Object *object, Key key) {
  if (!isName(key)) return findInherited(object, key);
  const Inherited *entry = entryFor((uintptr_t)object, key >> 5);
  if (entry->key == cacheKey((uintptr_t)object, key >> 5)) return entry->found;
  uintptr_t found = findInherited(object, key);
  remember((uintptr_t)object, key >> 5, found);
  return found;
}

// For properties.S, which has only the key left.
uintptr_t fillCache(uint32_t key) { return inherited(objectIn(key), nameValue((uint16_t)key)); }

void forgetInherited(void) {
  EACH_ENTRY (entry) entry->key = -1;
}

void beforeMarking(void) { sweepHeld(); }

// An entry may name a prototype that is about to be freed.
void beforeSweeping(void) {
  EACH_ENTRY (entry)
    if (entry->key + 1 > 0x10000 && objectIn(entry->key)->flags >= UNREACHED) entry->key = -1;
}
