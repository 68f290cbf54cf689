// Runs a story's code from one pause to the next.
import { type EndPause, type Pause, PlayFault, type Value } from './api.ts';
import { builtin } from './builtins.ts';
import { moveCard } from './cards.ts';
import { type Dealing, goOnDealing, positive, startDealing } from './deal.ts';
import { type Code, Fn, Form, type Matchers, Most, Move, Op, Sym } from './format.ts';
import { divert, pushFrame, startJob, unwind } from './frames.ts';
import { ask, choiceOf, type Halt } from './halts.ts';
import { beginLine, print, takeLines } from './output.ts';
import type { Line } from './prose.ts';
import {
  chunk,
  forgetChunks,
  type Frame,
  Kind,
  lookUp,
  type Occasion,
  readChunk,
  type Run,
  reportFault,
  topFrame,
} from './run.ts';
import { operate, toText, truthy, UNKNOWN } from './values.ts';
import { bounded, readVariable, wipe, writeVariable } from './variables.ts';

/** Whether a wait is over: true if it has given up, false if its condition holds. */
export function waitOutcome(run: Run, frame: Frame): boolean | undefined {
  const code = chunk<Code>(run, frame.at >> Form.PageShift);
  const at = frame.at & Form.PageMask;
  const deadlineMs = frame.locals[code[at + 1]] as number | undefined;
  if (code[at + 2] && truthy(look(run, code[at + 2], frame.event) as Value)) return false;
  return deadlineMs != null && run.state.timeMs >= deadlineMs ? true : undefined;
}

function write(run: Run, name: string, value: Value, added?: number): void {
  const { group } = run.host;
  writeVariable(run, name, value);
  if (group && !run.looking && name.startsWith('shared.')) group.share(name, run.state.vars[name], added);
}

function end(run: Run, reason: EndPause['reason'], floor: number): undefined {
  unwind(run, floor);
  if (!floor) run.state.ending = reason;
}

