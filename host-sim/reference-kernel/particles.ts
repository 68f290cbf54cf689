import { Header, ParticleField, ParticlesField } from '../../runtime/core/kernel/layout.ts';
import type { Arena } from './arena.ts';
import { type Canvas, mapChannels, to565 } from './canvas.ts';
import { clamp } from './clamp.ts';

const MAX_CAPACITY = 4096;
const MAX_SPEED = 0x7fff;

/** A particle layer's words, its particles included, unless its capacity or count is out of range. */
function readLayer(arena: Arena, offset: number): Int32Array | undefined {
  const head = arena.record(offset, ParticlesField.Words);
  if (!head) return undefined;
  const capacity = head[ParticlesField.Capacity];
  const count = head[ParticlesField.Count];
  if (capacity > MAX_CAPACITY || count < 0 || count > capacity) return undefined;
  return arena.record(offset, ParticlesField.Words + capacity * ParticleField.Words);
}

function particleAt(layer: Int32Array, index: number): Int32Array {
  const start = ParticlesField.Words + index * ParticleField.Words;
  return layer.subarray(start, start + ParticleField.Words);
}

const halves = (low: number, high: number): number => (low & 0xffff) | (high << 16);

/** `Op.Particles` with a count. Particles that do not fit are dropped, and draw no random numbers. */
export function emitParticles(arena: Arena, offset: number, burst: number[]): void {
  const layer = readLayer(arena, offset);
  if (!layer) return;
  const [count, x, y] = burst;
  const speed = clamp(burst[3], 0, MAX_SPEED);
  const life = clamp(burst[4], 0, 0xffff);
  const velocity = (): number => {
    let state = arena.words[Header.Random];
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    arena.words[Header.Random] = state;
    return ((state >>> 0) % (2 * speed + 1)) - speed;
  };
  for (let i = 0; i < count && layer[ParticlesField.Count] < layer[ParticlesField.Capacity]; i++) {
    const particle = particleAt(layer, layer[ParticlesField.Count]++);
    particle.set([x, y, halves(velocity(), velocity()), halves(life, life), to565(burst[5])]);
  }
}

/** `Op.Particles` with a count of -1. */
export function stepParticles(arena: Arena, offset: number): void {
  const layer = readLayer(arena, offset);
  if (!layer) return;
  const gravity = clamp(layer[ParticlesField.Gravity], -MAX_SPEED, MAX_SPEED);
  for (let i = 0; i < layer[ParticlesField.Count];) {
    const particle = particleAt(layer, i);
    const velocity = particle[ParticleField.VelocityXY];
    particle[ParticleField.X] += (velocity << 16) >> 16;
    particle[ParticleField.Y] += velocity >> 16;
    particle[ParticleField.VelocityXY] = halves(
      velocity,
      clamp((velocity >> 16) + gravity, -MAX_SPEED, MAX_SPEED),
    );
    if (particle[ParticleField.LifeAndSpan] & 0xffff) {
      particle[ParticleField.LifeAndSpan]--;
      i++;
    } else {
      particle.set(particleAt(layer, --layer[ParticlesField.Count]));
    }
  }
}

/** Draws a particle layer whose position on the screen is (x, y). */
export function drawParticles(canvas: Canvas, arena: Arena, offset: number, x: number, y: number): void {
  const layer = readLayer(arena, offset);
  if (!layer) return;
  const size = clamp(layer[ParticlesField.Size], 1, 8);
  for (let i = 0; i < layer[ParticlesField.Count]; i++) {
    const particle = particleAt(layer, i);
    const life = particle[ParticleField.LifeAndSpan] & 0xffff;
    const span = particle[ParticleField.LifeAndSpan] >>> 16;
    let color = particle[ParticleField.Color565] & 0xffff;
    if (layer[ParticlesField.Fade] && life < span) {
      color = mapChannels(color, (level) => Math.floor((level * life) / span));
    }
    const left = x + (particle[ParticleField.X] >> 8);
    const top = y + (particle[ParticleField.Y] >> 8);
    canvas.paint(left, top, size, size, 0, () => color);
  }
}
