import { type Coins, PlayFault, type Value } from './api.ts';
import { inBag } from './cards.ts';
import { Ms, now, readContext, readRole } from './context.ts';
import { Bit, Fn, Most, Op, type Pattern } from './format.ts';
import type { DeckRecord } from './records.ts';
import { matches } from './match.ts';
import { eligible } from './pool.ts';
import { cardId, cardNumber, chance, deckRecord, type Run, reportFault, topFrame } from './run.ts';
import { isArray, known, operate, order, same, toNumber, toText, truthy, UNKNOWN } from './values.ts';

export function remaining({ cards }: Run, { first, size }: DeckRecord): number {
  let count = 0;
  for (let card = first; card < first + size; card++) if (!(cards[card] & (Bit.Place | Bit.Used))) count++;
  return count;
}

/** The compiler turns the commands for coins into writes of these variables. */
export function purse({ state: { vars } }: Run): Coins {
  const total = (vars.$total as number) || 0;
  const silver = (vars.$bronze_per_silver as number) || 10;
  const gold = ((vars.$silver_per_gold as number) || 10) * silver;
  return {
    amounts: [Math.floor(total / gold), Math.floor((total % gold) / silver), total % silver],
    names: [toText(vars.$gold ?? 'gold'), toText(vars.$silver ?? 'silver'), toText(vars.$bronze ?? 'bronze')],
    worths: [gold, silver, 1],
    total,
  };
}

function calculate(fn: Fn, values: Value[]): Value {
  const numbers = (values.length === 1 && isArray(values[0]) && fn > Fn.Abs ? values[0] : values).map(
    toNumber,
  ) as number[];
  if (!numbers.length || numbers.some((number) => number === undefined)) return undefined;
  const x = numbers[0];
  if (fn !== Fn.Round) {
    const name = (['trunc', 'abs', 'min', 'max', 'round', 'floor', 'ceil'] as const)[fn - Fn.Integer];
    return name ? numbers.reduce((a, b) => Math[name as 'min'](a, b), x) || 0 : x;
  }
  let scale = 1;
  for (let digits = Math.min(numbers[1] || 0, 15); digits-- > 0;) scale *= 10;
  return operate(Op.Divide, Math.round(x * scale), scale);
}

function workOnValues(run: Run, fn: Fn, [a, b, c]: Value[]): Value {
  const text = toText(a);
  const list = isArray(a) ? a.slice() : [];
  switch (fn) {
    case Fn.Matches:
      return a != null && matches(run, b as Pattern, text);
    case Fn.Upper:
      return text.toUpperCase();
    case Fn.Lower:
      return text.toLowerCase();
    case Fn.Trim:
      return text.trim();
    case Fn.Contains:
      return isArray(a) ? operate(Op.In, b, a) : text.includes(toText(b));
    case Fn.Replace: {
      const pieces = b === '' ? [text] : text.split(toText(b), Most.Items + 1);
      return pieces.length > Most.Items || (pieces.length - 1) * toText(c).length > Most.ValueLength
        ? reportFault(run, PlayFault.ValueTooLarge)
        : pieces.join(toText(c));
    }
    case Fn.Split:
      return text.split(toText(b), Most.Items + 1);
    case Fn.Join:
      return (list.length - 1) * toText(b).length > Most.ValueLength
        ? reportFault(run, PlayFault.ValueTooLarge)
        : list.map(toText).join(toText(b ?? ', '));
    case Fn.Append:
      list.push(b);
      return list;
    case Fn.Remove: {
      const index = list.findIndex((item) => same(item, b));
      return list.filter((_, i) => i !== index);
    }
    case Fn.Shuffle:
    case Fn.Sort: {
      // By insertion: `order` need not be transitive, and a shuffle must be the same on every back end.
      const result: Value[] = [];
      for (const item of list) {
        let i = result.length;
        if (fn === Fn.Shuffle) i = (chance(run) * (i + 1)) | 0;
        else while (i && order(item, result[i - 1]) === Op.Less) i--;
        result.splice(i, 0, item);
      }
      return result;
    }
    case Fn.Slice:
      return (isArray(a) ? a : text).slice(toNumber(b) || 0, toNumber(c) ?? 1e6);
    case Fn.String:
      return text;
    case Fn.Boolean:
      return truthy(a);
    case Fn.Between: {
      const [time, from, to] = [a, b, c].map((value) => {
        const clock = /^(\d+):(\d+)$/.exec(toText(value));
        return clock ? +clock[1] * 60 + +clock[2] : Math.floor((toNumber(value) || 0) / Ms.Minute) % 1440;
      });
      return from <= to ? time >= from && time < to : time >= from || time < to;
    }
  }
  // A distance in metres, on a map that is flat around the two points. The cosine is Bhaskara's.
  const points = list.concat(b);
  if (points.length !== 4 || points.some((value) => typeof value !== 'number')) return undefined;
  const [lat, lng, lat2, lng2] = points as number[];
  const square = ((lat + lat2) * (lat + lat2)) / 4;
  const east = ((((lng - lng2 + 540) % 360) - 180) * (32400 - 4 * square)) / (32400 + square);
  return Math.round(111195 * Math.sqrt(east * east + (lat - lat2) * (lat - lat2)));
}

