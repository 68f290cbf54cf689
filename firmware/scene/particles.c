#include "scene/particles.h"
#include "display/color.h"

#define MAX_CAPACITY 4096
#define MAX_SPEED 0x7fff

INLINE int32_t halves(uint32_t low, uint32_t high) { return (low & 0xffff) | high << 16; }

int32_t *readLayer(const Arena *arena, uint32_t offset, int *count, int *capacity) {
  const int32_t *head = recordAt(arena, offset, ParticlesField_Words);
  if (!head) return NULL;
  *capacity = head[ParticlesField_Capacity];
  *count = head[ParticlesField_Count];
  if (*capacity > MAX_CAPACITY || *count < 0 || *count > *capacity) return NULL;
  return recordAt(arena, offset, ParticlesField_Words + *capacity * ParticleField_Words);
}

static int randomVelocity(const Arena *arena, int speed) {
  uint32_t state = arena->header[Header_Random], choices = 2 * speed + 1;
  state ^= state << 13;
  state ^= state >> 17;
  state ^= state << 5;
  arena->header[Header_Random] = state;
  return state - divide(state, choices) * choices - speed;
}

void emitParticles(const Arena *arena, uint32_t offset, const int32_t *burst) {
  int count, capacity;
  int32_t *layer = readLayer(arena, offset, &count, &capacity);
  if (!layer) return;
  int speed = clamp(burst[3], 0, MAX_SPEED), life = clamp(burst[4], 0, 0xffff);
  for (int left = burst[0]; left > 0 && count < capacity; left--) {
    int32_t *particle = layer + ParticlesField_Words + count++ * ParticleField_Words;
    particle[ParticleField_X] = burst[1];
    particle[ParticleField_Y] = burst[2];
    int velocityX = randomVelocity(arena, speed);
    particle[ParticleField_VelocityXY] = halves(velocityX, randomVelocity(arena, speed));
    particle[ParticleField_LifeAndSpan] = halves(life, life);
    particle[ParticleField_Color565] = to565(burst[5]);
  }
  layer[ParticlesField_Count] = count;
}

void stepParticles(const Arena *arena, uint32_t offset) {
  int count, capacity;
  int32_t *layer = readLayer(arena, offset, &count, &capacity);
  if (!layer) return;
  int gravity = clamp(layer[ParticlesField_Gravity], -MAX_SPEED, MAX_SPEED);
  int32_t *particle = layer + ParticlesField_Words, *end = particle + count * ParticleField_Words;
  while (particle < end) {
    int velocity = particle[ParticleField_VelocityXY];
    particle[ParticleField_X] += (int16_t)velocity;
    particle[ParticleField_Y] += velocity >> 16;
    particle[ParticleField_VelocityXY] =
        halves(velocity, clamp((velocity >> 16) + gravity, -MAX_SPEED, MAX_SPEED));
    if (particle[ParticleField_LifeAndSpan] & 0xffff) {
      particle[ParticleField_LifeAndSpan]--;
      particle += ParticleField_Words;
    } else {
      count--;
      end -= ParticleField_Words;
      for (int word = 0; word < ParticleField_Words; word++) particle[word] = end[word];
    }
  }
  layer[ParticlesField_Count] = count;
}
