// Animates a menu with tweens and events: closures, options with defaults, computed keys and fractions.
type Easing = (progress: number) => number;
type Listener = (...values: number[]) => void;
type Look = Record<'x' | 'y' | 'alpha', number>;

interface TweenOptions {
  ticks?: number;
  ease?: Easing;
  onDone?: () => void;
}

const linear: Easing = (progress) => progress;
const easeIn: Easing = (progress) => progress * progress * progress;
const mirrored =
  (ease: Easing): Easing =>
  (progress) =>
    1 - ease(1 - progress);
const inOut =
  (ease: Easing): Easing =>
  (progress) =>
    progress < 0.5 ? ease(progress * 2) / 2 : 1 - ease(2 - progress * 2) / 2;

function makeEvents() {
  const listeners = new Map<string, Listener[]>();
  return {
    on(name: string, listener: Listener): void {
      listeners.set(name, [...(listeners.get(name) ?? []), listener]);
    },
    emit(name: string, ...values: number[]): void {
      listeners.get(name)?.forEach((listener) => listener(...values));
    },
  };
}

/** Gives a function that advances the tween by a tick, and says whether it has ended. */
function tween(
  look: Look,
  key: keyof Look,
  to: number,
  { ticks = 10, ease = linear, onDone }: TweenOptions = {},
): () => boolean {
  const from = look[key];
  let elapsed = 0;
  return () => {
    look[key] = from + (to - from) * ease(Math.min(1, ++elapsed / ticks));
    if (elapsed < ticks) return false;
    onDone?.();
    return true;
  };
}

export function work(): number {
  const events = makeEvents();
  const running: (() => boolean)[] = [];
  const looks: Look[] = [];
  let total = 0;
  events.on('arrived', (row) => running.push(tween(looks[row], 'y', row * 20, { ease: inOut(easeIn) })));
  events.on('arrived', (row, x) => (total += row * x));
  for (let row = 0; row < 12; row++) {
    const look = { x: -80, y: 120, alpha: 0 };
    const onDone = (): void => events.emit('arrived', row, look.x);
    looks.push(look);
    running.push(
      tween(look, 'x', 40, { ticks: 8 + row, ease: mirrored(easeIn), onDone }),
      tween(look, 'alpha', 1),
    );
  }
  while (running.length > 0) {
    for (let i = running.length - 1; i >= 0; i--) if (running[i]()) running.splice(i, 1);
    for (const { x, y, alpha } of looks) total += Math.round((x + y) * alpha);
  }
  return total;
}