function askStory(run: Run, fn: Fn, [a]: Value[]): Value {
  const { state, host } = run;
  switch (fn) {
    case Fn.Eligible: {
      const deck = deckRecord(run, toText(a));
      if (!deck) return reportFault(run, PlayFault.UnknownDeck) || [];
      const { seed } = state;
      const ids = eligible(run, deck).map(({ card }) => cardId(run, card));
      state.seed = seed;
      return ids;
    }
    case Fn.Inventory:
      return state.bag.map((entry) => entry.id);
    case Fn.Pocket:
      return inBag(run, a)?.count ?? 0;
    case Fn.Coins: {
      const { amounts, names, total, worths } = purse(run);
      return (amounts as Value[]).concat(total, names, worths)[a as number];
    }
    case Fn.Visits:
      return state.counts[`${state.part}:${a}`] || 0;
    case Fn.Turns:
      return state.turns;
    case Fn.ChoiceCount:
      return (run.offering || state.offers).length;
    case Fn.ReadersInRole:
      return host.group ? host.group.readersInRole(toText(a)) : 1;
    case Fn.Has:
      return (host.features || []).concat(Object.keys(host.extensions || {})).includes(a as string);
    case Fn.Time:
      return state.timeMs;
    case Fn.Now:
      return now(run);
  }
  // A moment from before the host set the clock is in play time.
  const then = toNumber(a);
  return then === undefined ? undefined : (then < 1e11 ? state.timeMs : now(run)) - then;
}

function callHost(run: Run, [space, name, ...values]: Value[]): Value {
  const own = (table: object | undefined, key: Value) =>
    table && Object.keys(table).includes(key as string)
      ? (table as Record<string, never>)[key as string]
      : undefined;
  const functions = own(run.host.extensions, space);
  const extension = own(functions, name) as ((...values: Value[]) => Value) | undefined;
  if (!extension) return reportFault(run, PlayFault.UnknownExtension);
  const result = extension.apply(functions, values);
  // Through JSON, so that a save can hold it and the host keeps no hold on it.
  return result == null ? undefined : (JSON.parse(JSON.stringify([result]))[0] ?? undefined);
}

/** Calls a built-in function. */
export function builtin(run: Run, fn: Fn, values: Value[]): Value {
  const a = values[0];
  if (fn >= Fn.Not && values.includes(UNKNOWN)) return UNKNOWN;
  if (fn >= Fn.Number) return calculate(fn, values);
  if (fn >= Fn.Matches) return workOnValues(run, fn, values);
  if (fn >= Fn.Eligible) return askStory(run, fn, values);
  switch (fn) {
    case Fn.Unknown:
      return UNKNOWN;
    case Fn.Array:
    case Fn.Extension:
      values = values.map(known);
      return fn === Fn.Array ? values : callHost(run, values);
    case Fn.Context:
      return readContext(run, a as string);
    case Fn.Event:
      return (topFrame(run).event || {})[a as string];
    case Fn.Falsy:
    case Fn.Not:
      return !truthy(a);
    case Fn.Drawn:
      return ((run.cards[cardNumber(run, `${a}`)] || 0) & Bit.Drawn) > 0;
    case Fn.Held:
      return !!inBag(run, a);
    case Fn.Remaining:
      return remaining(run, deckRecord(run, a)!);
    case Fn.Random: {
      const low = toNumber(a);
      const high = toNumber(values[1]);
      if (low === undefined || high === undefined) return undefined;
      const least = Math.ceil(Math.min(low, high));
      return least + Math.floor(chance(run) * (Math.floor(Math.max(low, high)) - least + 1));
    }
    case Fn.IsRole:
      return (run.header.allRoles && !run.host.group && a != null) || same(readRole(run), a);
    case Fn.Length:
    case Fn.Items:
      return isArray(a) ? a.length : fn === Fn.Items ? 0 : toText(a).length;
    case Fn.Peek:
      return run.state.vars[a as string];
  }
}
