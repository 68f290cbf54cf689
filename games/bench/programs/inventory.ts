// A bag whose state is never changed in place: spread, rest, ?. and ??, and array methods with callbacks.
interface Stack {
  name: string;
  count: number;
  charm?: { power: number; curse?: { weight: number } };
}
interface Bag {
  gold: number;
  stacks: Stack[];
}
type Action =
  | ({ type: 'loot' } & Stack)
  | { type: 'sell'; name: string }
  | { type: 'craft'; name: string; needs: Record<string, number> };

const PRICES: Record<string, number | undefined> = { ore: 3, herb: 2, sword: 40, potion: 12, ring: 90 };
const DAY: Action[] = [
  { type: 'loot', name: 'ore', count: 4 },
  { type: 'loot', name: 'herb', count: 5 },
  { type: 'loot', name: 'wood', count: 2 },
  { type: 'craft', name: 'sword', needs: { ore: 5, wood: 1 } },
  { type: 'loot', name: 'ring', count: 1, charm: { power: 3, curse: { weight: 9 } } },
  { type: 'craft', name: 'potion', needs: { herb: 3 } },
  { type: 'loot', name: 'amulet', count: 1, charm: { power: 5 } },
  { type: 'sell', name: 'sword' },
  { type: 'sell', name: 'ring' },
];

const countOf = ({ stacks }: Bag, name: string): number =>
  stacks.find((stack) => stack.name === name)?.count ?? 0;

function add(bag: Bag, added: Stack): Bag {
  const stacks = bag.stacks.some(({ name }) => name === added.name)
    ? bag.stacks.map((stack) =>
        stack.name === added.name ? { ...stack, count: stack.count + added.count } : stack,
      )
    : [...bag.stacks, added];
  return { ...bag, stacks: stacks.filter(({ count }) => count > 0) };
}

function perform(bag: Bag, action: Action): Bag {
  switch (action.type) {
    case 'loot': {
      const { type, ...stack } = action;
      return add(bag, stack);
    }
    case 'sell': {
      const count = countOf(bag, action.name);
      return {
        ...add(bag, { name: action.name, count: -count }),
        gold: bag.gold + count * (PRICES[action.name] ?? 1),
      };
    }
    case 'craft': {
      const needs = Object.entries(action.needs);
      if (!needs.every(([name, count]) => countOf(bag, name) >= count)) return bag;
      const spent = needs.reduce((rest, [name, count]) => add(rest, { name, count: -count }), bag);
      return add(spent, { name: action.name, count: 1 });
    }
  }
}

function burden({ stacks }: Bag): number {
  return stacks.reduce(
    (sum, { count, charm }) => sum + count + (charm?.curse?.weight ?? 0) - (charm?.power ?? 0),
    0,
  );
}

export function work(): number {
  let bag: Bag = { gold: 0, stacks: [] };
  let carried = 0;
  for (let day = 0; day < 5; day++) {
    for (const action of DAY) {
      bag = perform(bag, action);
      carried += burden(bag);
    }
  }
  return bag.gold * 1000 + carried;
}