/** Runs until only `floor` frames are left, and gives the value that is left; or until it must pause, and gives that. */
function execute(run: Run, floor: number): unknown {
  const { state, host } = run;
  const { frames } = state;
  const stack: Value[] = [];
  // The outer loop starts again whenever the frame or the page may have changed.
  while (frames.length > floor) {
    const frame = frames[frames.length - 1];
    const { locals } = frame;
    const page = frame.at & ~Form.PageMask;
    const code = chunk<Code>(run, page >> Form.PageShift);
    let at = frame.at - page;
    let target = 0;
    if (
      state.jumps > Most.Jumps ||
      (frame.pure && run.printed > Most.HeldLength && frame.kind === Kind.Call)
    ) {
      reportFault(run, PlayFault.IterationLimit);
      return end(run, 'runaway', floor);
    }
    straight: for (;;) {
      const here = (run.at = page + at);
      const op: Op | string = code[at++];
      const operand = code[at];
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
      frame.at = page + ++at;
      switch (op as Op) {
        case Op.Push:
          stack.push(operand === null ? undefined : operand);
          continue;
        case Op.Read: {
          const value = readVariable(run, operand);
          stack.push(value === undefined ? reportFault(run, PlayFault.UndefinedVariable) : value);
          continue;
        }
        case Op.Local:
          stack.push(locals[operand] as Value);
          continue;
        case Op.Break:
          if (state.gap < operand) state.gap = operand;
          if (run.printed > Most.PageLength && !frame.pure) return { kind: 'more' };
          continue;
        case Op.Unless:
          if (truthy(stack.pop())) continue;
        // falls through
        case Op.Jump:
          target = operand;
          break straight;
        case Op.Decide: {
          const value = stack.pop();
          const isDecided = value !== UNKNOWN && truthy(value) === code[at];
          stack.push(isDecided ? code[at] : value);
          at++;
          if (!isDecided) continue;
          target = operand;
          break straight;
        }
        case Op.Builtin: {
          const values = stack.splice(stack.length - code[at++]);
          const result = builtin(run, operand, values);
          // What the engine lists itself is as long as it is.
          stack.push(values.length && operand !== Fn.Eligible ? bounded(run, result) : result);
          continue;
        }
        case Op.Print:
          print(run, toText(stack.pop()), operand || undefined);
          continue;
        case Op.Far:
          stack.push(readChunk(run.source, operand));
          continue;
        case Op.Write:
          write(run, operand, stack.pop());
          continue;
        case Op.Bump: {
          const by = stack.pop();
          const old = readVariable(run, operand) ?? (typeof by === 'string' ? '' : 0);
          const isSum = typeof by === 'number' && typeof old === 'number';
          const sum = bounded(run, operate(code[at], old, by));
          write(run, operand, sum, isSum ? (code[at] === Op.Add ? by : -by) : undefined);
          at++;
          continue;
        }
        case Op.Keep: {
          const value = stack.pop();
          locals[operand] = value === UNKNOWN ? undefined : value;
          continue;
        }
        case Op.Pop:
          stack.pop();
          continue;
        case Op.Count: {
          const count = state.counts[operand] || 0;
          if (code[at++]) state.counts[operand] = count + 1;
          stack.push(count);
          continue;
        }
        case Op.Begin:
          beginLine(run, operand);
          continue;
        case Op.Loop:
          state.jumps++;
          target = page + at + 1;
          locals[operand] = ((locals[operand] as number) ?? Most.Turns) + 1;
          if ((locals[operand] as number) >= Most.Turns || (frame.pure && run.printed > Most.HeldLength)) {
            reportFault(run, PlayFault.IterationLimit);
            target = code[at];
          } else if (run.printed > Most.HeldLength) {
            frame.at = target;
            return { kind: 'more' };
          }
          break straight;
        case Op.Pausable:
          if (!frame.pure) continue;
          reportFault(run, PlayFault.PauseInExpression);
          target = operand;
          break straight;
        case Op.Go:
        case Op.Tunnel:
        case Op.Call: {
          const isCall = op === Op.Call;
          const name: string | number = operand;
          const address =
            typeof name === 'number'
              ? name
              : lookUp(run, `${isCall ? Sym.Function : Sym.Anchor}${state.part}:${name}`);
          const values = isCall ? stack.splice(stack.length - code[at]) : [];
          state.jumps++;
          if (isCall) frame.at += 2;
          if (address && op === Op.Go) {
            divert(run, address);
            break straight;
          }
          const called = address
            ? pushFrame(
                run,
                address,
                isCall ? Kind.Call : Kind.Tunnel,
                values.map((value) => (value === UNKNOWN ? undefined : value)),
              )
            : reportFault(run, PlayFault.UnknownName);
          if (called && isCall) {
            called.pure = called.pure || code[at + 1];
            called.midLine = !state.gap && code[at + 1];
          } else if (isCall) {
            stack.push(undefined);
          }
          break straight;
        }
        case Op.Return:
          if (frame.kind === Kind.Main) {
            if (operand) continue;
            return end(run, 'finished', 0);
          }
          if (frame.midLine) state.gap = 0;
          if (frame.card) state.gap = 2;
          unwind(run, frames.length - 1);
          break straight;
        case Op.Jobs:
          if (!frame.jobs.length) continue;
          frame.at = here;
          state.jumps++;
          startJob(run, frame);
          break straight;
        case Op.Nest:
          stack.push(nest(run, operand, frame.event) as Value);
          continue;
        case Op.Lines:
          stack.push(takeLines(run) as never);
          continue;
        case Op.Group:
          run.offering = [];
          continue;
        case Op.Offer: {
          const matchers = stack.pop() as Matchers | undefined;
          const lines = stack.pop() as Line[] | undefined;
          run.offering!.push({
            option: operand,
            label: lines && (lines[0] || { spans: [], opens: true }),
            matchers,
          });
          continue;
        }
        case Op.Deal:
          locals[operand] = startDealing(run, code[at++], stack.splice(-6));
          stack.push(!!locals[operand]);
          continue;
        case Op.Enter:
          if (code[at++]) {
            unwind(run, 0);
            pushFrame(run, page + at, Kind.Main);
          } else {
            frame.at++;
          }
          state.jumps++;
          state.part = operand;
          wipe(run, 'part.');
          break straight;
        case Op.Fence:
          if (!run.looking) state.fenced = operand;
          continue;
        case Op.Reach:
          if (host.reach) host.reach(operand);
          continue;
        case Op.PlayFault:
          reportFault(run, operand);
          continue;
        case Op.End: {
          // A side path with nothing left to offer goes back to what it broke into.
          let side = frames.length - 1;
          while (side >= floor && frames[side].kind < Kind.Interruption) side--;
          if (side < floor) return end(run, operand, floor);
          unwind(run, side);
          state.gap = 2;
          break straight;
        }
      }

      // The rest may pause, and then run again with the answer.
      let { answer } = run;
      let halt: Halt | undefined;
      run.answer = undefined;
      frame.at = here;
      if (op === Op.Choose) {
        const offers = run.offering;
        run.offering = undefined;
        if (answer === undefined) {
          // After an interruption the options are gathered afresh.
          if (!offers) {
            target = operand;
            break;
          }
          state.offers = offers;
          answer = -1;
          if (offers.length) halt = choiceOf(offers);
        }
      } else if (op === Op.Pick) {
        const dealing = locals[operand] as Dealing | undefined;
        const outcome = !dealing || goOnDealing(run, frame, dealing, answer as number);
        if (typeof outcome === 'object') halt = outcome;
        else locals[operand] = undefined;
        answer = outcome as Value;
      } else if (op === Op.Move) {
        const move: Move = code[at++];
        const count = positive(locals[operand + 1] as Value);
        const id = toText(locals[operand] as Value);
        if (id && count && !run.looking && !moveCard(run, frame.jobs, move, id, count) && !frame.pure)
          return { kind: 'busy' };
        continue;
      } else {
        if (op === Op.Wait) answer = answer ?? waitOutcome(run, frame);
        if (answer === undefined) {
          // An input's operands are gathered afresh too.
          if (op === Op.Input && !stack.length) {
            target = operand;
            break;
          }
          halt = ask(frame, code, here - page, stack);
        }
        if (op === Op.Wait) at += 2;
      }
      if (halt) return halt;
      stack.push(answer);
    }
    if (target) frame.at = target;
  }
  return stack.pop();
}

/** Runs a condition or a caption to its end, and gives its value. What it prints is its own. */
export function nest(run: Run, address: number, event?: Occasion): unknown {
  const { state, lines, printed, manner, at } = run;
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
  run.manner = manner;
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
  if (!state.frames.length) forgetChunks(run);
  state.gap = state.pause.kind === 'more' ? state.gap || 1 : 2;
}
