// A swinging rope by Verlet integration: fractions, and a vector class that makes a new object for each result.
class Vector {
  constructor(
    readonly x: number,
    readonly y: number,
  ) {}

  get length(): number {
    return Math.sqrt(this.x * this.x + this.y * this.y);
  }

  plus({ x, y }: Vector): Vector {
    return new Vector(this.x + x, this.y + y);
  }

  minus({ x, y }: Vector): Vector {
    return new Vector(this.x - x, this.y - y);
  }

  times(factor: number): Vector {
    return new Vector(this.x * factor, this.y * factor);
  }
}

interface Knot {
  place: Vector;
  before: Vector;
  isPinned: boolean;
}

const GRAVITY = new Vector(0, 0.4);
const LINK_PIXELS = 8;

function fall(knot: Knot): void {
  const velocity = knot.place.minus(knot.before).times(0.98);
  knot.before = knot.place;
  knot.place = knot.place.plus(velocity).plus(GRAVITY);
}

function tighten(a: Knot, b: Knot): void {
  const span = b.place.minus(a.place);
  const pull = span.times((span.length - LINK_PIXELS) / span.length / 2);
  if (!a.isPinned) a.place = a.place.plus(pull);
  if (!b.isPinned) b.place = b.place.minus(pull);
}

export function work(): number {
  const knots = Array.from({ length: 12 }, (_, index): Knot => {
    const place = new Vector(100 + index * LINK_PIXELS, 20);
    return { place, before: place, isPinned: index === 0 };
  });
  for (let tick = 0; tick < 5; tick++) {
    knots.filter((knot) => !knot.isPinned).forEach(fall);
    for (let pass = 0; pass < 2; pass++)
      for (let i = 1; i < knots.length; i++) tighten(knots[i - 1], knots[i]);
  }
  return Math.round(knots.reduce((sum, { place }) => sum + place.length, 0) * 1000);
}
