// Reads a project that is only a Rea story, and whose manifest asks for the link.
import { notify } from '../rea/cards/frame.ts';
import { Reader } from '../rea/cards/reader.ts';
import { clock } from '../core/clock.ts';
import { run } from '../loop/loop.ts';
import { report } from '../core/report.ts';
import type { Link } from '../rea/link/pair.ts';
import { linkStory } from '../rea/link/uart-link.ts';

const NOTICES = {
  linked: 'Linked to another reader.',
  lost: 'The link is lost.',
  alone: 'You are reading alone.',
  refused: 'The other story differs.',
};

const reader = new Reader();
let link: Link | undefined;

run(() => {
  link ??= linkStory(reader.story, {
    onStatus: (status) => notify(NOTICES[status]),
    onVacated: (role) => report(`env/role-vacated: ${role}`),
  });
  link.tick(clock.dt * 1000);
  reader.tick();
});
