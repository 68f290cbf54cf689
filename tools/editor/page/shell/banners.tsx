// What stays at the top of the page for as long as it is so.
import type { JSX } from 'preact';
import { leftWork, whyUnkept } from '../state/drafts.ts';
import { linesOf } from '../state/notices.ts';
import { isConnected } from '../state/server.ts';
import { openLeftWork, putLeftWorkAside } from '../state/sync.ts';
import { Button } from '../ui/buttons.tsx';

function Trouble(): JSX.Element | null {
  if (whyUnkept.value) {
    return (
      <p class="banner bad" role="alert">
        <b>Your unsaved work is only in this tab, so keep it open.</b> The browser has no room for a copy.{' '}
        {linesOf(whyUnkept.value).join(' ')}.
      </p>
    );
  }
  return isConnected.value ? null : (
    <p class="banner" role="alert">
      <b>picogame edit has stopped.</b> You can go on editing, and this browser keeps your work. Start it
      again to save or play.
    </p>
  );
}

/** Says when work is at risk, and offers what a closed tab left. */
export function Banners(): JSX.Element {
  const [left] = isConnected.value ? leftWork.value : [];
  return (
    <>
      <Trouble />
      {left && (
        <div class="banner offer" role="alert">
          <p>
            <b>A tab was closed with unsaved work,</b> from {new Date(left.draft.writtenMs).toLocaleString()}.
          </p>
          <Button label="Open that work" onClick={() => openLeftWork(left)} />
          <Button
            label="Put it aside"
            hint="as files in the .picogame folder"
            onClick={() => putLeftWorkAside(left)}
          />
        </div>
      )}
    </>
  );
}
