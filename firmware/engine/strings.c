#include "engine/strings.h"
#include "engine/allocate.h"
#include "engine/integer-text.h"
#include "engine/names.h"

// More strings than this are joined in halves, which bounds the stack.
#define MOST_PIECES 8
// From this size on, the boot ROM copies faster than a loop.
#define MEMCPY_BYTES 12
#define ASCII_HEADER_BYTES offsetof(String, ascii.text)

String *ecma_new_ecma_string_from_number(double number);
uint32_t lit_utf8_string_length(const uint8_t *text, uint32_t bytes);
String *ecma_new_ecma_string_from_code_unit(uint32_t code);
String *ecma_string_substr(const String *string, uint32_t start, uint32_t end);
void ecma_destroy_ecma_string(String *string);
void ecma_deref_ecma_string(String *string);
void ecma_ref_ecma_string(String *string);
void *memcpy(void *to, const void *from, size_t bytes);

typedef struct {
  const uint8_t *text;
  uint32_t bytes;
} Piece;

// Finds a string's text, and gives its length in code units. An index has no text, and gives -1.
INLINE int readString(Value value, Piece *piece) {
  if ((value & VALUE_TYPE_MASK) != VALUE_STRING) {
    if ((value & DIRECT_MASK) != DIRECT_NAME) return -1;
    piece->text = textOfName(value >> DIRECT_SHIFT, &piece->bytes);
    return piece->bytes;
  }
  const String *string = (const String *)(value - VALUE_STRING);
  uint32_t form = string->formAndCount & FORM_MASK;
  if (form == FORM_ASCII) return (*piece = (Piece){string->ascii.text, string->ascii.lastIndex + 1}).bytes;
  if (form == FORM_SHORT) return *piece = (Piece){string->brief.text, string->brief.bytes}, string->brief.length;
  if (form == FORM_LONG) return *piece = (Piece){string->lengthy.text, string->lengthy.bytes}, string->lengthy.length;
  return -1;
}

const char *asciiOf(Value string, uint32_t *length) {
  Piece piece = {NULL, 0};
  return (*length = readString(string, &piece)) == piece.bytes ? (const char *)piece.text : NULL;
}

// The index counts up to zero, which saves a comparison for each byte.
OUT_OF_LINE uint32_t copyAndHash(uint8_t *out, const uint8_t *text, int bytes, uint32_t hash) {
  if (!bytes) return hash;
  out += bytes;
  text += bytes;
  int index = -bytes;
  do hash = hashByte(hash, out[index] = text[index]);
  while (++index);
  return hash;
}

uint32_t countCodeUnits(const uint8_t *text, uint32_t bytes) {
  for (int index = bytes - 1; index >= 0; index--) {
    if ((int8_t)text[index] < 0) return lit_utf8_string_length(text, bytes);
  }
  return bytes;
}

// Makes a string of one piece or more. `first` is the string that the first piece is, if its hash can be continued.
static String *assemble(const Piece *piece, const Piece *end, uint32_t bytes, uint32_t length, const String *first) {
  if (!bytes) return (String *)EMPTY_STRING;
  bool isAscii = bytes == length && bytes <= MOST_ASCII_BYTES;
  uint32_t blockBytes = bytes + (isAscii                     ? ASCII_HEADER_BYTES
                                 : bytes <= MOST_SHORT_BYTES ? offsetof(String, brief.text)
                                                             : offsetof(String, lengthy.ownText));
  String *string = allocateInline(blockBytes);
  uint8_t *text = (uint8_t *)string + blockBytes - bytes, *out = text;
  if (isAscii) {
    string->formAndCount = STRING_REFERENCE | FORM_ASCII;
    string->ascii.lastIndex = bytes - 1;
  } else if (bytes <= MOST_SHORT_BYTES) {
    string->formAndCount = STRING_REFERENCE | FORM_SHORT;
    string->brief.bytes = bytes;
    string->brief.length = length;
  } else {
    string->formAndCount = STRING_REFERENCE | FORM_LONG;
    string->lengthy.text = text;
    string->lengthy.bytes = bytes;
    string->lengthy.length = length;
  }
  uint32_t hash = NameHash_Start;
  if (first) {
    hash = first->hash;
    out = (uint8_t *)memcpy(out, piece->text, piece->bytes) + piece->bytes;
    piece++;
  }
  for (; piece != end; piece++) {
    hash = copyAndHash(out, piece->text, piece->bytes, hash);
    out += piece->bytes;
  }
  String *name = findName(text, bytes, string->hash = hash);
  if (name) return releaseBlock(string, blockBytes), name;
  jmem_heap_stats.strings += blockBytes;
  return string;
}

Value joinStrings(const Value *strings, uint32_t count) {
  if (count > MOST_PIECES) {
    Value halves[] = {joinStrings(strings, count / 2), joinStrings(strings + count / 2, count - count / 2)};
    Value whole = joinStrings(halves, 2);
    for (int half = 0; half < 2; half++) ecma_deref_ecma_string(stringIn(halves[half]));
    return whole;
  }
  Piece pieces[MOST_PIECES], *piece = pieces;
  uint8_t digits[MOST_PIECES * MOST_INTEGER_BYTES], *digitsEnd = digits + sizeof digits;
  uint32_t bytes = 0, length = 0;
  for (const Value *next = strings; count--; bytes += piece++->bytes) {
    Value value = *next++;
    int pieceLength = readString(value, piece);
    if (pieceLength < 0) {
      uint32_t type = value & VALUE_TYPE_MASK;
      uint8_t *start = type == VALUE_DIRECT   ? spellSigned((int)value >> 4, digitsEnd)
                       : type == VALUE_STRING ? spellUnsigned(stringIn(value)->hash, digitsEnd)
                                              : spellUnsigned(value >> DIRECT_SHIFT, digitsEnd);
      *piece = (Piece){start, pieceLength = digitsEnd - start};
      digitsEnd = start;
    }
    length += pieceLength;
  }
  bool continuesHash = bytes && pieces->bytes >= MEMCPY_BYTES && (*strings & VALUE_TYPE_MASK) == VALUE_STRING;
  return valueOfString(assemble(pieces, piece, bytes, length, continuesHash ? stringIn(*strings) : NULL));
}

String *newString(const uint8_t *text, uint32_t bytes) {
  if (bytes == 1 && nameTable && *text < NameHash_Characters) return (String *)nameTable->characters[*text];
  Piece piece = {text, bytes};
  return assemble(&piece, &piece + 1, bytes, countCodeUnits(text, bytes), NULL);
}

Value asciiString(const char *text, uint32_t bytes) { return valueOfString(newString((const uint8_t *)text, bytes)); }

String *newCharacter(uint32_t code) {
  if (nameTable && code < NameHash_Characters) return (String *)nameTable->characters[code];
  return ecma_new_ecma_string_from_code_unit(code);
}

Value characterString(uint32_t code) { return valueOfString(newCharacter(code)); }

// It takes over the caller's reference to `left`.
String *appendString(String *left, String *right) {
  if (right == (String *)EMPTY_STRING) return left;
  if (left == (String *)EMPTY_STRING) return ecma_ref_ecma_string(right), right;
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

void destroyString(String *string) {
  if ((string->formAndCount & FORM_MASK) != FORM_ASCII) return ecma_destroy_ecma_string(string);
  uint32_t bytes = ASCII_HEADER_BYTES + string->ascii.lastIndex + 1;
  jmem_heap_stats.strings -= bytes;
  releaseBlock(string, bytes);
}
