import { NAME, type Slice } from './source.ts';
import { type Argument, binary, type Expression, literal, not, ternary } from './syntax.ts';

const TOKEN = new RegExp(
  String.raw`\s*("(?:[^"\\\n]|\\.)*"|\d+\.\d+(?![\p{L}_])|!(?:in|matches)\b|[<>!=]=|&&|\|\||${NAME}|\S)`,
  'uy',
);
const SEGMENT = new RegExp(String.raw`\.(${NAME})`, 'uy');
const PATTERN = /\s*\/((?:[^/\\\n[]|\\.|\[(?:[^\]\\\n]|\\.)*\])+)\/([a-z]*)/y;
const STARTS_NAME = /^[\p{L}\p{N}_]/u;
const MOST_DEPTH = 48;

/** The binary operators, loosest first. */
const LEVELS = [
  ['or'],
  ['and'],
  ['=', '!='],
  ['<', '<=', '>', '>='],
  ['in', '!in'],
  ['matches', '!matches'],
  ['+', '-'],
  ['*', '/', '%'],
];
const FROM_OTHER_LANGUAGES = new Map([
  ['==', '='],
  ['&&', 'and'],
  ['||', 'or'],
]);
const CONSTANTS = new Map([
  ['true', true],
  ['false', false],
  ['undefined', undefined],
]);

class Mistake {
  constructor(
    readonly at: number,
    readonly message: string,
  ) {}
}

/** A quoted string's text. Other escapes than `\"` and `\\` stay as they are, for patterns. */
export function unquote(quoted: string): string {
  return quoted.slice(1, -1).replace(/\\(["\\])/g, '$1');
}

class Parser {
  private readonly text: string;
  private at = 0;
  private depth = 0;

  constructor(private readonly slice: Slice) {
    this.text = slice.text;
  }

  whole(): Expression {
    const expression = this.expression();
    if (this.peek()) this.fail('an operator');
    return expression;
  }

  private match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    return pattern.exec(this.text);
  }

  private peek(): string {
    return this.match(TOKEN)?.[1] ?? '';
  }

  private take(pattern = TOKEN): RegExpExecArray | null {
    const found = this.match(pattern);
    this.at += found?.[0].length ?? 0;
    return found;
  }

  private accept(token: string): boolean {
    return this.peek() === token && !!this.take();
  }

  private get spot() {
    return this.slice.cut(this.at).spot;
  }

  private fail(wanted: string): never {
    const found = this.peek();
    const ours = FROM_OTHER_LANGUAGES.get(found);
    throw new Mistake(
      this.at,
      ours
        ? `Rea has no \`${found}\`; write \`${ours}\``
        : `found ${found ? `\`${found}\`` : 'nothing more'}; write ${wanted} here`,
    );
  }

  private expression(): Expression {
    const test = this.level(0);
    if (!this.accept('?')) return test;
    const then = this.deeper(() => this.expression());
    if (!this.accept(':')) this.fail('`:`');
    return ternary(
      test,
      then,
      this.deeper(() => this.expression()),
    );
  }

  private deeper(parse: () => Expression): Expression {
    if (++this.depth > MOST_DEPTH) throw new Mistake(this.at, `it is over ${MOST_DEPTH} deep; split it up`);
    const expression = parse();
    this.depth--;
    return expression;
  }

  private level(level: number): Expression {
    if (level === LEVELS.length) return this.deeper(() => this.unary());
    let left = this.level(level + 1);
    while (LEVELS[level].includes(this.peek())) {
      const operator = this.take()![1];
      const { spot } = this;
      const pattern = operator.endsWith('matches') && this.take(PATTERN);
      const right: Expression = pattern
        ? { type: 'pattern', source: pattern[1], flags: pattern[2], spot }
        : this.level(level + 1);
      left = /^![im]/.test(operator)
        ? not(binary(left, operator.slice(1), right))
        : binary(left, operator, right);
    }
    return left;
  }

  private unary(): Expression {
    const operand = () => this.level(LEVELS.length);
    if (this.accept('!') || this.accept('not')) return not(operand());
    if (this.accept('+')) return operand();
    if (this.accept('-')) {
      const value = operand();
      return value.type === 'literal' && typeof value.value === 'number'
        ? literal(0 - value.value)
        : binary(literal(0), '-', value);
    }
    let value = this.primary();
    for (;;) {
      const index = this.take(/\.(\d+)/y);
      if (index) value = binary(value, '[]', literal(Number(index[1])));
      else if (!this.take(/\[/y)) return value;
      else {
        value = binary(value, '[]', this.expression());
        if (!this.accept(']')) this.fail('`]`');
      }
    }
  }

  private items(close: string): Argument[] {
    const items: Argument[] = [];
    while (!this.accept(close)) {
      const name = this.take(new RegExp(String.raw`\s*(${NAME})=(?!=)`, 'uy'))?.[1];
      items.push({ name, value: this.expression() });
      if (!this.accept(',') && this.peek() !== close) this.fail(`\`,\` or \`${close}\``);
    }
    return items;
  }

  private primary(): Expression {
    const { spot } = this;
    const token = this.peek();
    if (this.accept('(')) {
      const inner = this.expression();
      return this.accept(')') ? inner : this.fail('`)`');
    }
    if (this.accept('[')) return { type: 'array', items: this.items(']'), spot };
    if (this.take(/\s*@\(/y)) return { type: 'array', items: this.items(')'), spot };
    if (token.length > 1 && token[0] === '"') return literal(unquote(this.take()![1]));
    if (/^\d{1,300}(\.\d+)?$/.test(token)) return literal(Number(this.take()![1]));
    if (CONSTANTS.has(token)) return literal(CONSTANTS.get(this.take()![1]));
    if (!STARTS_NAME.test(token) || LEVELS.flat().includes(token)) this.fail('a value');
    const names = [this.take()![1]];
    while (/\D/.test(this.match(SEGMENT)?.[1] ?? '')) names.push(this.take(SEGMENT)![1]);
    if (this.take(/\(/y)) return { type: 'call', name: names.join('.'), items: this.items(')'), spot };
    return { type: 'path', names, spot };
  }
}

function attempt(slice: Slice): Expression | Mistake {
  try {
    return new Parser(slice).whole();
  } catch (error) {
    if (error instanceof Mistake) return error;
    throw error;
  }
}

/** The expression that a slice holds, if it holds one. */
export function tryExpression(slice: Slice): Expression | undefined {
  const result = attempt(slice);
  return result instanceof Mistake ? undefined : result;
}

/** The same, or else a report and `undefined` as a literal. */
export function parseExpression(slice: Slice): Expression {
  const result = attempt(slice);
  if (!(result instanceof Mistake)) return result;
  slice.source.reporter.add('parse/invalid-expression', slice.cut(result.at).spot, result.message);
  return literal(undefined);
}
