import type ts from 'typescript';
import { declaredNames, findAll, isVariable } from './script.ts';

/** Short strings that JerryScript and Kaluma have built in, shortest first. None is a global that games can name. */
const BUILT_IN_STRINGS = `
  E PI is id fd ip on tx rx IN fs rm fo ls cs LN2 UTC abs add all cos exp has log map max min now pop pow raw
  sin tan pin uid led pwm adc mac off irq bus sda scl MSB LSB sck cts rts bpp job key end url net jmp out
  mov nop JMP OUT MOV IRQ SET put rtc dir ext sep cwd lfs fat vfs LN10 Null acos asin atan bind call cbrt
  ceil cosh done exec fill find flat from imul join keys log2 name next push race seal sign size sinh some
  sort sqrt tanh test then trim mode duty arch ptcl addr port scan ssid rssi emit once type read stop bits
  send recv miso mosi flow last data http body path href host hash wait pull wrap side WAIT PUSH PULL freq
  root base term mkfs open stat feed LOG2E SQRT2 acosh apply asinh atan2 atanh clear clz32 every expm1
  flags floor hypot index input log1p log10 match parse proxy round shift slice split stack trunc value
  event error stdin errno DGRAM state laddr lport raddr rport write close`
  .trim()
  .split(/\s+/);

/** `E` is built in. Terser takes the commonest letters for inner variables, and gives way where they clash. */
const LETTERS = [...'ABCDFGHIJKLMNOPQRSTUVWXYZjqzkxbv'];

/** The names that a script declares at its top level, the most mentioned first. */
function topLevelNames(file: ts.SourceFile): string[] {
  const mentions = new Map(file.statements.flatMap(declaredNames).map((name) => [name, 0]));
  for (const { text } of findAll(file, isVariable)) {
    if (mentions.has(text)) mentions.set(text, mentions.get(text)! + 1);
  }
  return [...mentions.keys()].sort((a, b) => mentions.get(b)! - mentions.get(a)!);
}

/**
 * New names for a script's top-level variables: strings that the engine has built in. Any other name takes heap, is
 * searched for among all names so far each time that a function uses it, and is slower to compare on every access.
 * The longer names cost 3% in size, and save a tenth of the time to parse. The most mentioned of `lettered` get one
 * letter instead.
 */
export function shortNames(file: ts.SourceFile, lettered: string[] = []): Map<string, string> {
  const names = topLevelNames(file);
  // No inner variable has one of these yet, so any other mention is of a global that the game made.
  const mentioned = new Set(findAll(file, isVariable).map(({ text }) => text));
  const isFree = (name: string): boolean => names.includes(name) || !mentioned.has(name);
  const letters = LETTERS.filter(isFree);
  const builtIn = BUILT_IN_STRINGS.filter(isFree);
  const chosen = new Map<string, string>();
  for (const name of names) {
    const short = (lettered.includes(name) && letters.shift()) || builtIn.shift();
    if (short) chosen.set(name, short);
  }
  return chosen;
}
