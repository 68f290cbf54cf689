// The encoder and the assembler against GNU `as`.
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test, { type ExecutionContext } from 'ava';
import { createNoise } from '../../host-sim/emulator/noise.ts';
import { Assembler, Label } from '../../tools/compiler/thumb/assembler.ts';
import {
  type Condition,
  CONDITIONS,
  encode,
  encodeBranch,
  encodeCall,
  encodePop,
  encodePush,
  type Form,
  FORMS,
  opposite,
} from '../../tools/compiler/thumb/encode.ts';
import { tempFolder } from '../support/setup.ts';

function testWithToolchain(title: string, body: (t: ExecutionContext) => void): void {
  if (spawnSync('arm-none-eabi-as', ['--version']).error)
    test.skip(`${title} (install gcc-arm-none-eabi)`, body);
  else test(title, body);
}

/** The bytes that GNU `as` makes of these lines, for the RP2040's core. */
function assemble(t: ExecutionContext, lines: string[]): Buffer {
  const cwd = tempFolder(t, { 'code.s': ['.syntax unified', '.thumb', ...lines, ''].join('\n') });
  execFileSync('arm-none-eabi-as', ['-mcpu=cortex-m0plus', '-o', 'code.o', 'code.s'], { cwd, stdio: 'pipe' });
  execFileSync('arm-none-eabi-objcopy', ['-O', 'binary', 'code.o', 'code.bin'], { cwd });
  return readFileSync(join(cwd, 'code.bin'));
}

type Instruction = [text: string, ...halfwords: number[]];

/** The first few of these instructions that `as` encodes in another way. */
function disagreements(t: ExecutionContext, instructions: Instruction[]): string[] {
  const bytes = assemble(
    t,
    instructions.map(([text]) => text),
  );
  const hex = (halfwords: number[]) => halfwords.map((one) => one.toString(16)).join(' ');
  let offset = -2;
  return instructions
    .flatMap(([text, ...ours]) => {
      const theirs = ours.map(() => bytes.readUInt16LE((offset += 2)));
      return hex(ours) === hex(theirs) ? [] : `${text}: ours is ${hex(ours)}, and theirs ${hex(theirs)}`;
    })
    .slice(0, 10);
}

const range = (count: number): number[] => Array.from({ length: count }, (_, index) => index);
const forms = Object.entries(FORMS) as [Form, readonly [string, number, ...(readonly number[])[]]][];

