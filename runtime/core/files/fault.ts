/** An error that says where `error` happened, and then what it said. */
export function within(place: string, error: unknown): Error {
  const { message } = error as Error;
  return Error(place + (message[0] === '(' ? ' ' : ': ') + message);
}
