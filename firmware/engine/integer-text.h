// Whole numbers in decimal.
#pragma once
#include "base/numbers.h"

// Ten digits and a sign.
#define MOST_INTEGER_BYTES 11

// Each writes backwards from `end`, and gives the start.
uint8_t *spellUnsigned(uint32_t number, uint8_t *end);
uint8_t *spellSigned(int number, uint8_t *end);
