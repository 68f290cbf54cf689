// Simulates a tavern's evening, event by event: a generic binary heap with a comparator, a queue, and a union of events.
import { Dice } from '../dice.ts';

class Heap<Item> {
  private readonly items: Item[] = [];

  constructor(private readonly compare: (a: Item, b: Item) => number) {}

  get size(): number {
    return this.items.length;
  }

  push(item: Item): void {
    const { items } = this;
    let at = items.length;
    while (at > 0) {
      const parent = (at - 1) >> 1;
      if (this.compare(items[parent], item) <= 0) break;
      items[at] = items[parent];
      at = parent;
    }
    items[at] = item;
  }

  pop(): Item {
    const { items } = this;
    const first = items[0];
    const last = items.pop()!;
    if (items.length === 0) return first;
    let at = 0;
    for (let child = 1; child < items.length; child = at * 2 + 1) {
      if (child + 1 < items.length && this.compare(items[child + 1], items[child]) < 0) child++;
      if (this.compare(last, items[child]) <= 0) break;
      items[at] = items[child];
      at = child;
    }
    items[at] = last;
    return first;
  }
}

interface Guest {
  purse: number;
  patience: number;
}
type Happening = { minute: number } & (
  { kind: 'arrives' | 'gives up'; guest: Guest } | { kind: 'served'; bill: number }
);

export function work(): number {
  const dice = new Dice(99);
  const agenda = new Heap<Happening>((a, b) => a.minute - b.minute);
  for (let n = 0; n < 40; n++)
    agenda.push({
      kind: 'arrives',
      minute: dice.below(120),
      guest: { purse: 5 + dice.below(20), patience: 3 + (n % 9) },
    });

  const waiting: Guest[] = [];
  let idleStaff = 2;
  let takings = 0;
  let lost = 0;
  while (agenda.size > 0) {
    const event = agenda.pop();
    switch (event.kind) {
      case 'arrives':
        waiting.push(event.guest);
        agenda.push({ kind: 'gives up', minute: event.minute + event.guest.patience, guest: event.guest });
        break;
      case 'gives up':
        if (waiting.includes(event.guest)) lost += waiting.splice(waiting.indexOf(event.guest), 1).length;
        break;
      case 'served':
        takings += event.bill;
        idleStaff++;
    }
    for (; idleStaff > 0 && waiting.length > 0; idleStaff--)
      agenda.push({ kind: 'served', minute: event.minute + 4 + dice.below(6), bill: waiting.shift()!.purse });
  }
  return takings * 100 + lost;
}
