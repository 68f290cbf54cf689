import { openStory } from '../../runtime/rea/engine/story.ts';
import type { Destination } from '../../runtime/rea/engine/api.ts';
import type { CompiledStory } from '../rea/compiler/api.ts';
import { bytesSource } from '../rea/compiler/bytes-source.ts';
import { quote, remedy } from '../base/suggest.ts';

/** A zone's `script` that plays part of the project's Rea story. */
export const REA_SCRIPT = /^(card|deck|anchor):(.+)$/;

/** What is wrong with a script that matches `REA_SCRIPT`, if anything. The engine itself is asked. */
export function visitFault(script: string, story: CompiledStory | undefined): string | undefined {
  if (!story)
    return `the project has no Rea story to play ${quote(script)} from; add a .rea file beside this one`;
  const [, kind, id] = REA_SCRIPT.exec(script)!;
  if (openStory(bytesSource(story.bytes), {}).visit({ [kind]: id } as Destination)) return undefined;
  const known =
    kind === 'anchor'
      ? story.points.flatMap((point) => (point.kind === 'section' ? point.name : []))
      : story.cards.flatMap((card) => (kind === 'card' ? card.id : (card.deck ?? [])));
  return `the Rea story has no ${kind} ${quote(id)}; ${remedy(id, new Set(known), 'add it')}`;
}
