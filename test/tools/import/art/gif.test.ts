import test from 'ava';
import { GifReader } from 'omggif';
import type { Picture } from '../../../../host-sim/hardware/picture.ts';
import { GifRecorder } from '../../../../tools/import/art/gif.ts';
import { decodeRgba, encodePng } from '../../../../tools/import/art/png.ts';
import { pictureRow } from '../../../support/setup.ts';

const rgbaOf = (picture: Picture) => [...decodeRgba(encodePng(picture)).data];

function played(rate: number, pictures: Picture[]) {
  const gif = new GifRecorder(rate);
  for (const picture of pictures) gif.add(picture);
  const reader = new GifReader(gif.finish());
  const canvas = new Uint8Array(reader.width * reader.height * 4);
  return Array.from({ length: reader.numFrames() }, (_, index) => {
    reader.decodeAndBlitFrameRGBA(index, canvas);
    return { delay: reader.frameInfo(index).delay, rgba: [...canvas] };
  });
}

test("frames have a PNG's exact colours, black included, and a still picture is one long frame", (t) => {
  const [first, second, third] = [
    pictureRow(0, 0xffff, 0x1234),
    pictureRow(0xa5a5, 0xffff, 0),
    pictureRow(0, 0x8410, 0),
  ];
  t.deepEqual(played(30, [first, second, second, second, third]), [
    { delay: 3, rgba: rgbaOf(first) },
    { delay: 10, rgba: rgbaOf(second) },
    { delay: 4, rgba: rgbaOf(third) },
  ]);
});

for (const rate of [1, 30, 60, 200]) {
  test(`two seconds at ${rate} ticks a second last two seconds, with no delay that a browser would lengthen`, (t) => {
    const frames = played(
      rate,
      Array.from({ length: 2 * rate }, (_, tick) => pictureRow(tick)),
    );
    t.true(frames.every(({ delay }) => delay >= 2));
    t.true(Math.abs(frames.reduce((sum, { delay }) => sum + delay, 0) - 200) <= 2);
    t.deepEqual(frames.at(-1)!.rgba, rgbaOf(pictureRow(2 * rate - 1)));
  });
}

test('a picture that stands for longer than a delay can say keeps its length', (t) => {
  const frames = played(1, Array(1000).fill(pictureRow(7)));
  t.is(
    frames.reduce((sum, { delay }) => sum + delay, 0),
    100_000,
  );
});

test('a picture of more than 255 colours gets near ones', (t) => {
  const picture = pictureRow(...Array.from({ length: 2048 }, (_, index) => index));
  const [{ rgba }] = played(30, [picture]);
  t.true(rgbaOf(picture).every((channel, index) => Math.abs(channel - rgba[index]) <= 32));
});
