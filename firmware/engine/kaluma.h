// What the kernel knows of the official Kaluma 1.2.1 image, the only one that `build` accepts. The functions
// are those that its `main` and `km_runtime_load` call.
#pragma once
#include "base/numbers.h"

// A JerryScript value.
typedef uint32_t Value;

#define THUMB_FUNCTION(address, result, ...) ((result(*)(__VA_ARGS__))((address) | 1))
#define km_system_cleanup THUMB_FUNCTION(0x10000438, void, void)
#define km_io_init THUMB_FUNCTION(0x10001ec8, void, void)
#define km_io_run THUMB_FUNCTION(0x10001f8c, void, bool)
#define km_runtime_init THUMB_FUNCTION(0x10002530, void, bool, bool)
#define km_repl_init THUMB_FUNCTION(0x10002b04, void, bool)
#define jerry_parse THUMB_FUNCTION(0x10028af8, Value, const char *, uint32_t, const char *, uint32_t, uint32_t)
#define jerry_run THUMB_FUNCTION(0x10028c04, Value, Value)
#define jerry_value_is_error THUMB_FUNCTION(0x10028cfc, bool, Value)
#define jerry_release_value THUMB_FUNCTION(0x10029276, void, Value)
#define JERRY_PARSE_STRICT_MODE 1

// The breakpoint in `_exit`, which is where JerryScript goes when it is out of heap.
#define KALUMA_EXIT 0x100244e4u

INLINE Value integerValue(int number) { return number * 16; }

// Runs a script as Kaluma runs its program: parsed where it lies, with no copy in RAM.
INLINE Value runScript(const char *text, uint32_t bytes) {
  Value code = jerry_parse(NULL, 0, text, bytes, JERRY_PARSE_STRICT_MODE);
  if (jerry_value_is_error(code)) return code;
  Value result = jerry_run(code);
  jerry_release_value(code);
  return result;
}
