// The built-in functions. Most of the rarer ones are compiled into commoner ones, which keeps the engine small.
import { Fn } from '../../../runtime/rea/engine/format.ts';
import type { Scope } from './program.ts';
import { binary, builtin, type Expression, literal, ternary } from './syntax.ts';

type Call = Extract<Expression, { type: 'call' }>;

/** The least and the most arguments that each takes. */
const DIRECT = new Map<string, [Fn, number, number?]>(
  Object.entries({
    length: [Fn.Length, 1],
    upper: [Fn.Upper, 1],
    lower: [Fn.Lower, 1],
    trim: [Fn.Trim, 1],
    contains: [Fn.Contains, 2],
    replace: [Fn.Replace, 3],
    split: [Fn.Split, 2],
    join: [Fn.Join, 1, 2],
    abs: [Fn.Abs, 1],
    min: [Fn.Min, 1, Infinity],
    max: [Fn.Max, 1, Infinity],
    round: [Fn.Round, 1, 2],
    floor: [Fn.Floor, 1],
    ceil: [Fn.Ceil, 1],
    random: [Fn.Random, 2],
    append: [Fn.Append, 2],
    remove: [Fn.Remove, 2],
    shuffle: [Fn.Shuffle, 1],
    sort: [Fn.Sort, 1],
    slice: [Fn.Slice, 2, 3],
    number: [Fn.Number, 1],
    string: [Fn.String, 1],
    boolean: [Fn.Boolean, 1],
    integer: [Fn.Integer, 1],
    turns: [Fn.Turns, 0],
    choice_count: [Fn.ChoiceCount, 0],
    has: [Fn.Has, 1],
    now: [Fn.Now, 0],
    elapsed: [Fn.Elapsed, 0, 1],
    between: [Fn.Between, 3],
    distance: [Fn.Distance, 2],
    drawn: [Fn.Drawn, 1],
    held: [Fn.Held, 1],
    eligible: [Fn.Eligible, 1],
    readers_in_role: [Fn.ReadersInRole, 1],
    // Their own is `Fn.Nothing`, as they are all compiled into others.
    clamp: [Fn.Nothing, 3],
    visited: [Fn.Nothing, 1],
    visit_count: [Fn.Nothing, 1],
    reader_count: [Fn.Nothing, 0],
    duration: [Fn.Nothing, 1],
    plural: [Fn.Nothing, 1],
    select: [Fn.Nothing, 1],
  }),
);

export const BUILT_IN_NAMES = new Set(DIRECT.keys());

/** Rea has them and this engine does not. A story may define its own of these names. */
export const UNSUPPORTED_FUNCTIONS = new Set(
  'dice ordinal formatNumber formatDate formatTime formatDateTime parseDate dateAdd dateDiff dayOfWeek date time datetime calendar circle area path buffer within'.split(
    ' ',
  ),
);

