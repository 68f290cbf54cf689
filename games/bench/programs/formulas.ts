// Parses damage formulas and evaluates them: strings, a union of object literals, switch and recursion.
type Formula =
  | { kind: 'number'; value: number }
  | { kind: 'stat'; name: string }
  | { kind: 'negate'; operand: Formula }
  | { kind: 'binary'; operator: string; left: Formula; right: Formula };

const SOURCES = [
  '(attack * 4 - defence * 2) * (100 + level) / 100',
  'magic * 3 + level * level / 8 - -luck',
  '((attack + magic) / 2 - defence % 7) * 15 + bonus',
];
const PRECEDENCE: Record<string, number | undefined> = { '+': 1, '-': 1, '*': 2, '/': 2, '%': 2 };

const isDigit = (char: string): boolean => char >= '0' && char <= '9';
const isLetter = (char: string): boolean => char >= 'a' && char <= 'z';

function tokenize(source: string): string[] {
  const tokens: string[] = [];
  let at = 0;
  while (at < source.length) {
    let token = source[at++];
    if (token === ' ') continue;
    const continues = isDigit(token) ? isDigit : isLetter(token) ? isLetter : undefined;
    while (at < source.length && continues?.(source[at])) token += source[at++];
    tokens.push(token);
  }
  return tokens;
}

function parseOperand(tokens: string[]): Formula {
  const token = tokens.shift()!;
  if (token === '-') return { kind: 'negate', operand: parseOperand(tokens) };
  if (token !== '(')
    return isDigit(token[0]) ? { kind: 'number', value: Number(token) } : { kind: 'stat', name: token };
  const inner = parse(tokens);
  tokens.shift();
  return inner;
}

function parse(tokens: string[], above = 0): Formula {
  let left = parseOperand(tokens);
  while ((PRECEDENCE[tokens[0]] ?? 0) > above) {
    const operator = tokens.shift()!;
    left = { kind: 'binary', operator, left, right: parse(tokens, PRECEDENCE[operator]) };
  }
  return left;
}

function apply(operator: string, left: number, right: number): number {
  switch (operator) {
    case '+':
      return left + right;
    case '-':
      return left - right;
    case '*':
      return left * right;
    case '/':
      return Math.trunc(left / right);
    default:
      return left % right;
  }
}

function evaluate(formula: Formula, stats: Record<string, number | undefined>): number {
  switch (formula.kind) {
    case 'number':
      return formula.value;
    case 'stat':
      return stats[formula.name] ?? 0;
    case 'negate':
      return -evaluate(formula.operand, stats);
    case 'binary':
      return apply(formula.operator, evaluate(formula.left, stats), evaluate(formula.right, stats));
  }
}

export function work(): number {
  const formulas = SOURCES.map((source) => parse(tokenize(source)));
  let total = 0;
  for (let level = 1; level <= 16; level++) {
    const stats = { level, attack: 10 + level * 3, defence: 8 + level, magic: level * 2, luck: level % 5 };
    for (const formula of formulas) total += evaluate(formula, stats);
  }
  return total;
}
