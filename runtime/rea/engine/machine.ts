// Runs a story's code from one pause to the next.
import { type EndPause, type Pause, PlayFault, type Value } from './api.ts';
import { builtin } from './builtins.ts';
import { moveCard } from './cards.ts';
import { type Dealing, goOnDealing, positive, startDealing } from './deal.ts';
import { type Code, Fn, Form, type Matchers, Most, Move, Op, Sym } from './format.ts';
import { divert, pushFrame, startJob, unwind } from './frames.ts';
import { choiceOf, type Halt, inputOf, waitOf } from './halts.ts';
import { beginLine, print, takeLines } from './output.ts';
import type { Line } from './prose.ts';
import {
  chunk,
  type Frame,
  Kind,
  lookUp,
  type Occasion,
  readChunk,
  type Run,
  reportFault,
  topFrame,
} from './run.ts';
import { known, operate, toText, truthy, UNKNOWN } from './values.ts';
import { bounded, readVariable, wipe, writeVariable } from './variables.ts';

/** The page of code that a frame is in. */
function codeOf(run: Run, frame: Frame): Code {
  return chunk(run, frame.at >> Form.PageShift);
}

/** The slot that a frame is at, which it then moves past. */
function fetch(frame: Frame, code: Code): never {
  return code[frame.at++ & Form.PageMask];
}

/** Whether the wait that a frame is at is over: true if it has given up, false if its condition holds. */
export function waitOutcome(run: Run, frame: Frame): boolean | undefined {
  const [, slot, condition] = codeOf(run, frame).slice(frame.at & Form.PageMask);
  const deadlineMs = frame.locals[slot] as number | undefined;
  if (condition && truthy(look(run, condition, frame.event) as Value)) return false;
  return deadlineMs != null && run.state.timeMs >= deadlineMs ? true : undefined;
}

function write(run: Run, name: string, value: Value, added?: number): void {
  const { group } = run.host;
  writeVariable(run, name, value);
  if (group && !run.looking && name.startsWith('shared.')) group.share(name, run.state.vars[name], added);
}

/** Ends all the frames above `floor`, with no value. With none left the story is over. */
function end(run: Run, reason: EndPause['reason'], stack: Value[], floor: number): undefined {
  unwind(run, floor);
  stack.length = 0;
  if (!floor) run.state.ending = reason;
}

function jump(frame: Frame, address: number): undefined {
  frame.at = address;
}

function pauseAt(frame: Frame, address: number, halt: Halt): Halt {
  frame.at = address;
  return halt;
}

/** Finds where a divert, a tunnel or a call goes, and counts it against a runaway. */
function addressOf(run: Run, kind: Sym, target: number | string): number | undefined {
  run.state.jumps++;
  const address = typeof target === 'number' ? target : lookUp(run, `${kind}${run.state.part}:${target}`);
  return address || reportFault(run, PlayFault.UnknownName);
}

/** The answer that the paused instruction was waiting for, if it has come. */
function takeAnswer(run: Run): Value {
  const { answer } = run;
  run.answer = undefined;
  return answer;
}