/** The milliseconds of an ISO 8601 duration, in weeks at most. */
export function durationMs(text: string): number | undefined {
  const found = /^P(?=.)(?:(\d+)W)?(?:(\d+)D)?(?:T(?=.)(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?$/.exec(
    text,
  );
  if (!found || text.length > 30) return undefined;
  return Math.round(
    [604800, 86400, 3600, 60, 1].reduce((sum, seconds, i) => sum + seconds * Number(found[i + 1] ?? 0), 0) *
      1000,
  );
}

function pluralRules(language = 'en'): Intl.PluralRules {
  try {
    return new Intl.PluralRules([language, 'en']);
  } catch {
    return new Intl.PluralRules('en');
  }
}

/** The language's categories become tests of the number here, so the board needs no tables. */
function plural({ program }: Scope, count: Expression, forms: Map<string, Expression>): Expression {
  const rules = pluralRules(program.manifest.language);
  const other = forms.get('other') ?? literal('');
  const body = (number: Expression): Expression => {
    const size = builtin(Fn.Abs, number);
    // From 100 on, a category depends only on the last two digits.
    const reduced = ternary(
      binary(size, '<', literal(100)),
      size,
      binary(binary(size, '%', literal(100)), '+', literal(100)),
    );
    let form = other;
    for (const [category, text] of forms) {
      const members = Array.from({ length: 200 }, (_, n) => n).filter((n) => rules.select(n) === category);
      if (category !== 'other' && members.length)
        form = ternary(binary(members.at(-1)! < 100 ? size : reduced, 'in', literal(members)), text, form);
    }
    const fraction = forms.get(rules.select(2.5)) ?? other;
    if (fraction !== other) form = ternary(binary(number, '%', literal(1)), fraction, form);
    if (forms.has('zero')) form = ternary(binary(number, '=', literal(0)), forms.get('zero')!, form);
    return builtin(Fn.Replace, form, literal('{}'), number);
  };
  return { type: 'let', value: count, body };
}

function visits({ program, unit }: Scope, anchor: Expression, { spot }: Call): Expression {
  const isBare = anchor.type === 'path' && anchor.names.length === 1;
  const name = isBare
    ? anchor.names[0]
    : anchor.type === 'literal'
      ? String(anchor.value).replace(/^#/, '')
      : undefined;
  if (name === undefined) return builtin(Fn.Visits, anchor);
  for (const { anchors, source } of [unit, ...program.parts]) {
    const own = name.startsWith(`${source.file}:`) ? name.slice(source.file.length + 1) : name;
    if (anchors.has(own)) return { type: 'counter', key: `${source.file}:${own}`, counts: false };
  }
  return (
    program.reporter.add(
      'link/undefined-anchor',
      spot,
      `there is no anchor "${name}"; define it with [#${name}]`,
    ) ?? literal(0)
  );
}

/** What a call of a built-in function comes to. */
export function builtInCall(scope: Scope, call: Call): Expression {
  const { program } = scope;
  const { name, items, spot } = call;
  const [fn, least, most = least] = DIRECT.get(name)!;
  const takesForms = name === 'plural' || name === 'select';
  const forms = new Map(
    items.flatMap(({ name, value }) => (name && takesForms ? [[name, value] as const] : [])),
  );
  const values = items.filter((item) => !item.name || !takesForms).map(({ value }) => value);
  const refuse = (message: string) =>
    program.reporter.add('parse/invalid-expression', spot, message) ?? literal(undefined);
  if (values.length < least || values.length > most) {
    return refuse(
      `\`${name}\` is given ${values.length} values; give it ${least}${most > least ? (most > 3 ? ' or more' : ` or ${most}`) : ''}`,
    );
  }
  const [first, second, third] = values;
  const text = first?.type === 'literal' && typeof first.value === 'string' ? first.value : undefined;
  if (text !== undefined && (name === 'drawn' || name === 'held')) program.card(text, spot);
  if (name === 'eligible') {
    if (text === undefined) program.dealsAny = true;
    else if (program.hasDeck(text, spot)) program.dealt.add(text);
  }
  const isParameter = first?.type === 'path' && scope.parameters?.includes(first.names[0]);
  switch (name) {
    case 'clamp':
      return builtin(Fn.Min, builtin(Fn.Max, first, second), third);
    case 'visited':
    case 'visit_count': {
      const count = isParameter ? builtin(Fn.Visits, first) : visits(scope, first, call);
      return name === 'visited' ? binary(count, '>', literal(0)) : count;
    }
    case 'reader_count':
      return builtin(Fn.Context, literal('group.size'));
    case 'elapsed':
      return first ? builtin(fn, first) : builtin(Fn.Floor, binary(builtin(Fn.Time), '/', literal(1000)));
    case 'duration': {
      const ms = durationMs(text ?? '');
      return ms === undefined
        ? refuse('this is no duration; write one out, such as "PT5M" or "P1DT12H"')
        : literal(ms);
    }
    case 'plural':
      if (!forms.has('other')) refuse('`plural` needs a form for every other number; add other="…"');
      return plural(scope, first, forms);
    case 'select': {
      const cases = [...forms].filter(([key]) => key !== 'other');
      const body = (key: Expression) =>
        cases.reduceRight(
          (rest, [each, form]) => ternary(binary(key, '=', literal(each)), form, rest),
          forms.get('other') ?? literal(undefined),
        );
      return { type: 'let', value: builtin(Fn.String, first), body };
    }
  }
  return builtin(fn, ...values);
}
