import { Block, Header, ItemField, SceneField } from '../../runtime/core/kernel/layout.ts';
import { type Arena, HEAP_START } from './arena.ts';

const BLOCK_BYTES = Block.Words * 4;

/** Each block's two words and the offset of its content, up to the first damaged one. */
function* blocks(arena: Arena): Generator<[Int32Array, number]> {
  for (let at = HEAP_START; ;) {
    const head = arena.record(at, Block.Words);
    const bytes = head?.[Block.Bytes] ?? 0;
    if (!head || bytes < BLOCK_BYTES || bytes & 7 || at + bytes > arena.size) return;
    yield [head, at + BLOCK_BYTES];
    at += bytes;
  }
}

/** Makes the whole heap one free block. */
export function resetHeap(arena: Arena): void {
  arena.words.set([arena.size - HEAP_START, 0], Header.Words);
}

/** The content of the first of the largest free blocks: room for a result that is read at once. */
export function scratchSpace(arena: Arena): { offset: number; bytes: number } {
  let best = { offset: 0, bytes: 0 };
  for (const [head, offset] of blocks(arena)) {
    const bytes = head[Block.Bytes] - BLOCK_BYTES;
    if (!head[Block.Owner] && bytes > best.bytes) best = { offset, bytes };
  }
  return best;
}

/** The bytes in free blocks. */
export function freeBytesOf(arena: Arena): number {
  return [...blocks(arena)].reduce((sum, [head]) => sum + (head[Block.Owner] ? 0 : head[Block.Bytes]), 0);
}

/** `Op.Measure`. */
export function measure(arena: Arena): number {
  const lent = [...blocks(arena)].filter(([head]) => head[Block.Owner] === Block.Lent);
  const lentBytes = lent.reduce((sum, [head]) => sum + head[Block.Bytes], 0);
  const freeBytes = freeBytesOf(arena);
  arena.words.set([arena.size - freeBytes - lentBytes, 0, 0], Header.Out0);
  return freeBytes;
}

/** `Op.Allocate`: the first free block that fits. */
export function allocate(arena: Arena, bytes: number, owner: number, kind: number, z: number): number {
  const least = kind ? ItemField.Words * 4 : 0;
  const needed = bytes < least || !owner ? Infinity : Math.ceil(bytes / 8) * 8 + BLOCK_BYTES;
  let freeBytes = 0;
  for (const [head, offset] of blocks(arena)) {
    if (head[Block.Owner]) continue;
    const rest = head[Block.Bytes] - needed;
    if (rest < 0) {
      freeBytes += head[Block.Bytes];
      continue;
    }
    const end = offset - BLOCK_BYTES + needed;
    if (rest) arena.words.set([rest, 0], end / 4);
    head.set([needed, owner]);
    arena.bytes.fill(0, offset, end);
    if (kind) {
      arena.words[offset / 4 + ItemField.Kind] = kind;
      link(arena, offset, owner, z);
    }
    return offset;
  }
  arena.words[Header.Out0] = freeBytes;
  return 0;
}

/** `Op.Free`. */
export function free(arena: Arena, block: number, scene: number): void {
  if (!arena.record(block, 0)) return;
  unlink(arena, block, scene);
  const grandchildren = [...blocks(arena)].filter(
    ([head]) => arena.record(head[Block.Owner] - BLOCK_BYTES, Block.Words)?.[Block.Owner] === block,
  );
  for (const [head] of grandchildren) head[Block.Owner] = 0;
  let freeRun: Int32Array | undefined;
  for (const [head, offset] of blocks(arena)) {
    if (offset === block || head[Block.Owner] === block) head[Block.Owner] = 0;
    if (head[Block.Owner]) freeRun = undefined;
    else if (freeRun) freeRun[Block.Bytes] += head[Block.Bytes];
    else freeRun = head;
  }
}

/** `Op.Order`. */
export function order(arena: Arena, item: number, scene: number, z: number): void {
  if (unlink(arena, item, scene)) link(arena, item, scene, z);
}

/** The index of the word that points at the item in place `index` of a scene's list. */
function pointerTo(scene: number, items: number[], index: number): number {
  return index ? items[index - 1] / 4 + ItemField.Next : scene / 4 + SceneField.First;
}

function link(arena: Arena, item: number, scene: number, z: number): void {
  const record = arena.record(scene, SceneField.Words);
  if (!record) return;
  const { words } = arena;
  const items = arena.items(record);
  const above = items.findIndex((other) => words[other / 4 + ItemField.Z] > z);
  const pointer = pointerTo(scene, items, above < 0 ? items.length : above);
  words[item / 4 + ItemField.Z] = z;
  words[item / 4 + ItemField.Next] = words[pointer];
  words[pointer] = item;
}

function unlink(arena: Arena, item: number, scene: number): boolean {
  const record = arena.record(scene, SceneField.Words);
  const items = record ? arena.items(record) : [];
  const index = items.indexOf(item);
  if (index >= 0) arena.words[pointerTo(scene, items, index)] = arena.words[item / 4 + ItemField.Next];
  return index >= 0;
}
