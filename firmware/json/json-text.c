// Copies a value as plain JSON, as JsonMode describes.
#include "base/heap.h"
#include "json/json.h"

// Adds the rule that lies between two places of the rules' text.
static void addRule(TextSink *text, int index, int at, int end) {
  Rule *rule = &text->rules[index];
  uint32_t bit = 1u << index;
  text->alive[0] |= bit;
  for (rule->action = text->ruleText[at]; at < end; rule->steps++) {
    int start = ++at, step = rule->steps;
    while (at < end && text->ruleText[at] != '/') at++;
    if (step >= MAX_STEPS) continue;
    int length = at - start, sign = length == 1 ? text->ruleText[start] : 0;
    rule->start[step] = start;
    rule->length[step] = length;
    if (sign == '#') text->anyElement[step] |= bit;
    else if (sign == '*') text->anyMember[step] |= bit;
    else if (length <= MAX_KEY_BYTES) text->byName[step] |= bit;
  }
}

void startText(TextSink *text, const Arena *arena, uint32_t rules) {
  Space space = scratchSpace(arena);
  text->out = text->outStart = arenaAt(arena, space.offset);
  text->outEnd = text->out + space.bytes;

  const uint8_t *source = spanAt(arena, rules, 0);
  int length = 0, most = source ? lesser(Limit_JsonRules, arena->bytes - rules) : 0;
  for (; length < most && source[length]; length++) text->ruleText[length] = source[length];
  for (int at = 0, count = 0; at < length && count < MAX_RULES; at++) {
    int start = at;
    while (at < length && text->ruleText[at] != ' ') at++;
    if (at > start) addRule(text, count++, start, at);
  }
}

INLINE bool write(TextSink *text, int byte) {
  uint8_t *out = text->out;
  if (out == text->outEnd) return false;
  *out = byte;
  text->out = out + 1;
  return true;
}

OUT_OF_LINE bool writeNumber(TextSink *text, uint32_t number) {
  uint32_t tens = divide(number, 10);
  return (!tens || writeNumber(text, tens)) && write(text, '0' + number - tens * 10);
}

bool textBeginKey(TextSink *text) {
  text->named = true;
  text->keyBytes = 0;
  return text->cutDepth || !text->needsComma || write(text, ',');
}

// Of some rules whose step is a name, those where it is the member's.
OUT_OF_LINE uint32_t matchingName(const TextSink *text, uint32_t rules, int step) {
  uint32_t matching = 0, length = text->keyBytes - 2;
  const Rule *rule = text->rules;
  for (uint32_t bit = 1; bit <= rules; bit <<= 1, rule++) {
    if (!(rules & bit) || rule->length[step] != length) continue;
    const uint8_t *name = text->ruleText + rule->start[step];
    uint32_t same = 0;
    while (same < length && name[same] == text->key[same + 1]) same++;
    if (same == length) matching |= bit;
  }
  return matching;
}

INLINE uint32_t aliveAt(TextSink *text, int depth, bool named) {
  if (depth > MAX_STEPS) return 0;
  if (!depth) return text->alive[0];
  int step = depth - 1;
  uint32_t outer = text->alive[step], byName = named ? outer & text->byName[step] : 0;
  uint32_t alive = outer & (named ? text->anyMember[step] : text->anyElement[step]);
  return text->alive[depth] = byName ? alive | matchingName(text, byName, step) : alive;
}

OUT_OF_LINE bool lift(TextSink *text, uint32_t alive, int depth) {
  for (const Rule *rule = text->rules; alive; alive >>= 1, rule++) {
    if (!(alive & 1) || rule->action != '^' || rule->steps != depth) continue;
    text->lifting = true;
    text->values++;
    return write(text, ',');
  }
  return true;
}

bool textBegin(TextSink *text, int type, int depth, uint32_t position) {
  bool named = text->named;
  text->named = false;
  uint32_t alive = aliveAt(text, depth, named);
  if (text->cutDepth) return !alive || type != Type_String || lift(text, alive, depth);

  if ((named || text->needsComma) && !write(text, named ? ':' : ',')) return false;
  text->values++;
  if (alive) {
    const Rule *rule = text->rules;
    for (; !(alive & 1); alive >>= 1) rule++;
    if (rule->action == '-' && rule->steps == depth) {
      if (rule == text->rules) text->firstRuleMatches++;
      text->cutDepth = depth;
      return writeNumber(text, position);
    }
  }
  if (type > Type_List) return true;
  text->values += 2;
  text->needsComma = false;
  return write(text, type == Type_Object ? '{' : '[');
}

const uint8_t *textBytes(TextSink *text, const uint8_t *at, const uint8_t *end) {
  int count = end - at;
  if (text->named) {
    uint32_t before = text->keyBytes;
    text->keyBytes = before + count;
    if (before <= sizeof text->key && count <= (int)(sizeof text->key - before)) {
      uint8_t *key = text->key + before;
      for (int i = count; --i >= 0;) key[i] = at[i];
    }
  }
  if (text->cutDepth && !text->lifting) return end;
  uint8_t *out = text->out;
  count = lesser(count, text->outEnd - out);
  text->out = out + count;
  for (int i = count; --i >= 0;) out[i] = at[i];
  return at + count;
}

bool textEnd(TextSink *text, int type, int depth) {
  if (!text->cutDepth && type <= Type_List && !write(text, type == Type_Object ? '}' : ']')) return false;
  if (text->cutDepth == depth) text->cutDepth = 0;
  text->lifting = false;
  text->needsComma = true;
  return true;
}

int textMatchAt(const TextSink *text, int depth) {
  int steps = text->rules[0].steps;
  if (!within(steps, 1, MAX_STEPS + 1) || depth < steps || !(text->alive[steps - 1] & 1)) return 0;
  return text->firstRuleMatches + !text->cutDepth;
}