/** A shift to the right has no count of 0: those bits mean 32, and `as` makes a move of that text. */
const spelled = (text: string): string => text.replace(/^([la]srs .*)#0$/, '$1#32');

/** `as` refuses a comparison with pc, and adds a constant to a register in place with the form that takes a byte. */
const BEYOND_AS = /^cmp .*r15|^(adds|subs) (r\d), \2, #/;

testWithToolchain(
  'every form has the bits that GNU as gives it, with all the operands that it takes',
  (t) => {
    const instructions = forms.flatMap(([form, [text, , ...fields]]) => {
      const operandLists = fields.reduce<number[][]>(
        (lists, [, bits, unit = 1]) =>
          lists.flatMap((list) => range(2 ** bits).map((n) => [...list, n * unit])),
        [[]],
      );
      return operandLists
        .map((operands): Instruction => {
          const left = [...operands];
          return [spelled(text.replace(/%/g, () => String(left.shift()))), encode(form, operands)];
        })
        .filter(([line]) => !BEYOND_AS.test(line));
    });
    t.true(instructions.length > forms.length);
    t.deepEqual(disagreements(t, instructions), []);
  },
);

test('an operand that is too large, negative, unaligned or missing is refused', (t) => {
  for (const [form, [, , ...fields]] of forms) {
    fields.forEach(([, bits, unit = 1], index) => {
      for (const operand of [unit << bits, -unit, unit / 2, NaN]) {
        const operands = fields.map((_, at) => (at === index ? operand : 0));
        t.throws(() => encode(form, operands), { message: /do not fit/ }, `${form} ${operands}`);
      }
    });
  }
});

testWithToolchain('a push and a pop of any low registers have the bits that GNU as gives them', (t) => {
  const instructions = range(256).flatMap((mask): Instruction[] => {
    const registers = range(8).filter((one) => mask & (1 << one));
    const names = registers.map((one) => `r${one}, `).join('');
    return [
      [`push {${names}lr}`, encodePush(registers)],
      [`pop {${names}pc}`, encodePop(registers)],
    ];
  });
  t.deepEqual(disagreements(t, instructions), []);
});

testWithToolchain('a branch and a call by any distance have the bits that GNU as gives them', (t) => {
  const within = (reach: number): number[] => range(reach).map((index) => 4 - reach + 2 * index);
  const far = range(22).flatMap((bit) => [4 + (2 << bit) - 2, 4 - (2 << bit)]);
  const instructions = [
    ...CONDITIONS.flatMap((condition) =>
      within(256).map((by): Instruction => [`b${condition} . + ${by}`, encodeBranch(by, condition)]),
    ),
    ...within(2048).map((by): Instruction => [`b . + ${by}`, encodeBranch(by)]),
    ...[...within(4096), ...far].map((by): Instruction => [`bl . + ${by}`, ...encodeCall(by)]),
  ];
  t.deepEqual(disagreements(t, instructions), []);
});

test('each condition has the opposite that the architecture gives it', (t) => {
  for (const pair of 'eq/ne cs/cc mi/pl vs/vc hi/ls ge/lt gt/le'.split(' ')) {
    const [one, other] = pair.split('/') as Condition[];
    t.deepEqual([opposite(one), opposite(other)], [other, one]);
  }
});

const FILLER = 'movs r1, #1';
const fillers = (count: number): string[] => range(count).map(() => FILLER);

/** A branch over so many instructions, or back over them. */
function branchOver(count: number, isForward: boolean, condition?: Condition): Buffer {
  const [assembler, label] = [new Assembler(), new Label()];
  if (isForward) assembler.branch(label, condition);
  else assembler.bind(label);
  for (let index = 0; index < count; index++) assembler.emit('moveByte', 1, 1);
  if (isForward) assembler.bind(label);
  else assembler.branch(label, condition);
  return assembler.finish().bytes;
}

testWithToolchain('a branch takes the shortest form that reaches, on both sides of each limit', (t) => {
  const [near, middle, far] = [['blt 1f'], ['bge 2f', 'b 1f', '2:'], ['bge 2f', 'bl 1f', '2:']];
  const cases: [count: number, isForward: boolean, condition: Condition | undefined, lines: string[]][] = [
    [128, true, 'lt', near],
    [129, true, 'lt', middle],
    [1024, true, 'lt', middle],
    [1025, true, 'lt', far],
    [126, false, 'lt', near],
    [127, false, 'lt', middle],
    [1021, false, 'lt', middle],
    [1022, false, 'lt', far],
    [1024, true, undefined, ['b 1f']],
    [1025, true, undefined, ['bl 1f']],
    [1022, false, undefined, ['b 1f']],
    [1023, false, undefined, ['bl 1f']],
  ];
  for (const [count, isForward, condition, lines] of cases) {
    const source = isForward
      ? [...lines, ...fillers(count), '1:']
      : ['1:', ...fillers(count), ...lines.map((line) => line.replace('1f', '1b'))];
    t.deepEqual(branchOver(count, isForward, condition), assemble(t, source), `${lines} over ${count}`);
  }
});

/** What a function's author asks the assembler for. A step's label is bound just before it. */
type Step =
  { kind: 'code' } | { kind: 'load'; word: number } | { kind: 'branch'; to: number; condition?: Condition };

/** Steps with these shares of loads and of branches. */
function randomSteps(seed: number, loadShare: number, branchShare: number): Step[] {
  const noise = createNoise(seed);
  const below = (limit: number): number => Math.floor(((noise() >>> 0) / 2 ** 32) * limit);
  const count = 2500;
  return range(count).map((index): Step => {
    const choice = below(1000) / 1000;
    if (choice < loadShare) return { kind: 'load', word: Math.imul(1 + below(400), 0x9e3779b1) };
    if (choice >= loadShare + branchShare) return { kind: 'code' };
    const reach = [100, 1000, count][below(3)];
    const to = Math.min(Math.max(index - reach + below(2 * reach), 0), count - 1);
    return { kind: 'branch', to, condition: below(20) ? CONDITIONS[below(CONDITIONS.length)] : undefined };
  });
}

/**
 * Lays out steps, and writes the same for `as`. The assembler's bytes show which forms it chose and where it
 * put its pools; `as` works out every distance itself, and refuses one that is out of reach.
 */
function layOutTwice(steps: Step[]): { bytes: Buffer; source: string[] } {
  const [assembler, labels] = [new Assembler(), steps.map(() => new Label())];
  steps.forEach((step, index) => {
    assembler.bind(labels[index]);
    if (step.kind === 'code') assembler.emit('moveByte', 1, 1);
    else if (step.kind === 'load') assembler.load(2, step.word);
    else assembler.branch(labels[step.to], step.condition);
  });
  const { bytes } = assembler.finish();
  const source: string[] = [];
  const waiting = new Set<number>();
  let [offset, pool] = [0, 0];
  const add = (text: string, sizeBytes: number): void => void (source.push(text), (offset += sizeBytes));
  const isJump = (): boolean => bytes.readUInt16LE(offset) >> 11 === 0b11100;
  const addPool = (): void => {
    add('.balign 4, 0', offset & 2);
    for (const word of waiting) add(`pool${pool}_${word >>> 0}: .word ${word}`, 4);
    waiting.clear();
    pool++;
  };
  steps.forEach((step, index) => {
    add(`step${index}:`, 0);
    const next = labels[index + 1]?.offset ?? bytes.length;
    // A step that is itself a jump may have a pool after it instead, and then that pool ends the step.
    const poolEnd = ((offset + 5) & ~3) + 4 * waiting.size;
    if (isJump() && waiting.size > 0 && poolEnd < next) {
      add('b 1f', 2);
      addPool();
      add('1:', 0);
    }
    if (step.kind === 'code') add(FILLER, 2);
    else if (step.kind === 'load') {
      waiting.add(step.word);
      add(`ldr r2, pool${pool}_${step.word >>> 0}`, 2);
    } else if (step.condition && CONDITIONS[bytes[offset + 1] & 15] === step.condition) {
      add(`b${step.condition} step${step.to}`, 2);
    } else {
      if (step.condition) add(`b${opposite(step.condition)} 2f`, 2);
      if (isJump()) add(`b step${step.to}`, 2);
      else add(`bl step${step.to}`, 4);
      add('2:', 0);
    }
    if (offset < next) addPool();
  });
  return { bytes, source };
}

testWithToolchain('long functions with many branches and constants come out as GNU as lays them out', (t) => {
  const shares = [
    [0.002, 0.002],
    [0.05, 0.05],
    [0.3, 0.3],
    [0.02, 0.9],
    [1, 0],
  ];
  for (const [seed, [loadShare, branchShare]] of [...shares, ...shares].entries()) {
    const { bytes, source } = layOutTwice(randomSteps(seed + 1, loadShare, branchShare));
    // `as` pads the end to a whole word.
    t.true(bytes.equals(assemble(t, source).subarray(0, bytes.length)), `seed ${seed + 1}`);
  }
});
