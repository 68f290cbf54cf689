import { placeOfLine } from '../core/board/line-table.ts';
import { config } from '../core/board/wrapper.ts';
import { recordAt, words } from '../core/kernel/arena.ts';
import { FaultField, Header, Pool } from '../core/kernel/layout.ts';
import { describeUse } from '../core/kernel/pool.ts';

/** Why the board has just restarted, if it was for a fault. Call it as soon as the kernel is attached. */
export function lastFault(): string {
  if (!words[Header.Out0]) return '';
  const fault = recordAt(words[Header.Out0], FaultField.Words);
  let place;
  for (let at: number = FaultField.Lines; !place && at < FaultField.Words; at++)
    place = placeOfLine(config.lines, fault[at]);
  const when = `${place ? ` at ${place.file}:${place.line}` : ''} in tick ${fault[FaultField.Tick]}`;
  if (!fault[FaultField.IsOutOfHeap]) return `the processor faulted${when}, and the board restarted`;
  const wanted = fault[FaultField.Wanted];
  const arena = fault[FaultField.Arena];
  const free = fault[FaultField.Free];
  let objects = fault[FaultField.Objects];
  let strings = fault[FaultField.Strings];
  // The engine counts an object or a string before it looks for room, so the sum may be more than there is.
  if (arena + objects + strings + free > Pool.Bytes) {
    if (strings >= wanted) strings -= wanted;
    else objects -= wanted;
  }
  const use = describeUse(arena, objects, strings, free);
  return `the game ran out of heap${when}, and the board restarted; ${wanted ? `it needed ${wanted} bytes in one piece; ` : ''}${use}`;
}
