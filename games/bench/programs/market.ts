// A market whose traders talk by events: an emitter class, bound methods, private fields, and errors that are caught.
import { Dice } from '../dice.ts';

enum Good {
  Fish,
  Salt,
  Silk,
}
interface Sale {
  good: Good;
  price: number;
}
type Handler = (sale: Sale) => void;

class Emitter {
  private readonly handlers: Record<string, Handler[]> = {};

  on(event: string, handler: Handler): this {
    (this.handlers[event] ??= []).push(handler);
    return this;
  }

  off(event: string, handler: Handler): void {
    this.handlers[event] = this.handlers[event].filter((other) => other !== handler);
  }

  once(event: string, handler: Handler): void {
    const wrapper: Handler = (sale) => {
      this.off(event, wrapper);
      handler.call(this, sale);
    };
    this.on(event, wrapper);
  }

  emit(event: string, sale: Sale): void {
    for (const handler of this.handlers[event]?.slice() ?? []) handler(sale);
  }
}

class TooDear extends Error {
  constructor(readonly shortfall: number) {
    super(`${shortfall} coins short`);
  }
}

class Trader {
  static offersSeen = 0;
  #coins = 40;

  constructor(
    private readonly market: Emitter,
    private readonly wants: Good,
  ) {
    market.on('offer', this.consider.bind(this)).on('sold', this.earn);
  }

  get coins(): number {
    return this.#coins;
  }

  private readonly earn = ({ good }: Sale): void => {
    if (good !== this.wants) this.#coins += 3;
  };

  private pay(price: number): void {
    if (price > this.#coins) throw new TooDear(price - this.#coins);
    this.#coins -= price;
  }

  private consider(sale: Sale): void {
    try {
      if (sale.good !== this.wants) return;
      this.pay(sale.price);
      this.market.emit('sold', sale);
    } catch (error) {
      if (!(error instanceof TooDear)) throw error;
      this.#coins += Math.ceil(error.shortfall / 2);
    } finally {
      Trader.offersSeen++;
    }
  }
}

export function work(): number {
  const dice = new Dice(3);
  const market = new Emitter();
  const traders = [Good.Fish, Good.Salt, Good.Silk, Good.Fish, Good.Silk].map(
    (good) => new Trader(market, good),
  );
  let tax = 0;
  Trader.offersSeen = 0;
  for (let hour = 0; hour < 40; hour++) {
    if (hour % 4 === 0) market.once('sold', ({ price }) => (tax += price));
    market.emit('offer', { good: dice.below(3), price: 5 + dice.below(25) });
  }
  return traders.reduce((sum, { coins }) => sum + coins, tax + Trader.offersSeen);
}
