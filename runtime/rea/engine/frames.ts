// The stack of tunnels, cards and calls. It is data, so that depth costs none of the machine's own stack.
import { PlayFault, type Value } from './api.ts';
import { abandonJobs, finish } from './cards.ts';
import { Form, Most, Page } from './format.ts';
import {
  cardNumber,
  cardRecord,
  chunk,
  type Frame,
  Kind,
  lookUp,
  type Occasion,
  type Run,
  reportFault,
  topFrame,
} from './run.ts';

/** Gives the new frame, or nothing if there are too many of its kind. It has its caller's `event` and `pure`. */
export function pushFrame(run: Run, at: number, kind: Kind, locals: unknown[] = []): Frame | undefined {
  const { frames } = run.state;
  const isCall = kind === Kind.Call;
  if (frames.length > Most.Tunnels && kind !== Kind.Nest) {
    const depth = frames.filter((frame) => frame.kind && (frame.kind === Kind.Call) === isCall).length;
    if (depth >= (isCall ? Most.Calls : Most.Tunnels))
      return reportFault(run, isCall ? PlayFault.CallDepth : PlayFault.TunnelOverflow);
  }
  const { event, pure } = topFrame(run) || ({} as Frame);
  const frame = { event, pure, kind, jobs: [], locals, at };
  frames.push(frame);
  return frame;
}

/** Drops frames until `depth` are left. Their cards meet their fates. */
export function unwind(run: Run, depth: number): void {
  const { frames } = run.state;
  while (frames.length > depth) {
    const frame = frames.pop()!;
    abandonJobs(run, frame);
    if (frame.card) finish(run, frame.card);
  }
}

function sectionAt(run: Run, address: number): unknown {
  return chunk(run, address >> Form.PageShift)[Page.Section];
}

/** Diverts. It leaves any functions, and any tunnels that would return to the section that it goes to. */
export function divert(run: Run, address: number): void {
  const { frames } = run.state;
  let depth = frames.length;
  while (frames[depth - 1].kind === Kind.Call) depth--;
  if (depth > 1) {
    const section = sectionAt(run, address);
    let i = depth;
    while (i && sectionAt(run, frames[i - 1].at) !== section) i--;
    depth = i || depth;
  }
  unwind(run, depth);
  abandonJobs(run, topFrame(run));
  Object.assign(topFrame(run), { at: address, locals: [] });
}

/** Starts the first of a frame's jobs. */
export function startJob(run: Run, frame: Frame): void {
  const [verb, name, argument] = frame.jobs.shift()!;
  let event: Occasion = { kind: name, value: argument, reader: argument, reader_name: argument };
  let address;
  if (verb.length > 1) {
    const card = cardNumber(run, name);
    if (card < 0) return;
    address = cardRecord(run, card)[verb as 'use'];
    event = Object.assign({ kind: verb }, frame.kind === Kind.Interruption ? frame.event : undefined, {
      card_id: name as Value,
    });
  } else {
    address = lookUp(run, verb + name);
  }
  const started = address && pushFrame(run, address, Kind.Tunnel, [argument]);
  if (started) started.event = event;
  if (verb !== 'use') return;
  run.state.gap = 2;
  if (started) started.card = name;
  else finish(run, name);
}
