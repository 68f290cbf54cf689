import { JsonStatus } from '../../runtime/core/kernel/layout.ts';
import { JsonFault, type JsonSink, type ValueType } from './json-scanner.ts';

/** Keys longer than this match only `*`. */
const MAX_KEY_BYTES = 16;
const MAX_RULES = 16;
const MAX_STEPS = 3;

interface Rule {
  action: string;
  steps: string[];
}

/** Copies a value as plain JSON, as `JsonMode` describes. */
export class JsonText implements JsonSink {
  length = 0;
  values = 0;
  private readonly rules: Rule[];
  /** At each depth, the rules whose paths lead to or through the value that is open there. */
  private readonly alive: Rule[][] = [];
  /** The depth of the value being cut, or 0. */
  private cutDepth = 0;
  private lifting = false;
  private needsComma = false;
  private key: string | undefined;
  private firstRuleMatches = 0;

  constructor(
    rules: string,
    private readonly out: Uint8Array,
  ) {
    this.rules = rules
      .split(' ')
      .filter(Boolean)
      .slice(0, MAX_RULES)
      .map((rule) => ({ action: rule[0], steps: rule.slice(1).split('/') }));
  }

  /** Which match of the first rule, from 1, a fault with `depth` containers open lies in or before; else 0. */
  matchAt(depth: number): number {
    const [rule] = this.rules;
    if (!rule || depth < rule.steps.length || !this.alive[rule.steps.length - 1].includes(rule)) return 0;
    return this.firstRuleMatches + (this.cutDepth ? 0 : 1);
  }

  beginKey(): void {
    this.key = '';
    if (!this.cutDepth) this.separate();
  }

  begin(type: ValueType, depth: number, position: number): void {
    const name = this.key?.slice(1, -1);
    this.key = undefined;
    const matches = (step: string | undefined): boolean =>
      name === undefined
        ? step === '#'
        : step === '*' || (step !== '#' && step === name && name.length <= MAX_KEY_BYTES);
    const alive = !depth
      ? this.rules
      : this.alive[depth - 1].filter((rule) => depth <= MAX_STEPS && matches(rule.steps[depth - 1]));
    this.alive[depth] = alive;

    if (this.cutDepth) {
      this.lifting =
        type === 'string' && alive.some((rule) => rule.action === '^' && rule.steps.length === depth);
      if (this.lifting) {
        this.write(',');
        this.values++;
      }
      return;
    }
    if (name === undefined) this.separate();
    else this.write(':');
    this.values++;
    if (alive[0]?.action === '-' && alive[0].steps.length === depth) {
      if (alive[0] === this.rules[0]) this.firstRuleMatches++;
      this.cutDepth = depth;
      this.write(String(position));
    } else if (type === 'object' || type === 'list') {
      this.write(type === 'object' ? '{' : '[');
      this.values += 2;
      this.needsComma = false;
    }
  }

  byte(byte: number): void {
    const character = String.fromCharCode(byte);
    if (this.key !== undefined) this.key += character;
    if (!this.cutDepth || this.lifting) this.write(character);
  }

  character(): void {}

  end(type: ValueType, depth: number): void {
    if (!this.cutDepth && (type === 'object' || type === 'list')) this.write(type === 'object' ? '}' : ']');
    if (this.cutDepth === depth) this.cutDepth = 0;
    this.lifting = false;
    this.needsComma = true;
  }

  private separate(): void {
    if (this.needsComma) this.write(',');
  }

  private write(text: string): void {
    for (let i = 0; i < text.length; i++) {
      if (this.length === this.out.length) throw new JsonFault(JsonStatus.Full);
      this.out[this.length++] = text.charCodeAt(i);
    }
  }
}
