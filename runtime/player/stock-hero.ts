import { mustBe, object } from '../level/fields.ts';
import type { View } from '../level/view.ts';
import type { Sprite } from '../scene/sprite.ts';
import type { Hero, HeroSettings } from './hero.ts';
import { PlatformHero } from './platform-hero.ts';
import { TopDownHero } from './top-down-hero.ts';

/** Makes the hero of a level from its sprite named `player`. */
export type HeroMaker = (view: View, sprite: Sprite) => Hero;

/** The hero that a project's `player` asks for. A bad value is an error that names it. */
export function stockHero(player: Record<string, unknown> = {}): HeroMaker {
  const { mode = 'topdown' } = object(player, 'game.json: player');
  const check = (key: string, sound: boolean, what: string): unknown =>
    sound || mustBe(`game.json: player.${key}`, `${what}, not ${JSON.stringify(player[key])}`);
  check('mode', mode === 'topdown' || mode === 'platformer', '"topdown" or "platformer"');
  for (const key of ['speed', 'gravity', 'jump']) {
    const { [key]: value = 1 } = player;
    check(key, typeof value === 'number' && value >= 0.05 && value <= 64, 'a number from 0.05 to 64');
  }
  const Kind = mode === 'topdown' ? TopDownHero : PlatformHero;
  return (view, sprite) => new Kind(view, sprite, player as HeroSettings);
}