/** Runs a frame's instructions until it jumps or another frame is on top. If it must pause first, gives that. */
function runFrame(run: Run, frame: Frame, stack: Value[], floor: number): Halt | undefined {
  const { state } = run;
  const { frames } = state;
  const { locals } = frame;
  const code = codeOf(run, frame);
  for (;;) {
    const here = (run.at = frame.at);
    const op = fetch(frame, code) as Op | string;
    if (typeof op === 'string' || op < 0) {
      print(run, typeof op === 'string' ? op : readChunk(run.source, -op));
      continue;
    }
    if (op <= Op.Or) {
      const right = stack.pop();
      const result = operate(op, stack.pop(), right);
      stack.push(typeof result === 'string' ? bounded(run, result) : result);
      continue;
    }
    // Every other instruction has one operand at least, if only a 0.
    const operand = fetch(frame, code);
    switch (op as Op) {
      case Op.Push:
        stack.push(operand === null ? undefined : operand);
        break;
      case Op.Read: {
        const value = readVariable(run, operand);
        stack.push(value === undefined ? reportFault(run, PlayFault.UndefinedVariable) : value);
        break;
      }
      case Op.Local:
        stack.push(locals[operand] as Value);
        break;
      case Op.Break:
        state.gap = Math.max(state.gap, operand);
        if (run.printed > Most.PageLength && !frame.pure) return { kind: 'more' };
        break;
      case Op.Jump:
        return jump(frame, operand);
      case Op.Unless:
        if (!truthy(stack.pop())) return jump(frame, operand);
        break;
      case Op.Decide: {
        const isOr: boolean = fetch(frame, code);
        const value = stack.pop();
        const isDecided = value !== UNKNOWN && truthy(value) === isOr;
        stack.push(isDecided ? isOr : value);
        if (isDecided) return jump(frame, operand);
        break;
      }
      case Op.Builtin: {
        const values = stack.splice(stack.length - fetch(frame, code));
        const result = builtin(run, operand, values);
        // What the engine lists itself is as long as it is.
        stack.push(values.length && operand !== Fn.Eligible ? bounded(run, result) : result);
        break;
      }
      case Op.Print:
        print(run, toText(stack.pop()), operand || undefined);
        break;
      case Op.Far:
        stack.push(readChunk(run.source, operand));
        break;
      case Op.Write:
        write(run, operand, stack.pop());
        break;
      case Op.Bump: {
        const sign: Op = fetch(frame, code);
        const by = stack.pop();
        const old = readVariable(run, operand) ?? (typeof by === 'string' ? '' : 0);
        const isSum = typeof by === 'number' && typeof old === 'number';
        const sum = bounded(run, operate(sign, old, by));
        write(run, operand, sum, isSum ? (sign === Op.Add ? by : -by) : undefined);
        break;
      }
      case Op.Keep:
        locals[operand] = known(stack.pop());
        break;
      case Op.Pop:
        stack.pop();
        break;
      case Op.Count: {
        const count = state.counts[operand] || 0;
        if (fetch(frame, code)) state.counts[operand] = count + 1;
        stack.push(count);
        break;
      }
      case Op.Begin:
        beginLine(run, operand);
        break;
      case Op.Loop: {
        const after = fetch(frame, code);
        const turns = ((locals[operand] as number) ?? Most.Turns) + 1;
        const isFull = run.printed > Most.HeldLength;
        locals[operand] = turns;
        state.jumps++;
        if (turns < Most.Turns && !(isFull && frame.pure)) return isFull ? { kind: 'more' } : undefined;
        reportFault(run, PlayFault.IterationLimit);
        return jump(frame, after);
      }
      case Op.Pausable:
        if (!frame.pure) break;
        reportFault(run, PlayFault.PauseInExpression);
        return jump(frame, operand);
      case Op.Go: {
        const address = addressOf(run, Sym.Anchor, operand);
        if (address) divert(run, address);
        return;
      }
      case Op.Tunnel: {
        const address = addressOf(run, Sym.Anchor, operand);
        if (address) pushFrame(run, address, Kind.Tunnel);
        return;
      }
      case Op.Call: {
        const values = stack.splice(stack.length - fetch(frame, code)).map(known);
        const isInExpression: boolean = fetch(frame, code);
        const address = addressOf(run, Sym.Function, operand);
        const called = address && pushFrame(run, address, Kind.Call, values);
        if (called) {
          called.pure = called.pure || isInExpression;
          called.midLine = !state.gap && isInExpression;
        } else {
          stack.push(undefined);
        }
        return;
      }
      case Op.Return:
        if (frame.kind === Kind.Main) {
          if (operand) break;
          return end(run, 'finished', stack, 0);
        }
        if (frame.midLine) state.gap = 0;
        if (frame.card) state.gap = 2;
        unwind(run, frames.length - 1);
        return;
      case Op.Jobs:
        if (!frame.jobs.length) break;
        frame.at = here;
        state.jumps++;
        startJob(run, frame);
        return;
      case Op.Nest:
        stack.push(nest(run, operand, frame.event) as Value);
        break;
      case Op.Lines:
        stack.push(takeLines(run) as never);
        break;
      case Op.Group:
        run.offering = [];
        break;
      case Op.Offer: {
        const matchers = stack.pop() as Matchers | undefined;
        const lines = stack.pop() as Line[] | undefined;
        const label = lines && (lines[0] || { spans: [], opens: true });
        run.offering!.push({ option: operand, label, matchers });
        break;
      }
      case Op.Deal:
        locals[operand] = startDealing(run, fetch(frame, code), stack.splice(-6));
        stack.push(!!locals[operand]);
        break;
      case Op.Enter:
        if (fetch(frame, code)) {
          unwind(run, 0);
          pushFrame(run, frame.at, Kind.Main);
        }
        state.jumps++;
        state.part = operand;
        wipe(run, 'part.');
        return;
      case Op.Fence:
        if (!run.looking) state.fenced = operand;
        break;
      case Op.Reach:
        run.host.reach?.(operand);
        break;
      case Op.PlayFault:
        reportFault(run, operand);
        break;
      case Op.End: {
        // A side path with nothing left to offer goes back to what it broke into.
        let side = frames.length - 1;
        while (side >= floor && frames[side].kind < Kind.Interruption) side--;
        if (side < floor) return end(run, operand, stack, floor);
        unwind(run, side);
        state.gap = 2;
        return;
      }

      // The rest may pause. Such a one stays where it is, and runs again with the answer.
      case Op.Choose: {
        const answer = takeAnswer(run);
        const offers = run.offering;
        run.offering = undefined;
        if (answer === undefined) {
          // After an interruption the options are gathered afresh.
          if (!offers) return jump(frame, operand);
          state.offers = offers;
          if (offers.length) return pauseAt(frame, here, choiceOf(offers));
        }
        stack.push(answer ?? -1);
        break;
      }
      case Op.Input: {
        const answer = takeAnswer(run);
        // An input's operands are gathered afresh too.
        if (answer === undefined)
          return stack.length ? pauseAt(frame, here, inputOf(stack.splice(-4))) : jump(frame, operand);
        stack.push(answer);
        break;
      }
      case Op.Pick: {
        const answer = takeAnswer(run) as number | undefined;
        const dealing = locals[operand] as Dealing | undefined;
        const outcome = !dealing || goOnDealing(run, frame, dealing, answer);
        if (typeof outcome === 'object') return pauseAt(frame, here, outcome);
        locals[operand] = undefined;
        stack.push(outcome);
        break;
      }
      case Op.Move: {
        const move: Move = fetch(frame, code);
        const id = toText(locals[operand] as Value);
        const count = positive(locals[operand + 1] as Value);
        takeAnswer(run);
        if (id && count && !run.looking && !moveCard(run, frame.jobs, move, id, count) && !frame.pure)
          return pauseAt(frame, here, { kind: 'busy' });
        break;
      }
      case Op.Wait: {
        const condition = fetch(frame, code);
        const sensors = fetch(frame, code);
        const hasGivenUp = takeAnswer(run) ?? waitOutcome(run, { ...frame, at: here });
        if (hasGivenUp === undefined) return pauseAt(frame, here, waitOf(frame, operand, condition, sensors));
        stack.push(hasGivenUp);
      }
    }
  }
}

