import { hook } from '../../core/board/wrapper.ts';
import { replayEffects } from '../../level/effects.ts';
import type { Destination, Story, Woken } from '../engine/api.ts';
import type { Scene } from '../../scene/scene.ts';
import type { DialogStyle } from '../../story/dialog.ts';
import { Director, type Playable, type Steps } from '../../story/director.ts';
import { closeScreen, notify } from './frame.ts';
import { showStory } from './pauses.ts';
import { tidyPictures } from './pictures.ts';
import type { CardOptions } from './reader.ts';
import { gather, openSession, session } from './session.ts';
import { type Combinations, deliver, tickStory } from './triggers.ts';

/**
 * A Director that also plays the project's Rea story over the level. `card:ID`, `deck:ID` and `anchor:NAME` are
 * scripts to it, and its flags are the story's `story.flag.NAME`. A game has one at most.
 */
export class CardDirector extends Director {
  /** The engine, for variables, context and saves. */
  readonly story: Story;
  private combinations: Combinations;

  constructor(scene?: Scene, style?: DialogStyle, options: CardOptions = {}) {
    super(scene, style);
    // A `Story` replaces `events`, so they are looked up each time.
    const flags = {
      has: (flag: string) => this.events.has(flag),
      add: (flag: string) => this.events.add(flag),
      delete: (flag: string) => this.events.delete(flag),
    };
    this.story = openSession({ ...options, flags: options.flags || flags });
    this.combinations = options.combinations || {};
    Object.assign(hook, { trigger: (this.trigger = this.trigger.bind(this)) });
  }

  /** Gives the story an input, or a `location`. While a script of the game's own runs, no card is woken. */
  trigger(kind: string, value?: string | number | number[]): Woken {
    const say = (notice: string): unknown => this.start(this.text(notice));
    return deliver(kind, value, session.level ? notify : this.active ? undefined : say);
  }

  /** Plays a card, a hand from a deck or an anchor's section, as part of the current script. */
  *visit(destination: Destination): Steps {
    if (!this.story.visit(destination)) {
      const [what, id] = Object.entries(destination)[0];
      throw Error(`the Rea story has no ${what} "${id}"`);
    }
    yield* this.showCards();
  }

  private *showCards(): Steps {
    gather();
    session.level = this.scene;
    try {
      yield* showStory();
    } finally {
      closeScreen();
      tidyPictures(0);
      session.level = undefined;
      this.scene.show();
      if (this.view) replayEffects(this.view, this.events);
    }
  }

  override perform(what: Playable): Steps {
    const named = typeof what === 'string' && /^(card|deck|anchor):(.+)/.exec(what);
    return named ? this.visit({ [named[1]]: named[2] } as Destination) : super.perform(what);
  }

  override tick(): boolean {
    tickStory(this.combinations, this.trigger);
    // A trigger, a load or game code has moved the story while the player had the controls.
    if (session.pause !== session.drawn && !this.active) this.start(this.showCards(), 'the Rea story');
    return super.tick();
  }
}
