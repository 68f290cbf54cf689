/**
 * Carries short lines of ASCII to one other reader. It may lose or repeat them, and be cut for any time, but what it
 * delivers is whole.
 */
export interface Transport {
  /** Takes at most 160 characters, with no line break. */
  send(line: string): void;
  /** The oldest line that has come, if any. */
  receive(): string | undefined;
}

/** Two transports joined in memory. */
export function memoryTransports(): Transport[] {
  const queues: string[][] = [[], []];
  return queues.map((queue, end) => ({
    send: (line) => void queues[1 - end].push(line),
    receive: () => queue.shift(),
  }));
}
