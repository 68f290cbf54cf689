import { boot, link } from '../../tools/testing/index.ts';
import { buildGame, type Figure, mean } from './measure.ts';

const TICKS = 60;
const TIME_TICKS =
  'var spans=[],tick=link.tick;link.tick=ms=>{var start=micros();tick.call(link,ms);spans.push(micros()-start)};0';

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
  ];
}
