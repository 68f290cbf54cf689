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

/** Starts to follow the mouse's presses. */
export function listenForPresses(): void {
  const controlOf = ({ target }: Event) => (target as Element).closest('button, label, summary, input');
  addEventListener(
    'mousedown',
    (event) => {
      endPress();
      if (event.button === 0 && controlOf(event)) waiting = [];
    },
    true,
  );
  for (const type of ['mouseup', 'dragstart', 'keydown']) addEventListener(type, endPress, true);

  // The second click of a double click was not aimed at a button that the first one brought there.
  let clicked: string | null | undefined;
  addEventListener(
    'click',
    (event) => {
      const button = (event.target as Element).closest('button');
      const name = button?.ariaLabel ?? button?.textContent;
      if (event.detail < 2) clicked = name;
      else if (button && name !== clicked) event.stopPropagation();
    },
    true,
  );
}
