import { serialLines } from '../../host-sim/console/serial-lines.ts';
import { asciiJson } from '../../host-sim/console/ascii-json.ts';
import { asGarbled, type BoardPort, CTRL_C, EvaluationError, Garbled, MachineError } from './port.ts';

/**
 * Marks the value of one of our lines; the REPL prints a string between single quotes. It is short because a board
 * that spins takes in only 192 bytes, and Ctrl+C must still get in behind an unanswered line.
 */
const REPLY = /'pg~(\d+)([=!])(.*)'$/s;
const PROBE_INTERVAL_MS = 250;
/** Leaves room in a REPL line for the code around a piece of source. */
const MAX_QUOTED_LENGTH = 600;
const SOURCE_GLOBAL = 'global.picogameSource';
const ID_RANGE = 1_000_000;

/**
 * Questions and answers over Kaluma's REPL. JerryScript never frees a string literal, so the lines
 * typed here differ only in their numbers wherever they can.
 */
export class Repl {
  /** With no game running, nothing but our answers should come; any other line then means a garbled one. */
  expectsQuiet = false;
  private lastId: number;
  private lowestAwaitedId = Infinity;
  private reply: { threw: boolean; text: string } | undefined;
  /** Where other lines go instead of to `onLine`, while that is set. */
  private captured: string[] | undefined;
  private strayLine: string | undefined;

  /**
   * @param limitMs How long any one wait may take, on the port's clock.
   * @param onLine Called with each line that is not an answer.
   */
  constructor(
    readonly port: BoardPort,
    readonly limitMs: number,
    private readonly onLine: (line: string) => void = () => {},
  ) {
    // An answer to an earlier command may still be on its way.
    this.lastId = Math.floor(port.nowMs) % ID_RANGE;
  }

  /** Turns echo off, and waits for the REPL. Returns what was printed meanwhile. */
  async connect(): Promise<string[]> {
    const early: string[] = (this.captured = []);
    this.port.onText = serialLines((line) => this.takeLine(line));
    const endMs = this.port.nowMs + this.limitMs;
    const firstId = this.lastId + 1;
    this.expectsQuiet = false;
    // What is typed before USB is up may be lost.
    do {
      if (this.port.nowMs >= endMs) throw this.silence('after a reset');
      this.port.write('\r.echo off\r');
      this.send('0');
      this.lowestAwaitedId = firstId;
    } while (!(await this.waitUntil(() => this.reply !== undefined, PROBE_INTERVAL_MS)));
    this.captured = undefined;
    return early;
  }

  /** Runs REPL commands such as `.gc`, and returns what they print. */
  async command(...lines: string[]): Promise<string[]> {
    const printed: string[] = (this.captured = []);
    this.port.write(`${lines.join('\r')}\r`);
    await this.ask('0', `after ${lines.at(-1)}`)
      .catch(asGarbled)
      .finally(() => (this.captured = undefined));
    return printed;
  }

  /** Starts a fresh engine, and makes sure of it, since the old one may still use the program in flash. */
  async softReset(): Promise<void> {
    const printed = await this.command('.reset');
    if (!printed.includes('soft reset')) throw new Garbled('the command to reset the board was garbled');
  }

  /** The value of a short ASCII expression, by way of JSON. `when` ends the message if nothing comes. */
  async ask<Value>(expression: string, when: string): Promise<Value> {
    this.send(expression);
    const settled = (): boolean => this.reply !== undefined || this.strayLine !== undefined;
    if (!(await this.waitUntil(settled))) {
      // Now, before more lines block its way.
      this.port.write(CTRL_C);
      throw this.silence(when);
    }
    let value;
    try {
      value = this.reply!.text === 'undefined' ? undefined : JSON.parse(this.reply!.text);
    } catch {
      throw new Garbled(`the board's answer was garbled ${when}`);
    }
    if (this.reply!.threw) throw new EvaluationError(value);
    return value;
  }

  /** The value of a script of any length and in any characters. */
  async evaluate<Value>(source: string): Promise<Value> {
    const pieces = [''];
    for (const letter of source) {
      if (pieces[pieces.length - 1].length > MAX_QUOTED_LENGTH) pieces.push('');
      pieces[pieces.length - 1] += asciiJson(letter).slice(1, -1);
    }
    const when = 'while it evaluated code';
    for (const [index, piece] of pieces.entries()) {
      await this.ask(`void(${SOURCE_GLOBAL}${index ? '+' : ''}="${piece}")`, when);
    }
    // JerryScript prints characters beyond U+FFFF as CESU-8, which is not UTF-8; their codes are safe.
    const json = await this.ask<string>(
      `(JSON.stringify((0,eval)(${SOURCE_GLOBAL}))||'').replace(/[\\ud800-\\udfff]/g,c=>'\\\\u'+c.charCodeAt(0).toString(16))`,
      when,
    );
    return json ? JSON.parse(json) : (undefined as Value);
  }

  /** Waits until `done()` holds or the time is up, and says whether it held. */
  waitUntil(done: () => boolean, limitMs = this.limitMs): Promise<boolean> {
    return this.port.waitUntil(done, limitMs);
  }

  private takeLine(line: string): void {
    const [, id, kind, text] = REPLY.exec(line) ?? [];
    if (Number(id) >= this.lowestAwaitedId && Number(id) <= this.lastId) {
      this.reply = { threw: kind === '!', text };
    } else if (this.captured) {
      if (!id) this.captured.push(line);
    } else if (this.expectsQuiet) this.strayLine = line;
    else if (!id) this.onLine(line);
  }

  private send(expression: string): void {
    const tag = `'pg~'+${(this.lowestAwaitedId = ++this.lastId)}`;
    this.reply = this.strayLine = undefined;
    this.port.write(
      `try{${tag}+'='+JSON.stringify(${expression})}catch(e){${tag}+'!'+JSON.stringify(''+e)}\r`,
    );
  }

  private silence(when: string): MachineError {
    const remedy = this.expectsQuiet ? 'check the cable' : 'look for an endless loop';
    return new MachineError(`the board did not answer for ${this.limitMs / 1000} s ${when}; ${remedy}`);
  }
}
