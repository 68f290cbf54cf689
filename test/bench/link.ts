import { boot, link } from '../../tools/testing/index.ts';
import { buildGame, type Figure, mean } from './measure.ts';
import { buildStory, linesOf } from './reader.ts';

const TICKS = 60;
const TIME_TICKS =
  'var spans=[],tick=link.tick;link.tick=ms=>{var start=micros();tick.call(link,ms);spans.push(micros()-start)};0';

/** Two readers meet. Each has read alone, and set 5 shared variables and drawn 5 of a group's 50 cards, times `size`. */
async function meeting(size: number): Promise<Figure[]> {
  const build = await buildStory(
    'link',
    `{define manifest readers=[1, 2], sensors=["link"]}
${linesOf(5 * size, (n) => `{set shared.v${n} = ${n}}`)}
{draw deck="all", count=${5 * size}, face="down"}
+ [Rest]
{define deck all scope="group"}
${linesOf(50 * size, (n) => `{define card c${n} deck="all"}`)}`,
  );
  const games = [
    await boot(build, { on: 'emu', seed: 1 }),
    await boot(build, { on: 'emu', seed: 2 }),
  ] as const;
  for (const game of games) {
    await game.play('a -*3');
    await game.evaluate(TIME_TICKS);
  }
  const { frame } = games[0];
  const pair = link(...games);
  await pair.until(async () => (await games[0].evaluate('link.status')) === 'linked');
  const isSettled = '!link.channel.piece && !Object.keys(link.ledger.asked).length';
  await pair.until(
    async () => (await games[0].evaluate<boolean>(isSettled)) && games[1].evaluate<boolean>(isSettled),
  );
  const spans = [
    ...(await games[0].evaluate<number[]>('spans')),
    ...(await games[1].evaluate<number[]>('spans')),
  ];
  return [
    {
      name: `link: to agree on ${10 * size} cards and variables`,
      value: games[0].frame - frame,
      unit: 'ticks',
    },
    { name: 'link: the longest tick of that', value: Math.max(...spans) / 1000, unit: 'ms' },
  ];
}

/** What `link.tick` takes on two linked boards, and how long a guest waits for a card. */
export async function linkTimes(): Promise<Figure[]> {
  const build = await buildGame('bench/link');
  const games = [await boot(build, { on: 'emu' }), await boot(build, { on: 'emu' })] as const;
  const pair = link(...games);
  await pair.step(10);
  const guest = games[Number(await games[0].evaluate('link.isAuthority'))];
  if ((await guest.evaluate('link.status')) !== 'linked') throw new Error('the boards did not link');
  await guest.evaluate(TIME_TICKS);
  await pair.step(TICKS);
  const spansMs = (await guest.evaluate<number[]>('spans')).map((micros) => micros / 1000);

  guest.press('a');
  await pair.step(10);
  const { frame } = guest;
  await guest.evaluate('story.pick(0)');
  await pair.until(async () => (await guest.evaluate('story.role')) === 'driver');
  return [
    { name: 'link: a tick with nothing to say, on average', value: mean(spansMs), unit: 'ms' },
    { name: 'link: the longest of those', value: Math.max(...spansMs), unit: 'ms' },
    { name: "link: a guest's wait for a card", value: guest.frame - frame, unit: 'ticks' },
    ...(await meeting(1)),
    ...(await meeting(10)),
  ];
}
