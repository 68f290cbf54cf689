// The oracle for a compiled story, which must play whatever its diagnostics say.
import assert from 'node:assert/strict';
import type { Story } from '../../../runtime/rea/engine/api.ts';
import { openStory } from '../../../runtime/rea/engine/story.ts';
import type { CompiledStory } from '../../../tools/rea/compiler/api.ts';
import { bytesSource } from '../../../tools/rea/compiler/bytes-source.ts';

const MOVES = 12;
const MOST_CARDS_SHOWN = 8;

/** Does one of the things that a reader might, as a number decides. */
function move(story: Story, { samples }: CompiledStory, number: number): void {
  const { pause } = story;
  const [kind, pick] = [number % 7, number >> 1];
  const [bag, sample] = [story.bag(), samples[pick % samples.length]];
  if (kind === 1 && sample) story.trigger(sample.kind, sample.value);
  else if (kind === 3 && bag.length) story.playFromBag(bag[pick % bag.length].id);
  else if (kind === 5 && story.decline()) return;
  else if (pause.kind === 'choice') story.choose(pick % pause.choices.length);
  else if (pause.kind === 'hand') story.pick(pick % pause.cards.length);
  else if (pause.kind === 'input') story.enter(pick % 5);
  else if (!story.proceed()) story.tick(60_000);
}

/** Reads a little of a story. A second reader, who saves and loads before every move, must see the same. */
export function readBriefly(compiled: CompiledStory, seed: number): void {
  const open = (): Story =>
    openStory(bytesSource(compiled.bytes), {
      report: (fault, address) => assert.ok(compiled.explain(fault, address).message),
    });
  const straight = open();
  let broken = open();
  straight.start(seed);
  broken.start(seed);
  // A handler of this event would rightly tell the two apart.
  const compares = !Buffer.from(compiled.bytes).includes('story_resume');
  for (let count = 0; count < MOVES; count++) {
    const save = JSON.parse(JSON.stringify(broken.save()));
    assert.equal((broken = open()).load(save), 'exact', 'its own save does not load');
    for (const story of [straight, broken]) move(story, compiled, seed + count * 5);
    if (compares)
      assert.equal(JSON.stringify(broken.pause), JSON.stringify(straight.pause), 'a save changed it');
    if (straight.pause.kind === 'end') break;
  }
  for (const { id } of compiled.cards.slice(0, MOST_CARDS_SHOWN)) {
    straight.resolveCard(id);
    straight.detail(id);
  }
}
