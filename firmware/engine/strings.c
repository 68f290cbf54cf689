// The quick ways are for ASCII of up to 256 bytes. Anything else goes to the engine's own routines.
#include "engine/strings.h"
#include "engine/allocate.h"
#include "engine/free-runs.h"
#include "engine/integer-text.h"
#include "engine/names.h"

// From this size on, the boot ROM's copy and a hash that is already known beat a loop that does both.
#define MEMCPY_BYTES 8
#define ASCII_HEADER_BYTES offsetof(String, ascii.text)

String *ecma_new_ecma_string_from_utf8(const uint8_t *text, uint32_t bytes);
String *ecma_new_ecma_string_from_utf8_converted_to_cesu8(const uint8_t *text, uint32_t bytes);
String *ecma_new_ecma_string_from_code_unit(uint32_t code);
String *ecma_new_ecma_string_from_number(double number);
String *ecma_op_to_string(Value value);
String *ecma_concat_ecma_strings(String *left, String *right);
String *ecma_string_substr(const String *string, uint32_t start, uint32_t end);
void ecma_destroy_ecma_string(String *string);
void ecma_deref_ecma_string(String *string);
uint32_t lit_utf8_string_length(const uint8_t *text, uint32_t bytes);
uint32_t lit_utf8_string_calc_hash(const uint8_t *text, uint32_t bytes);
uint32_t ecma_string_get_length(const String *string);
uint32_t ecma_string_copy_to_cesu8_buffer(const String *string, uint8_t *out, uint32_t bytes);
String *findSpecialString(const uint8_t *text, uint32_t bytes);
void *memcpy(void *to, const void *from, size_t bytes);

const char *asciiOf(Value value, uint32_t *length) {
  if ((value & DIRECT_MASK) == DIRECT_NAME) return (const char *)textOfName(value >> DIRECT_SHIFT, length);
  if ((value & VALUE_TYPE_MASK) != VALUE_STRING) return NULL;
  const String *string = (const String *)(value - VALUE_STRING);
  uint32_t form = string->formAndCount & FORM_MASK;
  const uint8_t *text = NULL;
  if (form == FORM_ASCII) text = string->ascii.text, *length = string->ascii.lastIndex + 1;
  else if (form == FORM_SHORT && (*length = string->brief.length) == string->brief.bytes) text = string->brief.text;
  else if (form == FORM_LONG && (*length = string->lengthy.length) == string->lengthy.bytes) text = string->lengthy.text;
  return (const char *)text;
}

BUSY static String *newAscii(const uint8_t *text, uint32_t bytes, uint32_t hash) {
  if (!bytes) return (String *)EMPTY_STRING;
  String *string = findName(text, bytes, hash);
  if (string) return string;
  string = allocateInline(ASCII_HEADER_BYTES + bytes);
  jmem_heap_stats.strings += ASCII_HEADER_BYTES + bytes;
  string->formAndCount = STRING_REFERENCE | FORM_ASCII;
  string->hash = hash;
  string->ascii.lastIndex = bytes - 1;
  memcpy(string->ascii.text, text, bytes);
  return string;
}

OUT_OF_LINE Value joinInEngine(const Value *strings, uint32_t count) {
  String *whole = (String *)EMPTY_STRING;
  while (count--) {
    String *part = ecma_op_to_string(*strings++);
    whole = ecma_concat_ecma_strings(whole, part);
    ecma_deref_ecma_string(part);
  }
  return valueOfString(whole);
}

BUSY Value joinStrings(const Value *strings, uint32_t count) {
  // The text is put together at the alignment that it will have on the heap, so that it is copied by words.
  String draft;
  uint8_t digits[MOST_INTEGER_BYTES], *const digitsEnd = digits + sizeof digits;
  uint32_t hash = NameHash_Start, bytes = 0;
  for (const Value *next = strings, *end = strings + count; next != end; next++) {
    Value value = *next;
    const uint8_t *text;
    uint32_t more;
    if ((value & DIRECT_MASK) == DIRECT_NAME) {
      text = textOfName(value >> DIRECT_SHIFT, &more);
    } else if ((value & VALUE_TYPE_MASK) != VALUE_STRING) {
      text = spellSigned(value & VALUE_TYPE_MASK ? (int)(value >> DIRECT_SHIFT) : (int)value >> 4, digitsEnd);
      more = digitsEnd - text;
    } else {
      const String *string = (const String *)(value - VALUE_STRING);
      if ((string->formAndCount & FORM_MASK) != FORM_ASCII) return joinInEngine(strings, count);
      text = string->ascii.text;
      more = string->ascii.lastIndex + 1;
      if (!bytes && more >= MEMCPY_BYTES) {
        hash = string->hash;
        memcpy(draft.ascii.text, text, bytes = more);
        continue;
      }
    }
    if ((bytes += more) > MOST_ASCII_BYTES) return joinInEngine(strings, count);
    // The index counts up to zero, which saves a comparison for each byte.
    uint8_t *out = draft.ascii.text + bytes;
    int index = -more;
    if (!index) continue;
    text += more;
    do hash = hashByte(hash, out[index] = text[index]);
    while (++index);
  }
  return valueOfString(newAscii(draft.ascii.text, bytes, hash));
}

