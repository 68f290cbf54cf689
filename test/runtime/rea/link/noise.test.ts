import test from 'ava';
import fc from 'fast-check';
import { createNoise } from '../../../../host-sim/emulator/noise.ts';
import { Place } from '../../../../runtime/rea/engine/index.ts';
import { type FramedTransport, framed } from '../../../../runtime/rea/link/framing.ts';
import { compile, Seat } from './readers.ts';

const CARDS = ['king', 'spy', 'gem', 'rope', 'coin', 'map'];
const RUNS = 60;

const storyWith = (reclaim: string) =>
  compile(`
{define deck roles scope="group", play="consumed", face="down", reclaim=${reclaim}}
{define card king deck="roles", role="king", repeatable=true begin}You rule.{end card}
{define card spy deck="roles", role="spy", repeatable=true begin}You listen.{end card}
{define deck loot scope="group", play="reusable", reclaim=${reclaim}}
{define card gem deck="loot" begin}\n* [Keep]\n* [Look]\n{end card}
{define card rope deck="loot", play="exhausted", repeatable=true begin}It frays.{end card}
{define card coin deck="loot" begin}It rings.{end card}
{define card map deck="loot", play="consumed" begin}It burns.{end card}
{on lose card="gem" begin}{return card="rope"}{end on}
{while true begin}
+ [role]\n{draw deck="roles"}
+ [loot]\n{draw deck="loot"}
+ [two]\n{draw deck="loot", count=2, face="down"}
+ [play]\n{play deck="loot"}
+ [count]\n{set shared.count = shared.count + 1}\n{set story.counted = story.counted + 1}
${CARDS.map((id) => `+ [use]\n{play card="${id}"}\n+ [drop]\n{return card="${id}"}`).join('\n')}
{end while}`);

/** Two readers who act at random, over frames that are damaged at random. */
function noisyTable(bytes: Uint8Array, seed: number) {
  const noise = createNoise(seed);
  const below = (limit: number) => (noise() >>> 8) % limit;
  const line = { faultPercent: 0, open: [true, true], faults: 0 };
  const sent: number[][][] = [[], []];
  const damage = (frame: number[], from: number): number[] => {
    const at = below(frame.length);
    line.faults++;
    return [
      () => frame.map((byte, index) => (index === at ? byte ^ (1 << below(8)) : byte)),
      () => frame.filter((_, index) => index !== at),
      () => [
        ...frame.slice(0, at),
        ...Array.from({ length: 1 + below(40) }, () => below(256)),
        ...frame.slice(at),
      ],
      () => frame.slice(0, at),
      () => [],
      () => [...frame, ...frame],
      () => [...frame, ...sent[from][below(sent[from].length)]],
    ][below(7)]();
  };
  const ends: FramedTransport[] = [0, 1].map((from) =>
    framed((text) => {
      const frame = [...Buffer.from(text, 'latin1')];
      sent[from] = [...sent[from].slice(-20), frame];
      if (!line.open[from]) return;
      const heard = below(100) < line.faultPercent ? damage(frame, from) : frame;
      const cut = below(heard.length + 1);
      for (const piece of [heard.slice(0, cut), heard.slice(cut)])
        ends[1 - from].feed(Uint8Array.from(piece));
    }),
  );
  const seats = ends.map((end) => new Seat(bytes, end, noise));
  const tick = () => seats.forEach((seat) => seat.tick());
  const settle = () => {
    Object.assign(line, { faultPercent: 0, open: [true, true] });
    for (let ticks = 0; ticks < 50; ticks++) tick();
  };
  const act = ({ story }: Seat) => {
    const { pause } = story;
    if (pause.kind === 'hand') story.pick(below(pause.cards.length));
    if (pause.kind === 'choice')
      story.choose(below(below(2) ? pause.choices.length : Math.min(5, pause.choices.length)));
  };
  settle();
  for (const { story } of seats) {
    story.start(seed);
    story.set('shared.count', 0);
    story.set('story.counted', 0);
  }
  return { seats, line, below, tick, settle, act };
}

const isTheirs = (seat: Seat, id: string) =>
  seat.place(id) === Place.Held ||
  seat.place(id) === Place.Playing ||
  (seat.place(id) === Place.Consumed && !!seat.story.roleOf(seat.story.cardNumber(id)));

