import type { Story } from '../../../../runtime/rea/engine/index.ts';

/** Does to `fixtures/busy.rea` one of the things that a reader might, as a number decides. It runs on the board too. */
export function playOn(story: Story, move: number): void {
  const { pause } = story;
  const [kind, pick] = [move % 8, move >> 3];
  const bag = story.bag();
  if (kind === 0) story.trigger('scan', ['H-12', 'z\u030c', 'x'][pick % 3]);
  else if (kind === 1 && bag.length) story.playFromBag(bag[pick % bag.length].id);
  else if (kind === 2 && story.decline()) return;
  else if (pause.kind === 'choice') story.choose(pick % pause.choices.length);
  else if (pause.kind === 'hand') story.pick(pick % pause.cards.length);
  else if (pause.kind === 'input') story.enter(pick % 5);
  else if (pause.kind === 'wait') story.tick(700);
  else story.proceed();
}
