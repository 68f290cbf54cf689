import { signal } from '@preact/signals';
import { Fault, type Problem } from '../../../base/fault.ts';
import { decode, encode } from '../../model/wire.ts';
import type { Calls } from '../../model/protocol.ts';

/** Whether the server answered when it was last tried. */
export const isConnected = signal(true);

/** The folder of the project that this page has open. */
export const folder = signal<string | undefined>();

/** Calls the server. What goes wrong is a Fault. */
export async function call<Name extends keyof Calls>(
  name: Name,
  ...[request]: Parameters<Calls[Name]>
): Promise<ReturnType<Calls[Name]>> {
  const body = encode({ folder: folder.peek(), request });
  let response: Response, text: string;
  try {
    response = await fetch(`api/${name}`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body,
    });
    text = await response.text();
  } catch {
    isConnected.value = false;
    throw new Fault('picogame edit has stopped; start it again');
  }
  if (!response.ok) throw new Fault(text.startsWith('[') ? decode<Problem[]>(text) : [{ message: text }]);
  isConnected.value = true;
  return decode(text);
}

/** The problems of anything that was thrown. */
export const problemsOf = (error: unknown): Problem[] =>
  error instanceof Fault ? error.problems : [{ message: String(error) }];

/** Passes on the outcome of a call, unless the function that this gives has been called first: for an effect. */
export function onAnswer<Result>(
  answer: Promise<Result>,
  onResult: (result: Result) => void,
  onProblems: (problems: Problem[]) => void,
): () => void {
  let isWanted = true;
  answer.then(
    (result) => isWanted && onResult(result),
    (error) => isWanted && onProblems(problemsOf(error)),
  );
  return () => void (isWanted = false);
}
