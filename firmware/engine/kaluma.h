// What we use of the official Kaluma 1.2.1 image, the only one that `build` accepts. Each name is linked to its address
// in firmware/kaluma/addresses.ts.
#pragma once
#include "layout.h"
#include "base/numbers.h"

// A JerryScript value. Its low three bits are its type.
typedef uint32_t Value;
enum { VALUE_TYPE_MASK = 7, VALUE_DIRECT = 0, VALUE_STRING, VALUE_DOUBLE, VALUE_OBJECT, VALUE_SYMBOL, VALUE_DIRECT_STRING };

INLINE Value integerValue(int number) { return number * 16; }

// The C code of a native function.
typedef Value NativeHandler(Value function, Value self, const Value *args, uint32_t count);

void km_system_cleanup(void);
void km_io_init(void);
void km_io_cleanup(void);
void km_io_run(bool forever);
void km_runtime_init(bool load, bool first);
void km_repl_init(bool hello);

void jerry_cleanup(void);
Value jerry_parse(const char *name, uint32_t nameBytes, const char *text, uint32_t bytes, uint32_t options);
Value jerry_run(Value script);
bool jerry_value_is_error(Value value);
void jerry_release_value(Value value);
#define JERRY_PARSE_STRICT_MODE 1
