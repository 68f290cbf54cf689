import { boot, pictureDifference } from '../../../../tools/testing/index.ts';
import { textOf } from './screen-text.ts';
import { browserTest, canvasPicture, open } from '../../../support/browser.ts';
import { ticks } from '../../../support/page-ticks.ts';
import { tempFolder } from '../../../support/setup.ts';

const STORY =
  '{define card tag trigger=scan begin}It says {event.value}{end card}\nA bench.\n* [Sit] You sit.';
/** Its letters are the pad's A, B and directions too, and its quote would end a string. */
const CODE = 'zx wasd ");é';

browserTest("the page's form sends a trigger, and typing in it presses no button", async (t) => {
  const folder = tempFolder(t, { 'tale.rea': STORY });
  const game = await boot(folder);
  await game.play('a -');
  await game.trigger('scan', CODE);
  await game.step(2);
  t.true(textOf(game).includes(`It says ${CODE}`));

  const page = await open(t, folder);
  await page.keyboard.press('z');
  await ticks(page, 3);
  // The form is hidden until the worker has told of the story, and keys typed before then would go to the pad.
  await page.getByLabel('Value').click();
  await page.getByLabel('Value').pressSequentially(CODE);
  await page.keyboard.press('Enter');
  await ticks(page, 6);
  t.is(pictureDifference(await canvasPicture(page), await game.screen()), undefined);
  t.is(await page.textContent('#console'), '');
});
