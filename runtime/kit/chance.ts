import { random, randomInt } from '../core/math/random.ts';

/** One element of a list, each as likely as the next. It uses one random number. */
export function randomChoice<Element>(list: ArrayLike<Element>): Element {
  if (!list.length) throw Error('randomChoice: the list is empty');
  return list[randomInt(0, list.length - 1)];
}

/** One element of a list, each as likely as its weight makes it. It uses one random number. */
export function weightedChoice<Element>(list: ArrayLike<Element>, weights: ArrayLike<number>): Element {
  let total = 0;
  let sound = weights.length === list.length;
  for (let i = 0; i < weights.length; i++) {
    sound = sound && weights[i] >= 0;
    total += weights[i];
  }
  if (!(sound && total > 0 && Number.isFinite(total))) {
    throw Error('weightedChoice: give each element a weight of 0 or more, and at least one above 0');
  }
  const drawn = random() * total;
  let index = 0;
  for (let sum = weights[0]; sum <= drawn; sum += weights[index]) index++;
  return list[index];
}

/** Puts a list or a typed array in a random order, in place, and gives it back. */
export function shuffle<List extends { length: number; [index: number]: unknown }>(list: List): List {
  for (let last = list.length - 1; last > 0; last--) {
    const other = randomInt(0, last);
    const element = list[last];
    list[last] = list[other];
    list[other] = element;
  }
  return list;
}