// NULL unless the text is short ASCII.
BUSY static String *newIfAscii(const uint8_t *text, uint32_t bytes) {
  if (bytes == 1 && nameTable && *text < NameHash_Characters) return (String *)nameTable->characters[*text];
  if (bytes - 1 >= MOST_ASCII_BYTES) return NULL;
  uint32_t hash = NameHash_Start, allBits = 0;
  const uint8_t *end = text + bytes;
  int index = -bytes;
  do hash = hashByte(hash, end[index]), allBits |= end[index];
  while (++index);
  return allBits < 0x80 ? newAscii(text, bytes, hash) : NULL;
}

BUSY String *stringOfUtf8(const uint8_t *text, uint32_t bytes) {
  return newIfAscii(text, bytes) ?: ecma_new_ecma_string_from_utf8_converted_to_cesu8(text, bytes);
}

String *newString(const uint8_t *text, uint32_t bytes) {
  return newIfAscii(text, bytes) ?: ecma_new_ecma_string_from_utf8(text, bytes);
}

Value asciiString(const char *text, uint32_t bytes) { return valueOfString(newString((const uint8_t *)text, bytes)); }

String *newCharacter(uint32_t code) {
  if (nameTable && code < NameHash_Characters) return (String *)nameTable->characters[code];
  return ecma_new_ecma_string_from_code_unit(code);
}

Value characterString(uint32_t code) { return valueOfString(newCharacter(code)); }

// It takes over the caller's reference to `left`.
String *appendString(String *left, String *right) {
  // The engine then gives the other string itself.
  if (left == (String *)EMPTY_STRING || right == (String *)EMPTY_STRING) return ecma_concat_ecma_strings(left, right);
  Value joined = joinStrings((Value[]){valueOfString(left), valueOfString(right)}, 2);
  ecma_deref_ecma_string(left);
  return stringIn(joined);
}

String *newSubstring(const String *string, uint32_t start, uint32_t end) {
  uint32_t length;
  const char *text = asciiOf(valueOfString(string), &length);
  if (!text || start >= end) return ecma_string_substr(string, start, end);
  return newString((const uint8_t *)text + start, end - start);
}

static uint8_t *writeCopies(uint8_t *out, const String *part, uint32_t partBytes, uint32_t bytes) {
  ecma_string_copy_to_cesu8_buffer(part, out, partBytes);
  for (uint32_t done = partBytes; done < bytes; done *= 2) memcpy(out + done, out, lesser(done, bytes - done));
  return out;
}

// Neither `count` nor `partBytes` is 0.
String *repeatString(const String *part, uint32_t count, uint32_t partBytes) {
  uint8_t draft[MOST_ASCII_BYTES];
  uint32_t bytes = count * partBytes, length = count * ecma_string_get_length(part);
  if (bytes <= sizeof draft) return newString(writeCopies(draft, part, partBytes, bytes), bytes);
  bool isLong = bytes > UINT16_MAX;
  uint32_t headerBytes = isLong ? offsetof(String, lengthy.length) + sizeof length : offsetof(String, brief.text);
  // A huge size must not wrap round to a small one.
  String *string = allocateBlock(headerBytes + (bytes < 1u << 30 ? bytes : 1u << 30));
  jmem_heap_stats.strings += headerBytes + bytes;
  uint8_t *text = writeCopies((uint8_t *)string + headerBytes, part, partBytes, bytes);
  string->formAndCount = STRING_REFERENCE | (isLong ? FORM_LONG : FORM_SHORT);
  string->hash = lit_utf8_string_calc_hash(text, bytes);
  if (isLong) string->lengthy.text = text, string->lengthy.bytes = bytes, string->lengthy.length = length;
  else string->brief.bytes = bytes, string->brief.length = length;
  String *name = findSpecialString(text, bytes);
  if (name) ecma_destroy_ecma_string(string);
  return name ? name : string;
}

String *newNumberString(double number) {
  int whole = (int)number;
  union {
    double number;
    uint64_t bits;
  } given = {number}, rounded = {whole};
  if (given.bits != rounded.bits) return ecma_new_ecma_string_from_number(number);
  uint8_t digits[MOST_INTEGER_BYTES], *start = spellSigned(whole, digits + sizeof digits);
  return newString(start, digits + sizeof digits - start);
}

uint32_t countCodeUnits(const uint8_t *text, uint32_t bytes) {
  for (int index = bytes - 1; index >= 0; index--) {
    if (text[index] >= 0x80) return lit_utf8_string_length(text, bytes);
  }
  return bytes;
}

void destroyString(String *string) {
  if ((string->formAndCount & FORM_MASK) != FORM_ASCII) return ecma_destroy_ecma_string(string);
  uint32_t bytes = ASCII_HEADER_BYTES + string->ascii.lastIndex + 1;
  jmem_heap_stats.strings -= bytes;
  releaseBlock(string, bytes);
}
