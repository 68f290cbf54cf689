// A scene's items are a linked list of records, in the order in which they are drawn. These take their offsets.
import { words } from '../core/kernel/arena.ts';
import { allocate } from '../core/kernel/heap.ts';
import { ItemField, type Kind, SceneField } from '../core/kernel/layout.ts';

/** Puts an item in a scene, above all whose z is no greater. */
export function link(item: number, scene: number, z: number): void {
  const newest = words[(scene >> 2) + SceneField.Newest] >> 2;
  let pointer =
    newest && words[newest + ItemField.Z] <= z ? newest + ItemField.Next : (scene >> 2) + SceneField.First;
  for (let next; (next = words[pointer] >> 2) && words[next + ItemField.Z] <= z;)
    pointer = next + ItemField.Next;
  words[(item >> 2) + ItemField.Z] = z;
  words[(item >> 2) + ItemField.Next] = words[pointer];
  words[pointer] = item;
  words[(scene >> 2) + SceneField.Newest] = item;
}

/** Takes an item out of a scene. */
export function unlink(item: number, scene: number): void {
  let pointer = (scene >> 2) + SceneField.First;
  for (let next; (next = words[pointer]) !== item; pointer = (next >> 2) + ItemField.Next) if (!next) return;
  words[pointer] = words[(item >> 2) + ItemField.Next];
  words[(scene >> 2) + SceneField.Newest] = 0;
}

/** The offset of a new record of so many words, which a scene owns and draws. `what` names it if it does not fit. */
export function addRecord(scene: number, kind: Kind, length: number, what: string, z: number): number {
  const item = allocate(length * 4, what, scene);
  words[(item >> 2) + ItemField.Kind] = kind;
  link(item, scene, z);
  return item;
}
