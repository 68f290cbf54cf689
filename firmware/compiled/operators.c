// The operators that take values of any type.
#include "compiled/numbers.h"
#include "engine/strings.h"

enum { NAME_BIGINT = 120, NAME_NUMBER = 138, NAME_OBJECT, NAME_STRING = 151, NAME_SYMBOL = 153, NAME_BOOLEAN = 164 };
enum { NAME_FUNCTION = 199, NAME_UNDEFINED = 253 };

bool ecma_op_to_boolean(Value value);
bool ecma_op_is_callable(Value value);
bool ecma_op_same_value(Value a, Value b);
Value ecma_make_string_value(Key string);
Key ecma_op_to_string(Value value);

// A string, or a small integer, which `joinStrings` takes as it is.
Value toText(Value value) {
  if (isString(value) || isInteger(value)) return value;
  Key text = ecma_op_to_string(value);
  if (!text) throwPending();
  return adopt(ecma_make_string_value(text));
}

// The same for an operand of a `+` whose other is a string.
Value sumText(Value value) { return isObject(value) ? operate(value, nameValue(0), 0, Operation_Add) : toText(value); }

Value join(Value, Value, const Value *texts, uint32_t count) { return adoptString(joinStrings(texts, count)); }

Value addAny(Value a, Value b) {
  if (isObject(a) || isObject(b) || !(isString(a) || isString(b))) return operate(a, b, 0, Operation_Add);
  Value texts[] = {toText(a), toText(b)};
  return adoptString(joinStrings(texts, 2));
}

static int orderOfStrings(Value a, Value b) {
  uint32_t aLength, bLength;
  const char *x = textOf(a, &aLength), *y = textOf(b, &bLength);
  if (!x || !y) return UNORDERED;
  for (uint32_t at = 0; at < aLength && at < bLength; at++)
    if (x[at] != y[at]) return x[at] < y[at] ? -1 : 1;
  return clamp(aLength - bLength, -1, 1);
}

// A number that compares with 0 as `a` does with `b`, for two that are not both numbers.
int compare(Value a, Value b, uint32_t operation) {
  int failure = operation <= Operation_LessOrEqual ? 1 : -1;
  int order = isString(a) && isString(b) ? orderOfStrings(a, b) : UNORDERED;
  if (order != UNORDERED) return order;
  if (a == Word_Undefined ? isNumber(b) : b == Word_Undefined && isNumber(a)) return failure;
  return operate(a, b, 0, operation) == Word_True ? -failure : failure;
}

// These two give 0 for values that are equal. A string in memory has its hash in its second word.
int strictOrder(Value a, Value b) {
  if (isNumber(a) && isNumber(b)) return orderOfNumbers(a, b);
  if (a == b) return 0;
  if (tagOf(a) != tagOf(b)) return 1;
  if (tagOf(a) == VALUE_STRING && ((uint32_t *)keyOf(a))[1] != ((uint32_t *)keyOf(b))[1]) return 1;
  return !ecma_op_same_value(a, b);
}

int looseOrder(Value a, Value b) {
  bool areAlike = isNumber(a) ? isNumber(b) : isString(a) ? isString(b) : isObject(a) && isObject(b);
  if (areAlike || a == b) return strictOrder(a, b);
  return operate(a, b, 0, Operation_LooseEqual) != Word_True;
}

bool truthOf(Value value) {
  if (isDouble(value)) return !isZero(*boxOf(value)) && !isNaN(*boxOf(value));
  return isString(value) ? value != nameValue(0) : ecma_op_to_boolean(value);
}

INLINE Name typeName(Value value) {
  if (isNumber(value)) return NAME_NUMBER;
  if (isString(value)) return NAME_STRING;
  if (isObject(value)) {
    uint32_t type = typeOf(objectOf(value)) % IS_BUILT_IN;
    return type > TYPE_PROXY || (type == TYPE_PROXY && ecma_op_is_callable(value)) ? NAME_FUNCTION : NAME_OBJECT;
  }
  if (tagOf(value)) return tagOf(value) == VALUE_SYMBOL ? NAME_SYMBOL : NAME_BIGINT;
  return value == Word_Undefined ? NAME_UNDEFINED : value == Word_Null ? NAME_OBJECT : NAME_BOOLEAN;
}

BUSY Value jsTypeOf(Value value) { return nameValue(typeName(value)); }

// Whether a function leaves `instanceof` to `Function.prototype`, where that cannot be changed.
static bool asksPlainly(const Object *function) {
  uint32_t type;
  for (; function != standard.functionPrototype; function = function->prototype) {
    if (!function || (typeOf(function) % IS_BUILT_IN != TYPE_FUNCTION && typeOf(function) % IS_BUILT_IN != TYPE_NATIVE)) return false;
    if (ownSlot(function, standard.hasInstance, &type)) return false;
  }
  return true;
}

bool instanceOf(Value value, Value function) {
  uint32_t type;
  const Value *slot = NULL;
  if (isObject(function) && asksPlainly(objectOf(function))) slot = ownSlot(objectOf(function), nameValue(EngineName_Prototype), &type);
  if (slot && type & IS_DATA && isObject(*slot)) {
    const Object *object = isObject(value) ? objectOf(value) : NULL;
    for (; object && typeOf(object) != TYPE_PROXY; object = object->prototype)
      if (object->prototype == objectOf(*slot)) return true;
    if (!object) return false;
  }
  return operate(value, function, 0, Operation_InstanceOf) == Word_True;
}