/** What is wrong, if both have a card or a Bag disagrees with its reader's places. */
function duplicates(seats: Seat[]): string[] {
  return CARDS.filter(
    (id) =>
      seats.every((seat) => isTheirs(seat, id)) ||
      seats.some(
        (seat) => seat.bag().filter((held) => held === id).length !== +(seat.place(id) === Place.Held),
      ),
  );
}

/** The cards that are not in exactly one place to both readers. */
function disputed(seats: Seat[]): string[] {
  const [one, other] = seats;
  return CARDS.filter((id) => {
    if (isTheirs(one, id)) return other.place(id) !== Place.Away;
    if (isTheirs(other, id)) return one.place(id) !== Place.Away;
    return one.place(id) === Place.Away || one.place(id) !== other.place(id);
  }).concat(duplicates(seats));
}

const seeds = fc.integer({ min: 1, max: 2 ** 30 });

test('noise and cuts shorter than `reclaim` never give a card to both readers, and lose none', (t) => {
  const story = storyWith('never');
  const seen = { faults: 0, busy: 0, away: 0 };
  const property = fc.property(seeds, (seed) => {
    const { seats, line, below, tick, settle, act } = noisyTable(story, seed);
    for (let stretch = 0; stretch < 8; stretch++) {
      line.faultPercent = below(60);
      line.open = stretch % 2 ? [!below(2), !below(2)] : [true, true];
      for (let ticks = 30 + below(50); ticks--;) {
        for (const seat of seats) if (below(2)) act(seat);
        const had = seats.map((seat) => CARDS.filter((id) => isTheirs(seat, id)));
        tick();
        const taken = seats.flatMap((seat, index) =>
          had[index].filter((id) => seat.place(id) === Place.Away),
        );
        if (taken.length) throw new Error(`${taken} was taken from its holder`);
        if (duplicates(seats).length) throw new Error(`both have ${duplicates(seats)}`);
        seen.busy += seats.filter(({ story }) => story.pause.kind === 'busy').length;
      }
    }
    settle();
    t.deepEqual(disputed(seats), []);
    const counted = Number(seats[0].story.get('story.counted')) + Number(seats[1].story.get('story.counted'));
    for (const { story } of seats) t.is(story.get('shared.count'), counted);
    seen.faults += line.faults;
    seen.away += CARDS.filter((id) => seats[0].place(id) === Place.Away).length;
  });
  fc.assert(property, { seed: 7, numRuns: RUNS, endOnFailure: true, includeErrorInReport: true });
  t.true(seen.faults > 1000 && seen.busy > 1000 && seen.away > 20, JSON.stringify(seen));
});

test('after long cuts, power cuts, old saves and fresh starts, every card is in one place for both', (t) => {
  const stories = ['3', 'never'].map(storyWith);
  const property = fc.property(seeds, (seed) => {
    const { seats, line, below, tick, settle, act } = noisyTable(stories[seed % 2], seed);
    const saves = seats.map(({ story }) => [story.save()]);
    for (let stretch = 0; stretch < 8; stretch++) {
      line.faultPercent = below(60);
      line.open = [below(3) > 0, below(3) > 0];
      for (let ticks = below(6) ? below(60) : 320; ticks--;) {
        seats.forEach((seat, index) => {
          const event = below(200);
          const isIdle = seat.story.pause.kind === 'end';
          if (event === 0) seat.powerOn();
          else if (event === 1) seat.story.start();
          else if (event < (isIdle ? 40 : 3)) seat.story.load(saves[index][below(saves[index].length)]);
          else if (event < 20) saves[index].push(seat.story.save());
          else if (event < 100) act(seat);
        });
        tick();
      }
      if (stretch % 4 < 3) continue;
      for (const { story } of seats) if (story.pause.kind === 'end') story.start();
      settle();
      const authorities = seats.filter(({ link }) => link.isAuthority).length;
      const [one, other] = seats.map(({ story }) => story.get('shared.count'));
      if (disputed(seats).length || authorities !== 1 || (one ?? 0) !== (other ?? 0)) {
        const places = seats.map((seat) => CARDS.map((id) => seat.place(id)).join(''));
        throw new Error(JSON.stringify({ disputed: disputed(seats), places, authorities, one, other }));
      }
    }
  });
  t.notThrows(() =>
    fc.assert(property, { seed: 7, numRuns: RUNS, endOnFailure: true, includeErrorInReport: true }),
  );
});
