// Data that the build generates from the reference kernel's.
#pragma once
#include <stdint.h>

// Laid out as FontByte describes.
extern const uint8_t builtInFont[];

// A letter, the low byte of a combining mark, and the accented letter that they make.
typedef struct {
  uint8_t base, mark;
  uint16_t code;
} Composition;

// Ends with a base of 0.
extern const Composition compositions[];
// The sine of 0 to 90 degrees, times 32767.
extern const int16_t sines[91];

extern const uint16_t adpcmSteps[];

// As ToneField describes, once each word is within its limits.
typedef struct {
  uint16_t wave, ms, pitch, endPitch, volume, endVolume;
} Tone;

// The ready-made effects' tones, and where each effect starts among them. One more start marks the end.
extern const Tone effectTones[];
extern const uint8_t effectStarts[], effectCount;
