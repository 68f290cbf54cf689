// A control can move or go between the two halves of a click, or the two clicks of a double click. These keep each on its mark.

/** What waits for the mouse's button to come up, while it is down on something that acts on a click. */
let waiting: (() => void)[] | undefined;

/** Does `work` now, unless a click has begun: then just before it lands, so that its target is not moved from under it. */
export function afterPress(work: () => void): void {
  if (waiting) waiting.push(work);
  else work();
}

function endPress(): void {
  const works = waiting ?? [];
  waiting = undefined;
  for (const work of works) work();
}

const controlOf = (target: EventTarget | null) =>
  (target as Element | null)?.closest<HTMLElement>('button, label, summary, input');

const nameOf = (control?: HTMLElement | null) => control?.ariaLabel ?? control?.textContent;

/** A rename can draw a whole form afresh. The click then goes to the control that has taken the pressed one's place. */
function release({ target, clientX, clientY }: MouseEvent): void {
  const pressed = waiting?.length ? controlOf(target) : undefined;
  endPress();
  // The views are drawn in a microtask that is already queued.
  queueMicrotask(() => {
    if (!pressed || pressed.isConnected) return;
    const successor = controlOf(document.elementFromPoint(clientX, clientY));
    if (nameOf(successor) !== nameOf(pressed)) return;
    successor?.focus();
    successor?.click();
  });
}

/** Starts to follow the mouse's presses. */
export function listenForPresses(): void {
  addEventListener(
    'mousedown',
    ({ button, target }) => {
      endPress();
      if (button === 0 && controlOf(target)) waiting = [];
    },
    true,
  );
  addEventListener('mouseup', release, true);
  for (const type of ['dragstart', 'keydown']) addEventListener(type, endPress, true);

  // The second click of a double click was not aimed at a button that the first one brought there.
  let first: unknown[] = [];
  addEventListener(
    'click',
    (event) => {
      const button = (event.target as Element).closest('button');
      if (event.detail < 2) first = [button, nameOf(button)];
      else if (button && !first.includes(button) && !first.includes(nameOf(button))) event.stopPropagation();
    },
    true,
  );
}
