import type { ButtonName } from '../../runtime/core/board/board.ts';

/** By place on the keyboard. `KeyY` is where a QWERTZ keyboard has its Z. */
const KEYS: Record<string, ButtonName | undefined> = {
  ArrowUp: 'up',
  ArrowDown: 'down',
  ArrowLeft: 'left',
  ArrowRight: 'right',
  KeyW: 'up',
  KeyS: 'down',
  KeyA: 'left',
  KeyD: 'right',
  KeyZ: 'a',
  KeyY: 'a',
  KeyJ: 'a',
  KeyX: 'b',
  KeyK: 'b',
  KeyC: 'x',
  KeyU: 'x',
  KeyV: 'y',
  KeyI: 'y',
};

/** By index in the standard gamepad mapping. */
const GAMEPAD_BUTTONS: Record<number, ButtonName> = {
  0: 'a',
  1: 'b',
  2: 'x',
  3: 'y',
  12: 'up',
  13: 'down',
  14: 'left',
  15: 'right',
};
const STICK_THRESHOLD = 0.5;
/** How far from the middle of the cross a finger counts as a direction, as a share of its half width. */
const CROSS_THRESHOLD = 1 / 3;

/** The keyboard, gamepads, mouse and fingers as one pad: a button is held while any of them holds it. */
export class Input {
  held = new Set<ButtonName>();
  private readonly sources = new Map<string, ButtonName[]>();

  constructor(
    handheld: HTMLElement,
    private readonly onChange: (button: ButtonName, held: boolean) => void,
  ) {
    this.listenToKeys();
    this.listenToPointers(handheld);
    this.listenToRightButton(handheld);
    this.pollGamepads();
    // The page will not hear of a release that happens elsewhere.
    addEventListener('blur', () => [...this.sources.keys()].forEach((source) => this.set(source, [])));
  }

  private set(source: string, buttons: ButtonName[]): void {
    if (buttons.length) this.sources.set(source, buttons);
    else this.sources.delete(source);
    const before = this.held;
    this.held = new Set([...this.sources.values()].flat());
    for (const button of before) if (!this.held.has(button)) this.onChange(button, false);
    for (const button of this.held) if (!before.has(button)) this.onChange(button, true);
  }

  private listenToKeys(): void {
    addEventListener('keydown', (event) => {
      const button = KEYS[event.code];
      if (!button || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      this.set(event.code, [button]);
    });
    addEventListener('keyup', (event) => this.set(event.code, []));
  }

  private listenToPointers(handheld: HTMLElement): void {
    for (const cluster of handheld.querySelectorAll<HTMLElement>('.cross, .face')) {
      const follow = (event: PointerEvent): void =>
        this.set(`pointer ${event.pointerId}`, buttonsAt(cluster, event));
      cluster.addEventListener('pointerdown', (event) => {
        if (event.button !== 0) return;
        cluster.setPointerCapture(event.pointerId);
        follow(event);
      });
      cluster.addEventListener('pointermove', (event) => {
        if (cluster.hasPointerCapture(event.pointerId)) follow(event);
      });
      for (const end of ['pointerup', 'pointercancel'] as const) {
        cluster.addEventListener(end, (event) => this.set(`pointer ${event.pointerId}`, []));
      }
      cluster.addEventListener('contextmenu', (event) => event.preventDefault());
      // A click that no pointer made comes from Enter, Space or a screen reader.
      cluster.addEventListener('click', (event) => {
        if (event.detail !== 0) return;
        this.set('click', buttonsOf(event.target as Element));
        this.set('click', []);
      });
    }
  }

  /** Over the screen, the mouse's right button is B. */
  private listenToRightButton(handheld: HTMLElement): void {
    const canvas = handheld.querySelector('canvas')!;
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    canvas.addEventListener('mousedown', (event) => event.button === 2 && this.set('right button', ['b']));
    addEventListener('mouseup', (event) => event.button === 2 && this.set('right button', []));
  }

  private pollGamepads(): void {
    const held = (navigator.getGamepads?.() ?? []).flatMap((gamepad) => {
      if (!gamepad) return [];
      const pressed = gamepad.buttons.flatMap(
        (button, index) => (button.pressed && GAMEPAD_BUTTONS[index]) || [],
      );
      return [...pressed, ...directions(gamepad.axes[0], gamepad.axes[1], STICK_THRESHOLD)];
    });
    this.set('gamepads', held);
    requestAnimationFrame(() => this.pollGamepads());
  }
}

/** A finger may slide within its cluster, and hold a diagonal on the cross. */
function buttonsAt(cluster: HTMLElement, { clientX, clientY }: PointerEvent): ButtonName[] {
  if (!cluster.matches('.cross')) return buttonsOf(document.elementFromPoint(clientX, clientY));
  const { left, top, width, height } = cluster.getBoundingClientRect();
  return directions((2 * (clientX - left)) / width - 1, (2 * (clientY - top)) / height - 1, CROSS_THRESHOLD);
}

function buttonsOf(element: Element | null): ButtonName[] {
  const button = element?.closest<HTMLElement>('[data-button]')?.dataset.button;
  return button ? [button as ButtonName] : [];
}

function directions(x: number, y: number, threshold: number): ButtonName[] {
  const held: ButtonName[] = [];
  if (Math.abs(x) > threshold) held.push(x < 0 ? 'left' : 'right');
  if (Math.abs(y) > threshold) held.push(y < 0 ? 'up' : 'down');
  return held;
}