/** Runs until only `floor` frames are left, and gives the value that is left; or until it must pause, and gives that. */
function execute(run: Run, floor: number): unknown {
  const { state } = run;
  const stack: Value[] = [];
  while (state.frames.length > floor) {
    const frame = topFrame(run);
    const isFlooding = frame.pure && frame.kind === Kind.Call && run.printed > Most.HeldLength;
    if (state.jumps > Most.Jumps || isFlooding) {
      reportFault(run, PlayFault.IterationLimit);
      return end(run, 'runaway', stack, floor);
    }
    const halt = runFrame(run, frame, stack, floor);
    if (halt) return halt;
  }
  return stack.pop();
}

/** Runs a condition or a caption to its end, and gives its value. What it prints is its own. */
export function nest(run: Run, address: number, event?: Occasion): unknown {
  const { state, lines, printed, at } = run;
  const { gap, frames } = state;
  if (run.nests >= Most.Nests) return reportFault(run, PlayFault.CallDepth);
  const frame = pushFrame(run, address, Kind.Nest, frames.length ? topFrame(run).locals.slice() : [])!;
  frame.pure = true;
  frame.event = event;
  run.nests++;
  run.lines = [];
  run.printed = 0;
  state.gap = 2;
  const value = execute(run, frames.length - 1);
  run.nests--;
  run.lines = lines;
  run.printed = printed;
  run.at = at;
  state.gap = gap;
  return value;
}

/** `nest`, with all that it changes thrown away. */
export function look(run: Run, address: number, event?: Occasion): unknown {
  const { state, looking } = run;
  const { vars, counts, seed, jumps } = state;
  run.looking = true;
  state.vars = Object.create(vars);
  state.counts = Object.create(counts);
  state.jumps = 0;
  const value = nest(run, address, event);
  state.vars = vars;
  state.counts = counts;
  state.seed = seed;
  state.jumps = jumps;
  run.looking = looking;
  return value;
}

/** Whether something from outside may come in between two of the story's own steps. */
export function isInterruptible({ state: { fenced, frames, pause, ending } }: Run): boolean {
  const isRunning = frames.length ? pause.kind !== 'busy' : ending === 'idle';
  return isRunning && !fenced && !frames.some((frame) => frame.kind === Kind.Interruption);
}

/** Runs to the next pause. */
export function advance(run: Run, answer?: Value): void {
  const { state } = run;
  run.answer = answer;
  for (;;) {
    const halt = execute(run, 0) as Halt | undefined;
    state.pause = (state.frames.length ? halt : { kind: 'end', reason: state.ending }) as Pause;
    if (!state.inbox.length || !isInterruptible(run)) break;
    const frame = pushFrame(run, run.header.jobs, Kind.Interruption);
    if (!frame) break;
    frame.event = undefined;
    frame.jobs = state.inbox.splice(0);
    state.gap = 2;
  }
  state.pause.lines = takeLines(run);
  // A game that visits the story needs the heap back for its levels.
  if (!state.frames.length) run.cache = [];
  state.gap = state.pause.kind === 'more' ? state.gap || 1 : 2;
}
