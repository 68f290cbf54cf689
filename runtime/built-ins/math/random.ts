// tools/bundle/math-in-use.ts adds this to a game that can reach `Math.random`.
import { random } from '../../core/math/random.ts';

Object.assign(Math, {
  random(): number {
    return random();
  },
});
