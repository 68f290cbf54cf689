// tools/bundle/math-in-use.ts adds this to a game that can reach `Math.random`.
import { random } from '../../core/math/random.ts';
import { install } from '../install.ts';

install(Math, {
  random(): number {
    return random();
  },
});
