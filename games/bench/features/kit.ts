import {
  Fader,
  playEffect,
  playMusic,
  playSound,
  playTone,
  playTones,
  rectBitmap,
  shuffle,
  SpritePool,
  startShake,
  stopMusic,
  stopShake,
  tickShake,
  Timers,
  weightedChoice,
} from 'picogame-ts';
import { expect, hiddenScene, listOf, type Steps, time } from './time.ts';

/** Starting each kind of sound. */
export function* sounds(): Steps {
  yield* time('playEffect', () => playEffect('coin'));
  yield* time('playTone', () => playTone(440));
  const tones = listOf(10, (index) => ({ hertz: 400 + index * 50, ms: 30 }));
  yield* time('playTones, 10 tones', () => playTones(tones));
  yield* time('playSound, the first file read', () => playSound('hum.wav'), { rounds: 1 });
  yield* time('playSound', () => playSound('hum.wav'));
  yield* time('playMusic', () => playMusic('hum.wav'), { after: stopMusic });
}

/** Beeps with silence between them, each at another moment of the mixer's round. The host listens for them. */
export function* beeps(): Steps {
  const beep = () => playTone(1000, 5, { volume: 1 });
  yield* time('the first after a reset', beep, { rounds: 1 });
  const pause = () => delay(61);
  yield* time('after a silence', beep, { before: pause });
  playMusic('hum.wav', 0);
  yield* time('over music', beep, { rounds: 32, before: pause });
  pause();
}

/** Sprite pools, full. */
export function* pools(): Steps {
  const scene = hiddenScene();
  const square = rectBitmap(8, 8, 0xffffff);
  for (const size of [20, 200]) {
    const make = () => new SpritePool(scene, square, size, { tag: 'shot' });
    yield* time(`new SpritePool, of ${size}`, make, { rounds: 2, after: (made) => made.dispose() });
    const pool = make();
    const fill = () => {
      while (pool.spawn(8, 8, 100));
    };
    const empty = () => pool.releaseAll();
    const last = pool.sprites[size - 1];
    yield* time(`spawning all ${size}`, fill, { before: empty });
    yield* time(`spawn, the last of ${size}`, () => pool.spawn(8, 8), { before: () => pool.release(last) });
    yield* time(`release, the last of ${size}`, () => pool.release(last), { before: fill, after: expect });
    yield* time(`a pool's tick, ${size} shots`, () => pool.tick(), { before: fill });
    yield* time(`releaseAll, of ${size}`, empty, { before: fill });
    yield* time(`a pool's tick, ${size} unused`, () => pool.tick());
    pool.dispose();
  }
  scene.dispose();
}

/** Timers, chance, shakes and fades. */
export function* kit(): Steps {
  for (const count of [10, 100]) {
    const timers = new Timers(count + 1);
    const cancel = timers.cancel.bind(timers);
    const nothing = () => {};
    for (let index = 0; index < count; index++) timers.every(20, nothing);
    yield* time(`timers.after, ${count} waiting`, () => timers.after(5, nothing), { after: cancel });
    yield* time(`timers.tick, ${count} waiting`, () => timers.tick());
    timers.clear();
    for (let index = 0; index < count; index++) timers.every(1, nothing);
    yield* time(`timers.tick, ${count} due`, () => timers.tick());
  }
  for (const count of [50, 500]) {
    const list = listOf(count, (index) => index);
    yield* time(`shuffle, ${count}`, () => shuffle(list));
    yield* time(`weightedChoice, ${count}`, () => weightedChoice(list, list));
  }
  const scene = hiddenScene();
  yield* time('startShake', () => startShake(scene), { before: stopShake });
  yield* time('tickShake', tickShake, { after: expect });
  stopShake();
  const fader = new Fader(scene).fadeOut(8);
  yield* time("a fader's tick", () => fader.tick());
  scene.dispose();
}
